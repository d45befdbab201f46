import type MarkdownIt from "markdown-it";
import * as vscode from "vscode";
import { offerBalanceView } from "./balance";
import { newPackage } from "./new-package";
import { whenPackageAppears } from "./packages";
import { PreviewValues } from "./preview";
import { pathSetting, Program } from "./program";
import { Server } from "./server";
import { showVerdicts } from "./status-bar";

let activeServer: Server | undefined;

/** Returns the hook through which the Markdown preview loads plugins. */
export function activate(context: vscode.ExtensionContext): { extendMarkdownIt(markdown: MarkdownIt): MarkdownIt } {
  const program = new Program(context.extensionPath);
  const server = new Server(program);
  const preview = new PreviewValues(server);
  activeServer = server;

  const startForPackage = () => whenPackageAppears(() => void server.restart());
  let waiting = startForPackage();
  const restart = async () => {
    waiting.dispose();
    const stopped = server.stop();
    waiting = startForPackage();
    await stopped;
  };

  context.subscriptions.push(
    new vscode.Disposable(() => void waiting.dispose()),
    server.log,
    preview,
    showVerdicts(server),
    offerBalanceView(server, context.extensionUri),
    vscode.commands.registerCommand("opengdd.newPackage", () => newPackage(program)),
    vscode.commands.registerCommand("opengdd.restart", restart),
    vscode.commands.registerCommand("opengdd.showLog", () => server.log.show()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(pathSetting)) void restart();
      else if (change.affectsConfiguration("opengdd")) void server.sendSettings();
    }),
  );
  return { extendMarkdownIt: (markdown) => preview.extend(markdown) };
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
