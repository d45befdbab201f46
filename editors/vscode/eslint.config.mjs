import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const inBrowser = "The extension also runs in a browser, so only src/node may use Node.js.";

export default defineConfig(
  { ignores: ["out"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-floating-promises": [
        "error",
        { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: ["describe", "it"] }] },
      ],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: ["src/**/*.ts"],
    ignores: ["src/node/**"],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ regex: "^node:|/node(/|$)", message: inBrowser }] }],
      "no-restricted-globals": [
        "error",
        ...["Buffer", "process", "require", "__dirname"].map((name) => ({ name, message: inBrowser })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "BinaryExpression[right.value='file'] MemberExpression[property.name='scheme']",
          message: "A virtual workspace has another scheme. Use isServed from locations.ts.",
        },
      ],
    },
  },
);
