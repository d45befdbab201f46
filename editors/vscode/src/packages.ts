// Tells OpenGDD packages from other projects, by the server's own rule, so that no server starts for those.

import * as vscode from "vscode";
import { namesIn, readText } from "./files";
import { isServed, parentOf } from "./locations";

const chapterName = /^\d\d-.+\.md$/;
/** Searched for as text, so that a manifest with a syntax error still counts. */
const formatMember = /"opengdd"\s*:/;
const markerFiles = "**/{manifest.json,tuning.json,[0-9][0-9]-*.md}";
const searchLimit = 2000;

async function isPackage(folder: vscode.Uri): Promise<boolean> {
  const names = await namesIn(folder);
  if (names.includes("tuning.json") && names.some((name) => chapterName.test(name))) return true;
  if (!names.includes("manifest.json")) return false;
  return formatMember.test(await readText(vscode.Uri.joinPath(folder, "manifest.json")).catch(() => ""));
}

/** The innermost package that is `folder` or holds it. */
export async function packageAround(folder: vscode.Uri): Promise<vscode.Uri | undefined> {
  if (await isPackage(folder)) return folder;
  const parent = parentOf(folder);
  return parent.path === folder.path ? undefined : packageAround(parent);
}

async function workspaceHoldsPackage(): Promise<boolean> {
  // Not every virtual workspace can be searched.
  for (const folder of vscode.workspace.workspaceFolders ?? []) {
    if (await isPackage(folder.uri)) return true;
  }
  const files = await vscode.workspace.findFiles("**/{manifest,tuning}.json", "**/{node_modules,.git}/**", searchLimit);
  for (const folder of new Set(files.map((file) => parentOf(file).toString()))) {
    if (await isPackage(vscode.Uri.parse(folder))) return true;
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
    if (isServed(uri)) void packageAround(parentOf(uri)).then((folder) => report(folder !== undefined));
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
