// What one action in a view does to the files, in a form that can be taken back after other changes to them.

import * as vscode from "vscode";
import {
  CreateFile,
  DeleteFile,
  type Position,
  RenameFile,
  TextDocumentEdit,
  type WorkspaceEdit,
} from "vscode-languageclient";
import {
  addRewrites,
  type DiskWrite,
  type EditedFile,
  mostUnsavedFiles,
  readEditedFiles,
  type Rewrite,
} from "./edited-files";
import { exists } from "./files";
import { parentOf } from "./locations";
import { applyPatches, inverseOf, type Patch, patchFor } from "./patch";

interface WholeFile {
  uri: vscode.Uri;
  contents: Uint8Array;
  /** The view created it, so that undoing that need not put it in the trash. */
  isOwn?: boolean;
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

export function sizeOf({ creations, edits, moves, deletions }: Step): number {
  return creations.length + edits.length + moves.length + deletions.length;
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
function patchesOf({ textDocument, edits }: TextDocumentEdit, file?: EditedFile): Step["edits"][0] | undefined {
  const { version } = textDocument;
  if (!file || (version === null ? file.document?.isDirty : version !== file.document?.version)) return undefined;
  const lineStarts = [0, ...Array.from(file.text.matchAll(/\n/g), ({ index }) => index + 1)];
  const offsetOf = ({ line, character }: Position) => (lineStarts[line] ?? file.text.length) + character;
  const hasReturns = file.document ? file.document.eol === vscode.EndOfLine.CRLF : file.text.includes("\r\n");
  const lineEnd = hasReturns ? "\r\n" : "\n";
  const patches: Patch[] = [];
  let { text } = file;
  // From the end of the file, so that the offsets of the remaining edits hold.
  for (const { range, newText } of edits.sort((a, b) => offsetOf(a.range.start) - offsetOf(b.range.start)).reverse()) {
    const replacement = newText.replace(/\r?\n/g, lineEnd);
    const [patch, changed] = patchFor(text, offsetOf(range.start), offsetOf(range.end), replacement);
    patches.push(patch);
    text = changed;
  }
  return { uri: file.uri, patches };
}

/** The step that makes one of the server's edits. Nothing when a file has changed since the server read it. */
export async function stepOf({ documentChanges: changes = [] }: WorkspaceEdit): Promise<Step | undefined> {
  const parse = (uri: string) => vscode.Uri.parse(uri);
  const created = new Set(changes.filter(CreateFile.is).map(({ uri }) => uri));
  const texts = changes.filter(TextDocumentEdit.is).filter(({ edits }) => edits.length > 0);
  const isNew = ({ textDocument }: TextDocumentEdit) => created.has(textDocument.uri);
  const changed = texts.filter((text) => !isNew(text));
  const files = await readEditedFiles(changed.map(({ textDocument }) => parse(textDocument.uri)));
  const edits = changed.map((text, index) => patchesOf(text, files[index]));
  if (!edits.every((edit) => edit !== undefined)) return undefined;

  const parents = new Set([...created].map((uri) => parentOf(parse(uri)).toString()));
  const deleted = changes.filter(DeleteFile.is).map(({ uri }) => parse(uri));
  return {
    creations: texts.filter(isNew).map(({ textDocument, edits }) => ({
      uri: parse(textDocument.uri),
      contents: new TextEncoder().encode(edits.map(({ newText }) => newText).join("")),
      isOwn: true,
    })),
    edits,
    moves: changes.filter(RenameFile.is).map(({ oldUri, newUri }) => ({ from: parse(oldUri), to: parse(newUri) })),
    deletions: await Promise.all(deleted.map(async (uri) => ({ uri, contents: await contentsOf(uri) }))),
    folders: (await Promise.all([...parents].map((folder) => missingFolders(parse(folder))))).flat(),
  };
}

async function rewritesFor(edits: Step["edits"]): Promise<(Rewrite | undefined)[]> {
  const files = await readEditedFiles(edits.map(({ uri }) => uri));
  return edits.map(({ patches }, index) => {
    const file = files[index];
    const text = file && applyPatches(file.text, patches);
    return file && text !== undefined ? { file, text } : undefined;
  });
}

async function isUnchanged({ uri, contents }: WholeFile): Promise<boolean> {
  const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
  return (await exists(uri)) && textOf(await contentsOf(uri)) === textOf(contents);
}

/** What takes a step in the files as they are now. */
export interface StepEdit {
  onDisk: DiskWrite[];
  /** Missing when it would be empty, which VS Code counts as a failure. */
  inEditor?: vscode.WorkspaceEdit;
}

/** Nothing unless `step` fits all its files and loses nobody's text. */
export async function editFor(step: Step): Promise<StepEdit | undefined> {
  const fits = await Promise.all([
    ...step.creations.map(async ({ uri }) => !(await exists(uri))),
    ...step.moves.map(async ({ from, to }) => (await exists(from)) && !(await exists(to))),
    ...step.deletions.map(isUnchanged),
  ]);
  const rewrites = await rewritesFor(step.edits);
  if (fits.includes(false) || !rewrites.every((each) => each !== undefined)) return undefined;

  const edit = new vscode.WorkspaceEdit();
  for (const { uri, contents } of step.creations) edit.createFile(uri, { contents });
  const onDisk = addRewrites(edit, rewrites);
  for (const { from, to } of step.moves) edit.renameFile(from, to);
  // VS Code deletes one file after another, at tens of milliseconds each. So many that are closed go without it.
  const open = new Set(vscode.workspace.textDocuments.map(({ uri }) => uri.toString()));
  for (const { uri, contents, isOwn } of step.deletions) {
    if (isOwn && step.deletions.length > mostUnsavedFiles && !open.has(uri.toString()))
      onDisk.push({ uri, before: contents });
    else edit.deleteFile(uri);
  }
  return { onDisk, inEditor: sizeOf(step) > onDisk.length ? edit : undefined };
}
