import * as vscode from "vscode";

/** The server sees a change on disk within this time. */
export const diskDelayMs = 3000;

/** Calls `action` whenever a file that fits `pattern` is created, changed or deleted. */
export function onDiskChange(pattern: vscode.GlobPattern, action: () => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(action),
    watcher.onDidChange(action),
    watcher.onDidDelete(action),
  );
}
