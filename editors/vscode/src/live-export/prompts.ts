// What Live Export asks of the user.

import * as vscode from "vscode";
import type { Question, UnguessedNumber } from "../protocol";

const title = "Live Export";

export async function askTarget(usual: vscode.Uri): Promise<vscode.Uri | undefined> {
  return vscode.window.showSaveDialog({
    title: "Live Export: the file that your game loads (.json, .lua, .js, .ts, .cs or .gd)",
    saveLabel: "Keep Current",
    defaultUri: usual,
  });
}

export async function askNumber({ key, range }: UnguessedNumber, value?: string): Promise<string | undefined> {
  // A prompt can hold a link, and a key cannot.
  const prompt = `${key} is open and has no guess. Which number should the game get?`;
  const typed = await vscode.window.showInputBox({
    title,
    prompt,
    placeHolder: range ?? "",
    value,
    ignoreFocusOut: true,
  });
  return typed?.trim();
}

export async function askAnswer(question: Question, value: string, heading = title): Promise<string | undefined> {
  if (question.options.length === 0) {
    return (await vscode.window.showInputBox({ title: plain(question.prompt), value }))?.trim();
  }
  const items = question.options.map(({ id, label }) => ({ id, label: plain(label), description: id }));
  return (await vscode.window.showQuickPick(items, { title: heading, placeHolder: question.prompt }))?.id;
}

/** Unescaped, `$(name)` would draw an icon. */
export function plain(text: string): string {
  return text.replaceAll("$(", "\\$(");
}
