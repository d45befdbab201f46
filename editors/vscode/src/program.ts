import type * as vscode from "vscode";
import type { BaseLanguageClient, LanguageClientOptions } from "vscode-languageclient";
import type { Server } from "./server";

export const pathSetting = "opengdd.server.path";

/** `opengdd-lsp`, wherever it runs: as a process (src/node), or in a browser's worker (src/browser). */
export interface Program {
  /**
   * Runs a subcommand to its end, and gives what it printed. A failure rejects with what the program said about it.
   * Files and folders are passed as URIs, because in a browser they have no path.
   */
  run(...args: (string | vscode.Uri)[]): Promise<string>;
  /** Whether the program runs. If it does not, tells the user what to do. */
  check(): Promise<boolean>;
  /** A client that starts the program as its language server. */
  createClient(options: LanguageClientOptions): BaseLanguageClient;
  /** Where the editor can start the program itself: offers it as an MCP server for each package. */
  offerToAgents?(server: Server): vscode.Disposable;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
