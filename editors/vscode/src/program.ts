import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";

export const pathSetting = "opengdd.server.path";

/** The `opengdd-lsp` executable: the user's own, else the bundled one, else the one on the PATH. */
export class Program {
  /** Windows looks for a program in the working folder first, so that folder is never the workspace. */
  readonly workingFolder: string;

  constructor(extensionFolder: string) {
    this.workingFolder = extensionFolder;
  }

  get command(): string {
    const configured = vscode.workspace.getConfiguration().get(pathSetting, "").trim();
    if (configured !== "") return configured;
    const name = process.platform === "win32" ? "opengdd-lsp.exe" : "opengdd-lsp";
    const bundled = path.join(this.workingFolder, "bin", name);
    return existsSync(bundled) ? bundled : name;
  }

  /** Runs a subcommand to its end. A failure rejects with what the program said about it. */
  run(...args: string[]): Promise<void> {
    return new Promise((resolve, reject) => {
      execFile(this.command, args, { cwd: this.workingFolder }, (error, _stdout, stderr) => {
        if (error) reject(new Error(stderr.trim() || error.message));
        else resolve();
      });
    });
  }

  /** Whether the program runs. If it does not, tells the user what to do. */
  async check(): Promise<boolean> {
    try {
      await this.run("--version");
      return true;
    } catch (error) {
      void this.explainFailure(error);
      return false;
    }
  }

  private async explainFailure(error: unknown): Promise<void> {
    const choice = await vscode.window.showErrorMessage(
      `The OpenGDD server could not be run (${messageOf(error)}). Install the .vsix file made for this computer and ` +
        `leave the setting ${pathSetting} empty, or set it to the full path of opengdd-lsp.`,
      "Open Settings",
    );
    if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", pathSetting);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
