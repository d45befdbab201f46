// VS Code's file system, as the WebAssembly worker wants it.

import * as vscode from "vscode";
import type { DistantFiles, Written } from "../../../../server/wasm/browser/protocol";
import type { FileType } from "../../../../server/wasm/module";
import { deleteFile, writeBytes } from "../files";
import { messageOf } from "../program";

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

async function write(path: string, content: Written): Promise<void> {
  if (content === "folder") await vscode.workspace.fs.createDirectory(uriOf(path));
  else if (content === "nothing") await deleteFile(uriOf(path));
  else await writeBytes(uriOf(path), content);
}

async function contentAt(path: string): Promise<Written> {
  const type = await workspaceFiles.typeOf(path);
  if (type === undefined) return "nothing";
  return type === "folder" ? type : vscode.workspace.fs.readFile(uriOf(path));
}

/** Carries out a command's writes. When one fails, those before it are taken back. */
export async function writeAll(writes: [path: string, content: Written][]): Promise<void> {
  const undoing: typeof writes = [];
  try {
    for (const [path, content] of writes) {
      undoing.push([path, await contentAt(path)]);
      await write(path, content);
    }
  } catch (error) {
    for (const [path, content] of undoing.reverse()) await write(path, content).catch(() => undefined);
    throw error;
  }
}
