import * as vscode from "vscode";
import { choosePackage } from "./choose-package";
import { writeText } from "./files";
import { nameOf } from "./locations";
import { messageOf } from "./program";
import { pageRequest } from "./protocol";
import type { Server } from "./server";

const title = "Export as Web Page";
const openChoice = "Open in Browser";

/** Shows a file of this machine in its web browser. */
export type OpenPage = (page: vscode.Uri) => Promise<unknown>;

async function announce(page: vscode.Uri, notes: string[], openPage?: OpenPage): Promise<void> {
  const message = [`Saved ${nameOf(page)}.`, ...notes].join(" ");
  // A browser can open only what is on the machine that shows this window.
  const canOpen = openPage && vscode.env.uiKind === vscode.UIKind.Desktop && vscode.env.remoteName === undefined;
  const choices = canOpen ? [openChoice] : [];
  const choice = await (notes.length > 0
    ? vscode.window.showWarningMessage(message, ...choices)
    : vscode.window.showInformationMessage(message, ...choices));
  if (choice === openChoice) await openPage?.(page);
}

/** Saves the design that `file` belongs to as one page, with the edits that are not saved yet. */
export async function exportPage(server: Server, file: vscode.Uri | undefined, openPage?: OpenPage): Promise<void> {
  const folder = await choosePackage(server, file, title);
  if (!folder) return;
  const target = await vscode.window.showSaveDialog({
    title,
    saveLabel: "Export",
    defaultUri: vscode.Uri.joinPath(folder, `${nameOf(folder) || "design"}.html`),
    filters: { "Web page": ["html"] },
  });
  if (!target) return;
  // Any other name could be that of a chapter.
  const page = /\.html?$/i.test(target.path) ? target : target.with({ path: `${target.path}.html` });

  try {
    const rendered = await server.request(pageRequest, { textDocument: { uri: folder.toString() } });
    if (!rendered) throw new Error("The package is gone, or the server has stopped.");
    await writeText(page, rendered.html);
    void announce(page, rendered.notes, openPage);
  } catch (error) {
    void vscode.window.showErrorMessage(`No page was saved. ${messageOf(error)}`);
  }
}
