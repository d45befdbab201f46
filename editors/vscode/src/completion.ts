import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";

/**
 * VS Code ranks an offer by how much typed text it matches, before it looks at the server's order. Its own `$schema`
 * matches a field's opening quotation mark, so the server's fields must match that too.
 */
function includeOpeningQuote(document: vscode.TextDocument, item: vscode.CompletionItem): void {
  const { range, insertText, label } = item;
  if (!(range instanceof vscode.Range) || typeof insertText !== "string") return;
  if (document.lineAt(range.start).text[range.start.character - 1] !== '"') return;
  item.range = range.with(range.start.translate(0, -1));
  item.insertText = `"${insertText}`;
  item.filterText = `"${item.filterText ?? (typeof label === "string" ? label : label.label)}`;
}

export const completionMiddleware: Middleware = {
  async provideCompletionItem(document, position, context, token, next) {
    const offers = await next(document, position, context, token);
    for (const item of Array.isArray(offers) ? offers : (offers?.items ?? [])) includeOpeningQuote(document, item);
    return offers;
  },
};
