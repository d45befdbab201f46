// What one action in a view does to the files, in a form that can be taken back after other changes to them.

import * as vscode from "vscode";
import { CreateFile, DeleteFile, RenameFile, TextDocumentEdit, type WorkspaceEdit } from "vscode-languageclient";
import { exists } from "./files";
import { parentOf } from "./locations";
import { applyPatches, inverseOf, type Patch, patchFor } from "./patch";

interface WholeFile {
  uri: vscode.Uri;
  contents: Uint8Array;
}

/** Its parts are taken in this order. */
export interface Step {
  creations: WholeFile[];
  edits: { uri: vscode.Uri; patches: Patch[] }[];
  moves: { from: vscode.Uri; to: vscode.Uri }[];
  deletions: WholeFile[];
  /** Those that the action made for its new files, innermost first. They go when it is undone. */
  folders: vscode.Uri[];
}

export function uriAfter(step: Step, uri: vscode.Uri): vscode.Uri {
  return step.moves.find(({ from }) => from.toString() === uri.toString())?.to ?? uri;
}

export function inverseStep(step: Step): Step {
  return {
    creations: step.deletions,
    edits: step.edits.map(({ uri, patches }) => ({ uri: uriAfter(step, uri), patches: inverseOf(patches) })),
    moves: step.moves.map(({ from, to }) => ({ from: to, to: from })),
    deletions: step.creations,
    folders: step.folders,
  };
}

/** With what has been typed and not saved. */
async function contentsOf(uri: vscode.Uri): Promise<Uint8Array> {
  const unsaved = vscode.workspace.textDocuments.find((each) => each.isDirty && each.uri.toString() === uri.toString());
  return unsaved ? new TextEncoder().encode(unsaved.getText()) : vscode.workspace.fs.readFile(uri);
}

async function missingFolders(folder: vscode.Uri): Promise<vscode.Uri[]> {
  return (await exists(folder)) ? [] : [folder, ...(await missingFolders(parentOf(folder)))];
}

/** Nothing when the file has changed since the server read it. */
async function patchesOf({ textDocument, edits }: TextDocumentEdit): Promise<Step["edits"][0] | undefined> {
  const uri = vscode.Uri.parse(textDocument.uri);
  const document = await vscode.workspace.openTextDocument(uri);
  if (textDocument.version === null ? document.isDirty : textDocument.version !== document.version) return undefined;
  const offsetOf = ({ line, character }: { line: number; character: number }) =>
    document.offsetAt(new vscode.Position(line, character));
  const lineEnd = document.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n";
  const patches: Patch[] = [];
  let text = document.getText();
  // From the end of the file, so that the offsets of the remaining edits hold.
  for (const { range, newText } of edits.sort((a, b) => offsetOf(a.range.start) - offsetOf(b.range.start)).reverse()) {
    const replacement = newText.replace(/\r?\n/g, lineEnd);
    const [patch, changed] = patchFor(text, offsetOf(range.start), offsetOf(range.end), replacement);
    patches.push(patch);
    text = changed;
  }
  return { uri, patches };
}

/** The step that makes one of the server's edits. Nothing when a file has changed since the server read it. */
export async function stepOf({ documentChanges: changes = [] }: WorkspaceEdit): Promise<Step | undefined> {
  const parse = (uri: string) => vscode.Uri.parse(uri);
  const created = new Set(changes.filter(CreateFile.is).map(({ uri }) => uri));
  const texts = changes.filter(TextDocumentEdit.is).filter(({ edits }) => edits.length > 0);
  const isNew = ({ textDocument }: TextDocumentEdit) => created.has(textDocument.uri);
  const edits = await Promise.all(texts.filter((text) => !isNew(text)).map(patchesOf));
  if (!edits.every((edit) => edit !== undefined)) return undefined;

  const parents = new Set([...created].map((uri) => parentOf(parse(uri)).toString()));
  const deleted = changes.filter(DeleteFile.is).map(({ uri }) => parse(uri));
  return {
    creations: texts.filter(isNew).map(({ textDocument, edits }) => ({
      uri: parse(textDocument.uri),
      contents: new TextEncoder().encode(edits.map(({ newText }) => newText).join("")),
    })),
    edits,
    moves: changes.filter(RenameFile.is).map(({ oldUri, newUri }) => ({ from: parse(oldUri), to: parse(newUri) })),
    deletions: await Promise.all(deleted.map(async (uri) => ({ uri, contents: await contentsOf(uri) }))),
    folders: (await Promise.all([...parents].map((folder) => missingFolders(parse(folder))))).flat(),
  };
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

async function textEditFor({ uri, patches }: Step["edits"][0]): Promise<[vscode.Uri, vscode.TextEdit] | undefined> {
  const document = await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
  const text = document && applyPatches(document.getText(), patches);
  return document === undefined || text === undefined ? undefined : [uri, editTowards(document, text)];
}

async function isUnchanged({ uri, contents }: WholeFile): Promise<boolean> {
  const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
  return (await exists(uri)) && textOf(await contentsOf(uri)) === textOf(contents);
}

/** The edit that takes `step` in the files as they are now, if it fits them all and loses nobody's text. */
export async function editFor(step: Step): Promise<vscode.WorkspaceEdit | undefined> {
  const fits = await Promise.all([
    ...step.creations.map(async ({ uri }) => !(await exists(uri))),
    ...step.moves.map(async ({ from, to }) => (await exists(from)) && !(await exists(to))),
    ...step.deletions.map(isUnchanged),
  ]);
  const textEdits = await Promise.all(step.edits.map(textEditFor));
  if (fits.includes(false) || !textEdits.every((each) => each !== undefined)) return undefined;

  const edit = new vscode.WorkspaceEdit();
  for (const { uri, contents } of step.creations) edit.createFile(uri, { contents });
  for (const [uri, textEdit] of textEdits) edit.set(uri, [textEdit]);
  for (const { from, to } of step.moves) edit.renameFile(from, to);
  for (const { uri } of step.deletions) edit.deleteFile(uri);
  return edit;
}
