// Shows a new package's first chapter. Opening a folder starts the extension afresh, so a note carries the wish over.

import * as vscode from "vscode";
import { readText, writeText } from "./files";

export const firstChapter = "01-overview.md";

/** A file, because `globalState` is written out later, and the window may be gone by then. */
function noteOf(context: vscode.ExtensionContext): vscode.Uri {
  return vscode.Uri.joinPath(context.globalStorageUri, "new-package.txt");
}

async function showChapterOf(folder: vscode.Uri): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, firstChapter), { preview: false });
}

/** A folder outside the workspace is opened: in this window if it has no folder, or else in a new one. */
export async function openAtFirstChapter(context: vscode.ExtensionContext, folder: vscode.Uri): Promise<void> {
  if (vscode.workspace.getWorkspaceFolder(folder)) return showChapterOf(folder);
  await writeText(noteOf(context), folder.toString());
  const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
  await vscode.commands.executeCommand("vscode.openFolder", folder, { forceNewWindow });
}

/** Finishes `openAtFirstChapter`, if it opened this window. */
export async function showAwaitedChapter(context: vscode.ExtensionContext): Promise<void> {
  const note = await readText(noteOf(context)).catch(() => undefined);
  const folder = note ? vscode.Uri.parse(note) : undefined;
  if (!folder || !vscode.workspace.getWorkspaceFolder(folder)) return;
  await vscode.workspace.fs.delete(noteOf(context));
  await showChapterOf(folder);
}
