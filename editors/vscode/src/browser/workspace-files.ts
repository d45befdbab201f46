// VS Code's file system, as the WebAssembly worker wants it.

import * as vscode from "vscode";
import type { DistantFiles, FileEvent, Written } from "../../../../server/wasm/browser/protocol";
import type { FileType } from "../../../../server/wasm/module";
import { messageOf } from "../program";

/** As protocol/uri.hpp spells the path of a virtual file. */
export function pathOf(uri: vscode.Uri): string {
  return `${uri.scheme}:${uri.authority.toLowerCase()}${uri.path.replace(/\/$/, "")}`;
}

function uriOf(path: string): vscode.Uri {
  const [, scheme = "", authority, rest] = /^([^:/]+):([^/]*)\/?(.*)$/s.exec(path) ?? [];
  return vscode.Uri.from({ scheme, authority, path: `/${rest ?? ""}` });
}

function typeOf(type: vscode.FileType): FileType {
  if (type === vscode.FileType.File) return "file";
  if (type === vscode.FileType.Directory) return "folder";
  return type & vscode.FileType.SymbolicLink ? "link" : "other";
}

export const workspaceFiles: DistantFiles = {
  async typeOf(path) {
    try {
      return typeOf((await vscode.workspace.fs.stat(uriOf(path))).type);
    } catch {
      return undefined;
    }
  },

  async list(folder) {
    try {
      const entries = await vscode.workspace.fs.readDirectory(uriOf(folder));
      return { entries: entries.map(([name, type]) => [name, typeOf(type)]) };
    } catch (error) {
      return { entries: [], failure: messageOf(error) };
    }
  },

  async read(path, mostBytes) {
    try {
      if ((await vscode.workspace.fs.stat(uriOf(path))).size > mostBytes) return {};
      return { bytes: await vscode.workspace.fs.readFile(uriOf(path)) };
    } catch (error) {
      return { failure: messageOf(error) };
    }
  },
};

export async function write(path: string, content: Written): Promise<void> {
  if (content === "folder") await vscode.workspace.fs.createDirectory(uriOf(path));
  else if (content === "nothing") await vscode.workspace.fs.delete(uriOf(path));
  else await vscode.workspace.fs.writeFile(uriOf(path), content);
}

/** Not every virtual workspace can be watched, so this also listens to what VS Code itself does to files. */
export function onFileEvent(tell: (event: FileEvent) => void): vscode.Disposable {
  const changed = (uri: vscode.Uri) => tell({ path: pathOf(uri), isReplaced: false });
  const replaced = (uri: vscode.Uri) => tell({ path: pathOf(uri), isReplaced: true });
  const watcher = vscode.workspace.createFileSystemWatcher("**");
  return vscode.Disposable.from(
    watcher,
    watcher.onDidChange(changed),
    watcher.onDidCreate(replaced),
    watcher.onDidDelete(replaced),
    vscode.workspace.onDidSaveTextDocument((document) => replaced(document.uri)),
    vscode.workspace.onDidCreateFiles(({ files }) => files.forEach(replaced)),
    vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach(replaced)),
    vscode.workspace.onDidRenameFiles(({ files }) =>
      files.flatMap((file) => [file.oldUri, file.newUri]).forEach(replaced),
    ),
  );
}
