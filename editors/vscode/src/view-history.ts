import * as vscode from "vscode";
import { applyPatches, inverseOf, type Patch, patchFor } from "./patch";

/** What one action of the user did to each file. */
type Step = { uri: vscode.Uri; patches: Patch[] }[];

function inverseStep(step: Step): Step {
  return step.map(({ uri, patches }) => ({ uri, patches: inverseOf(patches) }));
}

async function stepOf(edit: vscode.WorkspaceEdit): Promise<Step> {
  const step: Step = [];
  for (const [uri, edits] of edit.entries()) {
    const document = await vscode.workspace.openTextDocument(uri);
    const patches: Patch[] = [];
    let text = document.getText();
    // From the end of the file, so that the offsets of the remaining edits hold.
    for (const { range, newText } of edits.sort((a, b) => a.range.start.compareTo(b.range.start)).reverse()) {
      const [patch, changed] = patchFor(text, document.offsetAt(range.start), document.offsetAt(range.end), newText);
      patches.push(patch);
      text = changed;
    }
    step.push({ uri, patches });
  }
  return step;
}

/** Leaves out the lines that stay at either end, so that cursors and folds there stay too. */
function editTowards(document: vscode.TextDocument, text: string): vscode.TextEdit {
  const linesOf = (whole: string) => whole.split(/(?<=\n)/);
  const [old, wanted] = [linesOf(document.getText()), linesOf(text)];
  const shared = Math.min(old.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < shared && old[head] === wanted[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  const range = document.validateRange(new vscode.Range(head, 0, old.length - tail, 0));
  return vscode.TextEdit.replace(range, wanted.slice(head, wanted.length - tail).join(""));
}

/** The edit that takes `step` in the files as they are now, if it fits them all. */
async function editFor(step: Step): Promise<vscode.WorkspaceEdit | undefined> {
  const edit = new vscode.WorkspaceEdit();
  for (const { uri, patches } of step) {
    const document = await vscode.workspace.openTextDocument(uri);
    const text = applyPatches(document.getText(), patches);
    if (text === undefined) return undefined;
    edit.set(uri, [editTowards(document, text)]);
  }
  return edit;
}

async function applyOrTell(edit: vscode.WorkspaceEdit): Promise<boolean> {
  const isApplied = await vscode.workspace.applyEdit(edit);
  if (!isApplied) void vscode.window.showErrorMessage("The file could not be changed. It may be read-only.");
  return isApplied;
}

/**
 * Undo and redo for the text edits that a view makes, in any number of files. VS Code's own Undo reaches only the
 * editor that has the focus, and a view's files need not have one. Other changes to those files are left alone.
 * Each call must finish before the next is made.
 */
export class ViewHistory {
  /** Both hold steps as they are to be taken, the next one last. */
  private readonly steps = { undo: [] as Step[], redo: [] as Step[] };

  /** Makes the edit, unsaved, as one step. */
  async apply(edit: vscode.WorkspaceEdit): Promise<void> {
    const step = await stepOf(edit);
    if (step.length === 0 || !(await applyOrTell(edit))) return;
    this.steps.undo.push(inverseStep(step));
    this.steps.redo = [];
  }

  async go(direction: "undo" | "redo"): Promise<void> {
    const [ahead, behind] = [this.steps[direction], this.steps[direction === "undo" ? "redo" : "undo"]];
    const step = ahead.at(-1);
    if (!step) return;
    const edit = await editFor(step);
    if (edit && !(await applyOrTell(edit))) return;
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
}
