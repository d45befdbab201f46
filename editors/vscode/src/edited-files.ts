// The texts that a view's edit reads and replaces: in a document, or for a large edit, straight on the disk.

import * as vscode from "vscode";
import { deleteFile, writeBytes } from "./files";
import { nameOf } from "./locations";

/** VS Code gives each unsaved file a tab, and closes an extension's older documents once it has opened more. */
export const mostUnsavedFiles = 50;
const filesAtOnce = 100;
const byteOrderMark = "\ufeff";

export interface EditedFile {
  uri: vscode.Uri;
  /** As an editor shows it, without a byte order mark. */
  text: string;
  /** Missing for a file that is edited on the disk. */
  document?: vscode.TextDocument;
  /** On the disk, the byte order mark if there is one. */
  mark: string;
}

export interface Rewrite {
  file: EditedFile;
  text: string;
}

/** A file that is written, created or deleted straight on the disk. One that is not there has no bytes. */
export interface DiskWrite {
  uri: vscode.Uri;
  before?: Uint8Array;
  after?: Uint8Array;
}

async function inBatches<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += filesAtOnce)
    results.push(...(await Promise.all(items.slice(start, start + filesAtOnce).map(work))));
  return results;
}

async function inDocument(uri: vscode.Uri): Promise<EditedFile | undefined> {
  const document = await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
  return document && { uri, text: document.getText(), document, mark: "" };
}

async function onDisk(uri: vscode.Uri): Promise<EditedFile | undefined> {
  const bytes = await vscode.workspace.fs.readFile(uri).then(undefined, () => undefined);
  if (!bytes) return undefined;
  try {
    const whole = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    const mark = whole.startsWith(byteOrderMark) ? byteOrderMark : "";
    return { uri, text: whole.slice(mark.length), mark };
  } catch {
    throw new Error(`Nothing was changed, because ${nameOf(uri)} is not saved as UTF-8.`);
  }
}

/** Of more than `mostUnsavedFiles`, those that are closed stay so. Nothing stands for a file that cannot be read. */
export function readEditedFiles(uris: vscode.Uri[]): Promise<(EditedFile | undefined)[]> {
  const open = new Set(vscode.workspace.textDocuments.map(({ uri }) => uri.toString()));
  const isFew = uris.length <= mostUnsavedFiles;
  return inBatches(uris, (uri) => (isFew || open.has(uri.toString()) ? inDocument(uri) : onDisk(uri)));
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

/** Adds the rewrites of documents to `edit`, and returns the others. */
export function addRewrites(edit: vscode.WorkspaceEdit, rewrites: Rewrite[]): DiskWrite[] {
  for (const { file, text } of rewrites) if (file.document) edit.set(file.uri, [editTowards(file.document, text)]);
  const bytesOf = (file: EditedFile, text: string) => new TextEncoder().encode(file.mark + text);
  return rewrites
    .filter(({ file }) => !file.document)
    .map(({ file, text }) => ({ uri: file.uri, before: bytesOf(file, file.text), after: bytesOf(file, text) }));
}

/** Makes the writes, and then applies `edit`. If any of it fails, the files are put back. */
export async function applyAll(writes: DiskWrite[], edit?: vscode.WorkspaceEdit): Promise<boolean> {
  const put = (write: DiskWrite, bytes: Uint8Array | undefined) =>
    (bytes ? writeBytes(write.uri, bytes) : deleteFile(write.uri)).then(
      () => [write],
      () => [],
    );
  const made = (await inBatches(writes, (write) => put(write, write.after))).flat();
  if (made.length === writes.length && (!edit || (await vscode.workspace.applyEdit(edit)))) return true;
  await inBatches(made, (write) => put(write, write.before));
  return false;
}
