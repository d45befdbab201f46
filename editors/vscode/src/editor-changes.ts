// The changes that VS Code applies, undoes and redoes itself: renames, code actions, and what follows a move in the
// Explorer. One that creates, moves or deletes a file ends as a view's does (see changes.ts), in either direction.

import * as vscode from "vscode";
import {
  type CodeAction,
  CreateFile,
  type DeleteFile,
  type Middleware,
  RenameFile,
  type RenameFilesParams,
  type RenameParams,
  TextDocumentEdit,
  type WorkspaceEdit,
} from "vscode-languageclient";
import { halfSaved, savePackage } from "./changes";
import { isInside } from "./locations";
import type { Server } from "./server";

type FileOperation = CreateFile | RenameFile | DeleteFile;
type Part = TextDocumentEdit | FileOperation;

/** How a change ends, from its last file operation on. */
interface Ending {
  packages: vscode.Uri[];
  /** The documents that VS Code has yet to edit, which it does all at once. */
  documents: string[];
  /** The files and folders that it has moved away or deleted. */
  vacated: vscode.Uri[];
}

const parse = (uri: string) => vscode.Uri.parse(uri);
const isOperation = (part: Part): part is FileOperation => !TextDocumentEdit.is(part);
const uriOf = (part: Part) =>
  parse(TextDocumentEdit.is(part) ? part.textDocument.uri : RenameFile.is(part) ? part.oldUri : part.uri);

/** A file's place before an operation and after it. A file that is created or deleted lacks one. */
type Places = [vscode.Uri | undefined, vscode.Uri | undefined];

function placesOf(operation: FileOperation): Places {
  if (RenameFile.is(operation)) return [parse(operation.oldUri), parse(operation.newUri)];
  return CreateFile.is(operation) ? [undefined, parse(operation.uri)] : [parse(operation.uri), undefined];
}

/** Nothing is left by a change of letter case alone. */
function placeLeftBy(places: Places, side: 0 | 1): vscode.Uri | undefined {
  const [from, to] = places;
  return from && to && isInside(from, to) ? undefined : places[side];
}

const keyOf = (places: Places) => places.map((uri) => uri?.toString()).join(" ");

/**
 * Undo goes by a document's URI, so a document whose folder a rename moves would arrive with nothing to undo. This gives
 * it a part in the rename under its new URI: the opening brace of its JSON, written over itself.
 */
function anchorUndo(edit: WorkspaceEdit, start: vscode.Uri): void {
  const move = edit.documentChanges?.filter(RenameFile.is).find(({ oldUri }) => isInside(parse(oldUri), start));
  const below = move ? start.path.slice(parse(move.oldUri).path.length) : "";
  const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === start.toString());
  if (!move || below === "" || !document?.getText().startsWith("{")) return;
  const range = { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } };
  // VS Code drops an edit that changes nothing, unless it is annotated.
  edit.changeAnnotations = { ...edit.changeAnnotations, anchor: { label: "So that Undo works in this file" } };
  edit.documentChanges?.push({
    textDocument: { uri: vscode.Uri.joinPath(parse(move.newUri), below).toString(), version: null },
    edits: [{ range, newText: "{", annotationId: "anchor" }],
  });
}

/** VS Code does not say when a change has ended, so this learns each one from the server's answer, and watches for it. */
export class EditorChanges implements vscode.Disposable {
  /** By the file operation. One operation can be both: a move back is also the undoing of a move. */
  private readonly endings = { done: new Map<string, Ending>(), undone: new Map<string, Ending>() };
  /** Those whose file operation has just been made. */
  private awaited: { done?: Ending; undone?: Ending } = {};

  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidCreateFiles(({ files }) => this.filesChanged(files.map((uri) => [undefined, uri]))),
    vscode.workspace.onDidDeleteFiles(({ files }) => this.filesChanged(files.map((uri) => [uri, undefined]))),
    vscode.workspace.onDidRenameFiles(({ files }) =>
      this.filesChanged(files.map((file) => [file.oldUri, file.newUri])),
    ),
    vscode.workspace.onDidChangeTextDocument((event) => this.textChanged(event)),
  );

  readonly middleware: Middleware = {
    sendRequest: async (type, params, token, next) => {
      const result = await next(type, params, token);
      if (result) this.learnFrom(typeof type === "string" ? type : type.method, params, result);
      return result;
    },
  };

  constructor(private readonly server: Server) {}

  dispose(): void {
    this.listeners.dispose();
  }

  private learnFrom(method: string, params: unknown, result: unknown): void {
    if (method === "textDocument/rename") {
      anchorUndo(result as WorkspaceEdit, parse((params as RenameParams).textDocument.uri));
      this.learn((result as WorkspaceEdit).documentChanges);
    } else if (method === "textDocument/codeAction" || method === "codeAction/resolve") {
      for (const action of [result as CodeAction | CodeAction[]].flat()) this.learn(action.edit?.documentChanges);
    } else if (method === "workspace/willRenameFiles") {
      const moves = (params as RenameFilesParams).files.map(({ oldUri, newUri }) => RenameFile.create(oldUri, newUri));
      this.learn([...((result as WorkspaceEdit).documentChanges ?? []), ...moves]);
    }
  }

  /** `parts` are in the order in which VS Code makes them. It undoes them from the last to the first. */
  private learn(parts: Part[] = []): void {
    const operations = parts.filter(isOperation);
    const [first, last] = [operations[0], operations.at(-1)];
    if (!first || !last) return;
    const packages = [...new Set(parts.flatMap((part) => this.server.packageOf(uriOf(part)) ?? []))];
    const endingWith = (rest: Part[], vacatedSide: 0 | 1) => ({
      packages,
      documents: rest.map((part) => uriOf(part).toString()),
      vacated: operations.flatMap((operation) => placeLeftBy(placesOf(operation), vacatedSide) ?? []),
    });
    const [before, after] = placesOf(first);
    this.endings.done.set(keyOf(placesOf(last)), endingWith(parts.slice(parts.indexOf(last) + 1), 0));
    this.endings.undone.set(keyOf([after, before]), endingWith(parts.slice(0, parts.indexOf(first)), 1));
  }

  private filesChanged(operations: Places[]): void {
    const find = (endings: Map<string, Ending>) => operations.flatMap((places) => endings.get(keyOf(places)) ?? [])[0];
    this.awaited = { done: find(this.endings.done), undone: find(this.endings.undone) };
    const finished = [this.awaited.done, this.awaited.undone].find((ending) => ending?.documents.length === 0);
    if (finished) void this.finish(finished);
  }

  private textChanged({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    const { done, undone } = this.awaited;
    const awaits = (ending?: Ending) => ending?.documents.includes(document.uri.toString());
    if (contentChanges.length === 0 || !(awaits(done) || awaits(undone))) return;
    this.awaited = {};
    const ending = reason === vscode.TextDocumentChangeReason.Undo ? undone : done;
    if (ending && awaits(ending)) void this.finish(ending);
  }

  private async finish({ packages, vacated }: Ending): Promise<void> {
    const unsaved = (await Promise.all(packages.map((folder) => savePackage(this.server, folder, vacated)))).flat();
    if (unsaved.length > 0) void vscode.window.showWarningMessage(halfSaved(unsaved));
  }
}
