import * as vscode from "vscode";
import type { WorkspaceEdit } from "vscode-languageclient";
import { applyChange, reachesDisk, savePackage } from "./changes";
import type { Server } from "./server";
import { editFor, inverseStep, sizeOf, type Step, type StepEdit, stepOf, uriAfter } from "./steps";

/** An edit can be for a text that has changed since, and is then asked for again. */
const mostAttempts = 5;

function textTabs(): { tab: vscode.Tab; uri: string }[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap((tab) => (tab.input instanceof vscode.TabInputText ? [{ tab, uri: tab.input.uri.toString() }] : []));
}

/**
 * Undo, redo and saving for the edits that a view makes, which may change, create, move and delete any number of
 * files. VS Code's own Undo reaches only the editor that has the focus, and a view's files need not have one. Other
 * changes to those files are left alone. Each call must finish before the next is made.
 */
export class ViewHistory {
  /** Both hold steps as they are to be taken, the next one last. */
  private readonly steps = { undo: [] as Step[], redo: [] as Step[] };
  /** The files edited since the last save, and whether each had a tab before that. */
  private readonly edited = new Map<string, boolean>();

  constructor(
    private readonly server: Server,
    /** The package's. */
    private readonly folder: vscode.Uri,
  ) {}

  /** Makes the edit that `ask` gets from the server, as one step. True if the files changed. */
  async apply(ask: () => Promise<WorkspaceEdit | null | undefined>): Promise<boolean> {
    for (let attempt = 0; attempt < mostAttempts; attempt++) {
      const step = await stepOf((await ask()) ?? {});
      const edit = step && (await editFor(step));
      if (!step || !edit) continue;
      if (sizeOf(step) === 0 || !(await this.take(step, edit))) return false;
      this.steps.undo.push(inverseStep(step));
      this.steps.redo = [];
      return true;
    }
    void vscode.window.showErrorMessage("Nothing was changed, because the files are being changed elsewhere.");
    return false;
  }

  async go(direction: "undo" | "redo"): Promise<void> {
    const [ahead, behind] = [this.steps[direction], this.steps[direction === "undo" ? "redo" : "undo"]];
    const step = ahead.at(-1);
    if (!step) return;
    const edit = await editFor(step);
    if (edit && !(await this.take(step, edit))) return;
    ahead.pop();
    if (edit) {
      behind.push(inverseStep(step));
    } else if (await editFor(inverseStep(step))) {
      // The step has been taken already, in the file's own editor.
      behind.push(inverseStep(step));
      await this.go(direction);
    } else {
      void vscode.window.showInformationMessage(`Cannot ${direction} that change: its line has been edited since.`);
    }
  }

  /** Saves all of the package's unsaved files. The tabs that the view's edits opened are closed. */
  async save(): Promise<void> {
    if ((await savePackage(this.server, this.folder)).length === 0) await this.closeTabs();
  }

  private async closeTabs(): Promise<void> {
    const opened = textTabs().filter(({ tab, uri }) => this.edited.get(uri) === false && !tab.isActive && !tab.isDirty);
    this.edited.clear();
    await vscode.window.tabGroups.close(
      opened.map(({ tab }) => tab),
      true,
    );
  }

  private async take(step: Step, edit: StepEdit): Promise<boolean> {
    const withTabs = new Set(textTabs().map(({ uri }) => uri));
    const progress = { location: vscode.ProgressLocation.Window, title: "Changing the files" };
    const failure = await vscode.window.withProgress(progress, () => applyChange(this.server, this.folder, step, edit));
    if (failure !== undefined) {
      void vscode.window.showErrorMessage(failure);
      return false;
    }
    for (const { uri } of step.edits) {
      const file = uriAfter(step, uri).toString();
      this.edited.set(file, this.edited.get(file) ?? withTabs.has(uri.toString()));
    }
    if (reachesDisk(step, edit)) await this.closeTabs();
    return true;
  }
}
