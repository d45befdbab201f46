import { spawn } from "node:child_process";
import { once } from "node:events";
import * as path from "node:path";
import * as vscode from "vscode";

/** `openExternal` gives Windows a percent-encoded URL, in which it cannot find a path with letters beyond ASCII. */
export async function openPage(page: vscode.Uri): Promise<unknown> {
  if (process.platform !== "win32" || page.scheme !== "file") return vscode.env.openExternal(page);
  const explorer = path.join(process.env.SystemRoot ?? "C:\\Windows", "explorer.exe");
  // Without quotes, Explorer would split the path at a comma. No path on Windows holds a quote.
  const options = { windowsVerbatimArguments: true, detached: true, stdio: "ignore" } as const;
  return once(spawn(explorer, [`"${page.fsPath}"`], options), "spawn");
}
