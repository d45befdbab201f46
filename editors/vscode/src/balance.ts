// The Balance view's panel. The server does the reasoning and the page draws it; this carries messages and edits.

import * as path from "node:path";
import * as vscode from "vscode";
import { RequestType } from "vscode-languageclient";
import type { Balance, BalanceParams, BalanceResult, ExtensionMessage, ViewMessage } from "./balance-protocol";
import { diskDelayMs, onDiskChange } from "./disk";
import { messageOf } from "./program";
import type { Server } from "./server";

const balanceRequest = new RequestType<BalanceParams, BalanceResult | null, void>("opengdd/balance");
const noAnswer: Balance = { problem: "The package is gone, or the server is not running.", numbers: [], rules: [] };
/** Typing elsewhere does not redraw a large view at each key. */
const typingDelayMs = 150;

function pageOf(webview: vscode.Webview, extension: vscode.Uri): string {
  const address = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(extension, file)).toString();
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}; base-uri 'none'; form-action 'none'">
    <title>Balance</title>
    <link rel="stylesheet" href="${address("media/balance.css")}">
  </head>
  <body><script src="${address("out/balance-view.js")}"></script></body>
</html>`;
}

class BalancePanel {
  readonly panel: vscode.WebviewPanel;

  // Work that waits while a request is out. A later message replaces an earlier one, so a drag never falls behind.
  private writes = new Map<string, number>();
  private trial: Record<string, number> | undefined;
  private steps: ("undo" | "redo")[] = [];
  private isStale = false;
  private isWorking = false;
  private serial = 0;
  private readonly timers = new Map<number, NodeJS.Timeout>();

  constructor(
    private readonly server: Server,
    private readonly tuning: vscode.Uri,
    extension: vscode.Uri,
  ) {
    const folder = vscode.Uri.joinPath(tuning, "..");
    this.panel = vscode.window.createWebviewPanel(
      "opengdd.balance",
      `Balance: ${path.basename(folder.fsPath)}`,
      vscode.ViewColumn.Beside,
      { enableScripts: true, localResourceRoots: ["media", "out"].map((name) => vscode.Uri.joinPath(extension, name)) },
    );
    const diskChanged = () => [typingDelayMs, diskDelayMs].forEach((delay) => this.refreshAfter(delay));
    const bufferChanged = ({ uri }: vscode.TextDocument) => {
      if (uri.path.endsWith(".json")) this.refreshAfter(typingDelayMs);
    };
    const listeners = vscode.Disposable.from(
      onDiskChange(new vscode.RelativePattern(folder, "**/*.json"), diskChanged),
      vscode.workspace.onDidChangeTextDocument(({ document }) => bufferChanged(document)),
      vscode.workspace.onDidCloseTextDocument(bufferChanged),
      server.onStatus(() => this.refreshAfter(typingDelayMs)),
      server.onStop(() => this.refreshAfter(typingDelayMs)),
      this.panel.webview.onDidReceiveMessage((message: ViewMessage) => this.receive(message)),
    );
    this.panel.onDidDispose(() => {
      listeners.dispose();
      this.timers.forEach((timer) => clearTimeout(timer));
    });
    this.panel.webview.html = pageOf(this.panel.webview, extension);
  }

  private refreshAfter(delay: number): void {
    clearTimeout(this.timers.get(delay));
    const refresh = () => {
      // A hidden page is discarded, and says when it is ready again.
      this.isStale = this.panel.visible;
      void this.work();
    };
    this.timers.set(delay, setTimeout(refresh, delay));
  }

  private receive(message: ViewMessage): void {
    if (message.type === "try") {
      this.trial = { [message.key]: message.value };
    } else if (message.type === "write") {
      this.writes.set(message.key, message.value);
      this.serial = message.serial;
      this.trial = undefined;
    } else if (message.type === "ready") {
      this.serial = 0;
    } else {
      this.steps.push(message.type);
    }
    this.isStale ||= message.type !== "try";
    void this.work();
  }

  private async work(): Promise<void> {
    if (this.isWorking) return;
    this.isWorking = true;
    for (let job = this.nextJob(); job; job = this.nextJob()) {
      await job.catch((error: unknown) => this.server.log.appendLine(`Balance: ${messageOf(error)}`));
    }
    this.isWorking = false;
  }

  private nextJob(): Promise<void> | undefined {
    const { writes, trial } = this;
    if (writes.size > 0) {
      this.writes = new Map();
      return this.write(Object.fromEntries(writes));
    }
    const step = this.steps.shift();
    if (step) return this.stepThroughHistory(step);
    if (this.isStale) {
      this.isStale = false;
      return this.showAll(this.serial);
    }
    this.trial = undefined;
    return trial && this.showTrial(trial);
  }

  private ask(trial?: Record<string, number>): Promise<BalanceResult | null | undefined> {
    return this.server.request(balanceRequest, { textDocument: { uri: this.tuning.toString() }, trial });
  }

  private async post(message: ExtensionMessage): Promise<void> {
    await this.panel.webview.postMessage(message);
  }

  private async showAll(serial: number): Promise<void> {
    await this.post({ type: "all", balance: (await this.ask()) ?? noAnswer, serial });
  }

  private async showTrial(trial: Record<string, number>): Promise<void> {
    const balance = await this.ask(trial);
    if (balance) await this.post({ type: "trial", balance });
  }

  private async write(numbers: Record<string, number>): Promise<void> {
    const document = await vscode.workspace.openTextDocument(this.tuning);
    const { version } = document;
    const answer = await this.ask(numbers);
    // The edits are for the text that the server had. If that has changed since, ask again.
    if (document.version !== version) return this.write(numbers);

    const edit = new vscode.WorkspaceEdit();
    for (const { range, newText } of answer?.edits ?? []) {
      const { start, end } = range;
      edit.replace(this.tuning, new vscode.Range(start.line, start.character, end.line, end.character), newText);
    }
    if (!(await vscode.workspace.applyEdit(edit)))
      void vscode.window.showErrorMessage("tuning.json could not be changed.");
  }

  /** Undo acts on the editor that has the focus, so the focus goes there and back. */
  private async stepThroughHistory(step: "undo" | "redo"): Promise<void> {
    const shown = vscode.window.visibleTextEditors.find(({ document }) => document.uri.fsPath === this.tuning.fsPath);
    await vscode.window.showTextDocument(this.tuning, { viewColumn: shown?.viewColumn ?? vscode.ViewColumn.One });
    await vscode.commands.executeCommand(step);
    this.panel.reveal();
  }
}

/** The tuning.json of the package that holds `file`. */
async function tuningOf(server: Server, file: vscode.Uri | undefined): Promise<vscode.Uri | undefined> {
  if (file?.scheme !== "file") return undefined;
  const answer = await server.request(balanceRequest, { textDocument: { uri: file.toString() }, trial: {} });
  return answer ? vscode.Uri.parse(answer.uri) : undefined;
}

/** That of the active file's package, or else of the workspace's only package, or else the one that the user picks. */
async function chooseTuning(server: Server): Promise<vscode.Uri | undefined> {
  const active = await tuningOf(server, vscode.window.activeTextEditor?.document.uri);
  if (active) return active;
  const files = await vscode.workspace.findFiles("**/tuning.json", "**/{node_modules,.git}/**");
  const choices = (await Promise.all(files.map((file) => tuningOf(server, file))))
    .filter((uri) => uri !== undefined)
    .map((uri) => ({ label: vscode.workspace.asRelativePath(uri), uri }));
  if (choices.length === 0) void vscode.window.showInformationMessage("Open a file of an OpenGDD package first.");
  return (choices.length > 1 ? await vscode.window.showQuickPick(choices, { title: "Balance" }) : choices[0])?.uri;
}

/** Registers the command that opens the view. Each package has at most one. */
export function offerBalanceView(server: Server, extension: vscode.Uri): vscode.Disposable {
  const panels = new Map<string, vscode.WebviewPanel>();
  return vscode.commands.registerCommand("opengdd.balance", async () => {
    const tuning = await chooseTuning(server);
    if (!tuning) return;
    const open = panels.get(tuning.fsPath);
    if (open) {
      open.reveal();
      return;
    }
    const { panel } = new BalancePanel(server, tuning, extension);
    panels.set(tuning.fsPath, panel);
    panel.onDidDispose(() => panels.delete(tuning.fsPath));
  });
}
