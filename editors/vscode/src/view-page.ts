import * as vscode from "vscode";

/** Loads a view's page, which can reach nothing but the extension's own script and styles. */
export function loadPage(webview: vscode.Webview, extension: vscode.Uri, title: string, script: string, style: string) {
  const address = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(extension, file)).toString();
  // For the style element in which a grid keeps the widths of its columns.
  const nonce = Math.random().toString(36).slice(2);
  const localResourceRoots = ["media", "out"].map((name) => vscode.Uri.joinPath(extension, name));
  webview.options = { enableScripts: true, localResourceRoots };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src ${webview.cspSource} 'nonce-${nonce}'; script-src ${webview.cspSource}; base-uri 'none'; form-action 'none'">
    <title>${title}</title>
    <link rel="stylesheet" href="${address(style)}" nonce="${nonce}">
  </head>
  <body><script src="${address(script)}"></script></body>
</html>`;
}
