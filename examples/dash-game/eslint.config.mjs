import shared from "../../editors/vscode/eslint.config.mjs";

// tsc knows which names a browser has.
export default [...shared, { rules: { "no-undef": "off" } }];
