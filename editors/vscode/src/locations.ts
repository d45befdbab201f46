import * as vscode from "vscode";

export function parentOf(uri: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(uri, "..");
}

export function nameOf(uri: vscode.Uri): string {
  return uri.path.split("/").filter(Boolean).at(-1) ?? "";
}

export function tuningIn(folder: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(folder, "tuning.json");
}

/** A folder's path as the Explorer shows it, which tells two folders of one name apart. */
export function explorerPathOf(folder: vscode.Uri): string {
  const top = vscode.workspace.getWorkspaceFolder(folder);
  return top ? top.name + folder.path.slice(top.uri.path.replace(/\/$/, "").length) : nameOf(folder);
}

/** The URI schemes of the files that the server knows: the disk's, and those of a virtual workspace. */
export function servedSchemes(): string[] {
  return [...new Set(["file", ...(vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.scheme)])];
}

/** False for what only looks like a file, such as an untitled text or the old side of a diff. */
export function isServed(uri: vscode.Uri | undefined): uri is vscode.Uri {
  return uri !== undefined && servedSchemes().includes(uri.scheme);
}

/** Whether `uri` is `folder` or lies below it. The disks of Windows and macOS ignore letter case, so this does too. */
export function isInside(folder: vscode.Uri, uri: vscode.Uri): boolean {
  const prefixOf = (each: vscode.Uri) => each.toString().toLowerCase().replace(/\/?$/, "/");
  return prefixOf(uri).startsWith(prefixOf(folder));
}
