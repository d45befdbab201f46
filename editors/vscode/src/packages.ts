// Tells OpenGDD packages from other projects, by the server's own rule, so that no server starts for those.

import { readdir, readFile } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";

const chapterName = /^\d\d-.+\.md$/;
/** Searched for as text, so that a manifest with a syntax error still counts. */
const formatMember = /"opengdd"\s*:/;
const markerFiles = "**/{manifest.json,tuning.json,[0-9][0-9]-*.md}";
const searchLimit = 2000;

async function isPackage(folder: string): Promise<boolean> {
  const names = await readdir(folder).catch((): string[] => []);
  if (names.includes("tuning.json") && names.some((name) => chapterName.test(name))) return true;
  if (!names.includes("manifest.json")) return false;
  return formatMember.test(await readFile(path.join(folder, "manifest.json"), "utf8").catch(() => ""));
}

async function isInPackage(file: string): Promise<boolean> {
  const folder = path.dirname(file);
  return folder !== file && ((await isPackage(folder)) || isInPackage(folder));
}

async function workspaceHoldsPackage(): Promise<boolean> {
  const files = await vscode.workspace.findFiles("**/{manifest,tuning}.json", "**/{node_modules,.git}/**", searchLimit);
  for (const folder of new Set(files.map((file) => path.dirname(file.fsPath)))) {
    if (await isPackage(folder)) return true;
  }
  return false;
}

/** Calls `action` once, as soon as the workspace holds a package or a file of one is opened. */
export function whenPackageAppears(action: () => void): vscode.Disposable {
  let waiting = true;
  const report = (found: boolean) => {
    if (!found || !waiting) return;
    stop();
    action();
  };
  const lookAtWorkspace = () => void workspaceHoldsPackage().then(report);
  const lookAtFile = (uri: vscode.Uri) => {
    if (uri.scheme === "file") void isInPackage(uri.fsPath).then(report);
  };

  const watcher = vscode.workspace.createFileSystemWatcher(markerFiles);
  const listeners = vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(lookAtFile),
    watcher.onDidChange(lookAtFile),
    vscode.workspace.onDidOpenTextDocument((document) => lookAtFile(document.uri)),
    vscode.workspace.onDidChangeWorkspaceFolders(lookAtWorkspace),
  );
  function stop() {
    waiting = false;
    listeners.dispose();
  }

  lookAtWorkspace();
  for (const document of vscode.workspace.textDocuments) lookAtFile(document.uri);
  return new vscode.Disposable(stop);
}
