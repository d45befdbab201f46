// The Balance view's panel. The server does the reasoning and the page draws it; this carries messages and edits.

import * as vscode from "vscode";
import { RequestType } from "vscode-languageclient";
import type { Balance, BalanceParams, BalanceResult, ExtensionMessage, ViewMessage } from "./balance-protocol";
import { diskDelayMs, onDiskChange } from "./disk";
import type { Focus } from "./focus";
import { explorerPathOf, nameOf, parentOf } from "./locations";
import { messageOf } from "./program";
import type { Server } from "./server";
import { keepFinestSteps } from "./slider-steps";
import type { ViewHistory } from "./view-history";

const balanceRequest = new RequestType<BalanceParams, BalanceResult | null, void>("opengdd/balance");
const noAnswer: Balance = { problem: "The package is gone, or the server is not running.", numbers: [], rules: [] };
/** Typing elsewhere does not redraw a large view at each key. */
const typingDelayMs = 150;

export interface PanelServices {
  context: vscode.ExtensionContext;
  server: Server;
  focus: Focus;
}

export function askBalance(server: Server, file: vscode.Uri, trial?: BalanceParams["trial"]) {
  return server.request(balanceRequest, { textDocument: { uri: file.toString() }, trial });
}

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

export class BalancePanel {
  // Work that waits while a request is out. A later trial replaces an earlier one, so a drag never falls behind.
  /** Writes, undos and saves, in the order in which the user made them. */
  private readonly changes: (() => Promise<void>)[] = [];
  private trial: Record<string, number> | undefined;
  private isStale = false;
  private isWorking = false;
  private serial = 0;
  private readonly timers = new Map<number, ReturnType<typeof setTimeout>>();

  constructor(
    private readonly services: PanelServices,
    private readonly panel: vscode.WebviewPanel,
    private readonly tuning: vscode.Uri,
    private readonly history: ViewHistory,
  ) {}

  /** Loads the page, and keeps it current until the panel closes. */
  show(): void {
    const { context, server, focus } = this.services;
    const { panel } = this;
    const folder = parentOf(this.tuning);
    const reportFocus = () => {
      if (panel.active) focus.moveTo(this.tuning);
    };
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
      panel.onDidChangeViewState(reportFocus),
      panel.webview.onDidReceiveMessage((message: ViewMessage) => this.receive(message)),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.timers.forEach((timer) => clearTimeout(timer));
    });
    const localResourceRoots = ["media", "out"].map((name) => vscode.Uri.joinPath(context.extensionUri, name));
    panel.title = `Balance: ${nameOf(folder)}`;
    panel.webview.options = { enableScripts: true, localResourceRoots };
    panel.webview.html = pageOf(panel.webview, context.extensionUri);
    reportFocus();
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
    const { type } = message;
    this.trial = type === "try" ? { [message.key]: message.value } : undefined;
    this.isStale ||= type !== "try";
    if (type === "write") {
      this.changes.push(() => this.write({ [message.key]: message.value }));
      this.serial = message.serial;
    } else if (type === "undo" || type === "redo") {
      this.changes.push(() => this.history.go(type));
    } else if (type === "save") {
      this.changes.push(() => this.history.save((file) => file.toString() === this.tuning.toString()));
    } else if (type === "ready") {
      this.serial = 0;
      void this.post({ type: "package", name: explorerPathOf(parentOf(this.tuning)), tuning: this.tuning.toString() });
    }
    void this.work();
  }

  private async work(): Promise<void> {
    if (this.isWorking) return;
    this.isWorking = true;
    for (let job = this.nextJob(); job; job = this.nextJob()) {
      await job.catch((error: unknown) => this.services.server.log.appendLine(`Balance: ${messageOf(error)}`));
    }
    this.isWorking = false;
  }

  private nextJob(): Promise<void> | undefined {
    const { trial } = this;
    const change = this.changes.shift();
    if (change) return change();
    if (this.isStale) {
      this.isStale = false;
      return this.showAll(this.serial);
    }
    this.trial = undefined;
    return trial && this.showTrial(trial);
  }

  private ask(trial?: Record<string, number>): Promise<BalanceResult | null | undefined> {
    return askBalance(this.services.server, this.tuning, trial);
  }

  private async post(message: ExtensionMessage): Promise<void> {
    await this.panel.webview.postMessage(message);
  }

  private async showAll(serial: number): Promise<void> {
    const balance = (await this.ask()) ?? noAnswer;
    const { workspaceState } = this.services.context;
    if (balance.problem === null) await keepFinestSteps(workspaceState, this.tuning, balance.numbers);
    await this.post({ type: "all", balance, serial });
  }

  private async showTrial(trial: Record<string, number>): Promise<void> {
    const balance = await this.ask(trial);
    if (balance) await this.post({ type: "trial", balance });
  }

  private async write(numbers: Record<string, number>): Promise<void> {
    await this.history.apply(async () => {
      const { version } = await vscode.workspace.openTextDocument(this.tuning);
      const edits = (await this.ask(numbers))?.edits ?? [];
      return { documentChanges: [{ textDocument: { uri: this.tuning.toString(), version }, edits }] };
    });
  }
}
