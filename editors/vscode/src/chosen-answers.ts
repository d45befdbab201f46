import * as vscode from "vscode";
import type { Answers } from "./balance-protocol";

/** The answers that the user is trying out, by each package's tuning.json. Its Balance view and Live Export share them. */
export class ChosenAnswers {
  private readonly answers = new Map<string, Answers>();
  private readonly changed = new vscode.EventEmitter<string>();

  has(tuning: vscode.Uri): boolean {
    return this.answers.has(tuning.toString());
  }

  get(tuning: vscode.Uri): Answers {
    return this.answers.get(tuning.toString()) ?? {};
  }

  set(tuning: vscode.Uri, answers: Answers): void {
    this.answers.set(tuning.toString(), answers);
    this.changed.fire(tuning.toString());
  }

  follow(tuning: vscode.Uri, refresh: () => void): vscode.Disposable {
    return this.changed.event((changed) => {
      if (changed === tuning.toString()) refresh();
    });
  }
}
