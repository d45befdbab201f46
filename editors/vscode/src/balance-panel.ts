// The Balance view's panel. The server does the reasoning and the page draws it; this carries messages and edits.

import * as vscode from "vscode";
import { ErrorCodes, ResponseError } from "vscode-languageclient";
import type { Answers, Balance, ExtensionMessage, FigureQuery, ViewMessage } from "./balance-protocol";
import type { ChosenAnswers } from "./chosen-answers";
import type { Focus } from "./focus";
import { explorerPathOf, nameOf, parentOf } from "./locations";
import { messageOf } from "./program";
import { balanceRequest, type BalanceResult, evalRequest, type Solution, solveRequest } from "./protocol";
import type { Server } from "./server";
import { keepFinestSteps } from "./slider-steps";
import type { ViewHistory } from "./view-history";
import { loadPage } from "./view-page";

const noServer = "The package is gone, or the server is not running.";
const plotWidth = 480;
const noAnswer: Balance = {
  problem: noServer,
  numbers: [],
  rules: [],
  questions: [],
  falseChecks: [],
  skippedChecks: [],
  figures: [],
  checks: [],
  presets: [],
  wrongResults: [],
  wrongUnderPresets: [],
};

export interface PanelServices {
  context: vscode.ExtensionContext;
  server: Server;
  focus: Focus;
  answers: ChosenAnswers;
}

export class BalancePanel {
  // Work that waits while a request is out. A later trial replaces an earlier one, so a drag never falls behind.
  /** Writes, undos, saves and queries, in the order in which the user made them. */
  private readonly changes: (() => Promise<void>)[] = [];
  private trial: { key: string; value: number } | undefined;
  private isStale = false;
  private isWorking = false;
  private wasVisible = true;
  private serial = 0;

  constructor(
    private readonly services: PanelServices,
    private readonly panel: vscode.WebviewPanel,
    private readonly tuning: vscode.Uri,
    private readonly history: ViewHistory,
  ) {}

  private get answers(): Answers {
    return this.services.answers.get(this.tuning);
  }

  private set answers(answers: Answers) {
    this.services.answers.set(this.tuning, answers);
  }

  /** Loads the page, and keeps it current until the panel closes. */
  show(): void {
    const { context, server, focus, answers } = this.services;
    const { panel } = this;
    const folder = parentOf(this.tuning);
    const reportFocus = () => {
      if (panel.active) focus.moveTo(this.tuning);
    };
    const listeners = vscode.Disposable.from(
      server.follow(folder, () => this.refresh()),
      answers.follow(this.tuning, () => this.refresh()),
      panel.onDidChangeViewState(reportFocus),
      panel.onDidChangeViewState(() => this.followVisibility()),
      panel.webview.onDidReceiveMessage((message: ViewMessage) => this.receive(message)),
    );
    panel.onDidDispose(() => void listeners.dispose());
    panel.title = `Balance: ${nameOf(folder)}`;
    loadPage(panel.webview, context.extensionUri, "Balance", "out/balance-view.js", "media/balance.css");
    reportFocus();
  }

  private refresh(): void {
    this.isStale ||= this.panel.visible;
    void this.work();
  }

  /** A hidden page is not kept current, and writes what was being typed in it. */
  private followVisibility(): void {
    if (this.panel.visible === this.wasVisible) return;
    this.wasVisible = this.panel.visible;
    if (this.wasVisible) this.refresh();
    else void this.post({ type: "hidden" });
  }

  private receive(message: ViewMessage): void {
    const { type } = message;
    if (type === "ask") {
      this.changes.push(() => this.answerQuery(message.query));
      void this.work();
      return;
    }
    this.trial = type === "try" ? message : undefined;
    this.isStale ||= type !== "try";
    if (type === "write") {
      this.changes.push(() => this.write({ [message.key]: message.value }));
      this.serial = message.serial;
    } else if (type === "solve") {
      this.changes.push(() => this.solve(message.locks));
    } else if (type === "answer") {
      this.answers = message.answers;
    } else if (type === "undo" || type === "redo") {
      this.changes.push(() => this.history.go(type));
    } else if (type === "save") {
      this.changes.push(() => this.history.save());
    } else if (type === "ready") {
      this.serial = 0;
      if (!this.services.answers.has(this.tuning)) this.answers = message.answers;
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
    return trial && this.showTrial(trial.key, trial.value);
  }

  private ask(trial?: Record<string, number>): Promise<BalanceResult | null | undefined> {
    const textDocument = { uri: this.tuning.toString() };
    return this.services.server.request(balanceRequest, { textDocument, trial, answers: this.answers, plotWidth });
  }

  private async answerQuery(query: FigureQuery): Promise<void> {
    const { figure, goal } = query;
    const asked = goal ? { text: `${figure} ${goal.comparison}`, seek: goal.key } : { text: figure, sensitivity: true };
    const params = { textDocument: { uri: this.tuning.toString() }, answers: this.answers, ...asked };
    const result = await this.services.server.request(evalRequest, params);
    if (result) await this.post({ type: "answered", query, result });
  }

  private async post(message: ExtensionMessage): Promise<void> {
    await this.panel.webview.postMessage(message);
  }

  /** Answers that the server refuses, such as one to a question that is gone, give way to the defaults. */
  private async askForAll(): Promise<Balance | null | undefined> {
    try {
      return await this.ask();
    } catch (error) {
      if (!(error instanceof ResponseError && error.code === ErrorCodes.InvalidParams)) throw error;
      this.answers = {};
      await this.post({ type: "problem", reason: `${error.message} The default answers apply again.` });
      return this.ask();
    }
  }

  private async showAll(serial: number): Promise<void> {
    const balance = (await this.askForAll()) ?? noAnswer;
    const { workspaceState } = this.services.context;
    if (balance.problem === null) await keepFinestSteps(workspaceState, this.tuning, balance.numbers);
    await this.post({ type: "all", balance, serial, answers: this.answers });
  }

  private async showTrial(key: string, value: number): Promise<void> {
    const balance = await this.ask({ [key]: value });
    if (balance) await this.post({ type: "trial", key, balance });
  }

  private async write(numbers: Record<string, number>): Promise<void> {
    const last: { result?: BalanceResult | null } = {};
    try {
      await this.history.apply(async () => (last.result = await this.ask(numbers))?.edit);
      const { answers, warnings = [] } = last.result ?? {};
      if (answers) this.answers = answers;
      if (warnings.length > 0) await this.post({ type: "problem", reason: warnings.join(" ") });
    } catch (error) {
      await this.post({ type: "problem", reason: messageOf(error) });
    }
  }

  private async solve(locks: string[]): Promise<void> {
    const params = { textDocument: { uri: this.tuning.toString() }, answers: this.answers, locks };
    const last: { solution?: Solution | null } = {};
    try {
      const isWritten = await this.history.apply(async () => {
        last.solution = await this.services.server.request(solveRequest, params);
        return last.solution?.edit;
      });
      if (!last.solution) throw new Error(noServer);
      if (last.solution.changes && !isWritten) throw new Error("Numbers were found, but could not be written.");
      await this.post({ type: "solution", solution: last.solution });
    } catch (error) {
      await this.post({ type: "problem", reason: messageOf(error) });
    }
  }
}
