import * as vscode from "vscode";
import type { Answers } from "./balance-protocol";
import { choosePackage } from "./choose-package";
import { askAnswer, plain } from "./live-export/prompts";
import { parentOf } from "./locations";
import { messageOf } from "./program";
import { answersRequest } from "./protocol";
import type { Server } from "./server";

const title = "Show the Design under a Preset";

function tuningOf(folder: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(folder, "tuning.json");
}

/**
 * The answers that the user is trying out, by each package's tuning.json. The status bar, the Balance view and Live
 * Export share them, and the server shows inline values, hovers and tables under them.
 */
export class ChosenAnswers implements vscode.Disposable {
  private readonly answers = new Map<string, Answers>();
  private readonly changed = new vscode.EventEmitter<string>();
  /** The packages that the server lacks at present. It has forgotten their answers by the time they are back. */
  private readonly absent = new Set<string>();
  private readonly listener: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.listener = server.onDataChange((folder) => {
      const tuning = tuningOf(folder);
      if (!server.packages.some((known) => known.folder.toString() === folder.toString())) {
        this.absent.add(tuning.toString());
      } else if (this.absent.delete(tuning.toString())) {
        this.tellServer(tuning);
      }
    });
  }

  has(tuning: vscode.Uri): boolean {
    return this.answers.has(tuning.toString());
  }

  get(tuning: vscode.Uri): Answers {
    return this.answers.get(tuning.toString()) ?? {};
  }

  set(tuning: vscode.Uri, answers: Answers): void {
    this.answers.set(tuning.toString(), answers);
    this.tellServer(tuning);
    this.changed.fire(tuning.toString());
  }

  follow(tuning: vscode.Uri, refresh: () => void): vscode.Disposable {
    return this.changed.event((changed) => {
      if (changed === tuning.toString()) refresh();
    });
  }

  /** Asks for one answer, or whether to go back to the defaults, in the package of `file`. */
  async choose(file: vscode.Uri | undefined): Promise<void> {
    const folder = await choosePackage(this.server, file, title);
    if (!folder) return;
    const textDocument = { uri: folder.toString() };
    const { questions = [], answers = {} } = (await this.server.request(answersRequest, { textDocument })) ?? {};
    if (questions.length === 0) {
      void vscode.window.showInformationMessage("No question of personalization.json sets a number.");
      return;
    }
    const items = questions.map((question) => {
      const answer = answers[question.id] ?? String(question.default);
      return { label: plain(question.prompt), description: plain(`${question.id}=${answer}`), question, answer };
    });
    const defaults = { label: "$(discard) Back to the default answers" };
    const picked = await vscode.window.showQuickPick([...items, defaults], { title });
    if (picked === defaults) this.set(tuningOf(folder), {});
    const item = items.find((each) => each === picked);
    const answer = item && (await askAnswer(item.question, item.answer, title));
    if (!item || !answer) return;
    const chosen = { ...answers, [item.question.id]: answer };
    try {
      await this.server.request(answersRequest, { textDocument, answers: chosen });
      this.set(tuningOf(folder), chosen);
    } catch (error) {
      // A notification would make a link of the package's text, and a dialog does not.
      void vscode.window.showErrorMessage(messageOf(error), { modal: true });
    }
  }

  dispose(): void {
    vscode.Disposable.from(this.listener, this.changed).dispose();
  }

  /** Whoever set an answer that the server refuses gets the same refusal, and tells the user. */
  private tellServer(tuning: vscode.Uri): void {
    const params = { textDocument: { uri: parentOf(tuning).toString() }, answers: this.get(tuning) };
    this.server.request(answersRequest, params).catch((error: unknown) => this.server.log.appendLine(messageOf(error)));
  }
}
