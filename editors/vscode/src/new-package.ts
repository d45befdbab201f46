import * as vscode from "vscode";
import { messageOf, type Program } from "./program";

/** Asks for a folder, writes the starter package into it, and opens it. */
export async function newPackage(program: Program): Promise<void> {
  if (!(await program.check())) return;
  const [folder] =
    (await vscode.window.showOpenDialog({
      title: "Choose or create a folder for the new game",
      openLabel: "Create Package",
      defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
      canSelectFiles: false,
      canSelectFolders: true,
    })) ?? [];
  if (!folder) return;

  try {
    await program.run("init", folder.fsPath);
  } catch (error) {
    void vscode.window.showErrorMessage(`No package was created. ${messageOf(error)}`);
    return;
  }

  if (vscode.workspace.getWorkspaceFolder(folder)) {
    await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, "01-overview.md"), { preview: false });
  } else {
    const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
    await vscode.commands.executeCommand("vscode.openFolder", folder, { forceNewWindow });
  }
}
