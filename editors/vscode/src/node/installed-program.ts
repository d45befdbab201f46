import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";
import { messageOf, pathSetting, type Program } from "../program";
import type { Server } from "../server";
import { offerMcpServers } from "./mcp";

export interface Launch {
  command: string;
  args: string[];
  options: { cwd: string; env?: NodeJS.ProcessEnv };
}

/** The `opengdd-lsp` executable: the user's own, else the bundled one, else the one on the PATH. */
export class InstalledProgram implements Program {
  constructor(private readonly extensionFolder: string) {}

  run(...args: (string | vscode.Uri)[]): Promise<string> {
    const launch = this.launch(args.map((arg) => (typeof arg === "string" ? arg : arg.fsPath)));
    return new Promise((resolve, reject) => {
      execFile(launch.command, launch.args, { ...launch.options, maxBuffer: Infinity }, (error, stdout, stderr) => {
        if (error) reject(new Error(stderr.trim() || stdout.trim() || error.message));
        else resolve(stdout);
      });
    });
  }

  async check(): Promise<boolean> {
    try {
      await this.run("--version");
      return true;
    } catch (error) {
      void this.explainFailure(error);
      return false;
    }
  }

  createClient(options: LanguageClientOptions): LanguageClient {
    return new LanguageClient("opengdd", "OpenGDD", this.launch(["--stdio"]), options);
  }

  offerToAgents(server: Server): vscode.Disposable {
    return offerMcpServers(server, (folder) => this.launch(["mcp", folder.fsPath]));
  }

  private launch(args: string[]): Launch {
    // Windows looks for a program in the working folder first, so that folder is never the workspace.
    const options = { cwd: this.extensionFolder };
    const configured = vscode.workspace.getConfiguration().get(pathSetting, "").trim();
    if (configured !== "") return { command: configured, args, options };

    const name = process.platform === "win32" ? "opengdd-lsp.exe" : "opengdd-lsp";
    const native = path.join(this.extensionFolder, "bin", name);
    if (existsSync(native)) return { command: native, args, options };

    const script = path.join(this.extensionFolder, "bin", "opengdd-lsp.js");
    if (!existsSync(script)) return { command: name, args, options };
    // The WebAssembly build runs on the Node.js inside VS Code, so the user needs none.
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1" };
    return { command: process.execPath, args: [script, ...args], options: { ...options, env } };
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
