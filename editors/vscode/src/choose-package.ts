import * as vscode from "vscode";
import { explorerPathOf } from "./locations";
import { packagesRequest } from "./protocol";
import type { Server } from "./server";

/** The folder of the file's package, or else of the workspace's only package, or else of the one that the user picks. */
export async function choosePackage(
  server: Server,
  file: vscode.Uri | undefined,
  title: string,
): Promise<vscode.Uri | undefined> {
  // Where files cannot be searched for, only the server can find a package.
  await server.start();
  const folders = (await server.request(packagesRequest, {}))?.map((uri) => vscode.Uri.parse(uri));
  if (!folders) {
    void vscode.window.showErrorMessage("The OpenGDD server is not running. Run OpenGDD: Restart Server.");
    return undefined;
  }
  const own = file && server.packageOf(file);
  if (own) return own;
  const choices = folders.map((uri) => ({ label: explorerPathOf(uri), uri }));
  if (choices.length === 0) void vscode.window.showInformationMessage("Open a file of an OpenGDD package first.");
  return (choices.length > 1 ? await vscode.window.showQuickPick(choices, { title }) : choices[0])?.uri;
}
