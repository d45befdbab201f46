import * as vscode from "vscode";

/** How far above the cursor a fence's first line, or a table's name, is looked for. */
const mostLinesSearched = 2000;

function lastMatchAbove(document: vscode.TextDocument, line: number, pattern: RegExp): string | undefined {
  for (let above = line; above >= Math.max(0, line - mostLinesSearched); above--) {
    const match = pattern.exec(document.lineAt(above).text);
    if (match) return match[1];
  }
  return undefined;
}

function isInFormula(document: vscode.TextDocument, position: vscode.Position): boolean {
  const lead = document.lineAt(position.line).text.slice(0, position.character);
  if (document.languageId === "markdown") {
    const label = lastMatchAbove(document, position.line - 1, /^[\s>]*(?:`{3,}|~{3,})\s*(\w*)/);
    return label?.toLowerCase() === "formulas" && !lead.includes("#");
  }
  if (!document.uri.path.endsWith("/_collection.json") || !/:\s*"(?:[^"\\]|\\.)*$/.test(lead)) return false;
  return lastMatchAbove(document, position.line, /"(_columns|_checks|record)"\s*:\s*\{/)?.startsWith("_") ?? false;
}

/** VS Code suggests nothing by itself in Markdown or in a JSON string. This opens the list when a name is begun. */
export function suggestInFormulas(): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
    const [change] = contentChanges;
    if (change === undefined || reason !== undefined || !/^[a-z_]$/i.test(change.text)) return;
    if (document !== vscode.window.activeTextEditor?.document) return;
    const start = change.range.start;
    const beginsName = !/[\w.-]/.test(document.lineAt(start.line).text.charAt(start.character - 1));
    if (beginsName && isInFormula(document, start)) {
      void vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
    }
  });
}
