import * as vscode from "vscode";

export function parentOf(uri: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(uri, "..");
}

export function nameOf(uri: vscode.Uri): string {
  return uri.path.split("/").filter(Boolean).at(-1) ?? "";
}

/** A folder's path as the Explorer shows it, which tells two folders of one name apart. */
export function explorerPathOf(folder: vscode.Uri): string {
  const top = vscode.workspace.getWorkspaceFolder(folder);
  return top ? top.name + folder.path.slice(top.uri.path.replace(/\/$/, "").length) : nameOf(folder);
}
