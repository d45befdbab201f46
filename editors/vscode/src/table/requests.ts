import type * as vscode from "vscode";
import { type Position, RequestType, type WorkspaceEdit } from "vscode-languageclient";
import type { Server } from "../server";
import type { CellDetails, Gesture, ImportPreview, Revision, Seen, SheetFormat, Tables, TableUpdate } from "./protocol";

export interface GestureResult {
  edit: WorkspaceEdit;
  /** The row that was added, or has a new id. */
  row?: string;
  /** What refers to the rows that are to be deleted. */
  uses?: string[];
}

/** A sheet's file, and what the server has said of the package's earlier imports. */
export interface SheetFile {
  file: string;
  bytes: string;
  history: string;
}

async function ask<Result>(server: Server, method: string, file: vscode.Uri, params: object) {
  const type = new RequestType<object, Result | null, void>(`opengdd/${method}`);
  return (await server.request(type, { textDocument: { uri: file.toString() }, ...params })) ?? undefined;
}

/** Nothing for a file or folder that is in no package. */
export function askTables(
  server: Server,
  file: vscode.Uri,
  about: { position?: Position; sheet?: string } = {},
): Promise<Tables | undefined> {
  return ask(server, "tables", file, about);
}

/** One table, as the server has it. Each call rejects with the server's reason if that refuses. */
export class ServedTable {
  constructor(
    private readonly server: Server,
    readonly folder: vscode.Uri,
    readonly name: string,
  ) {}

  update(since: Revision | undefined): Promise<TableUpdate> {
    return this.ask("table", { since });
  }

  cell(row: string, column: string): Promise<CellDetails> {
    return this.ask("tableCell", { row, column });
  }

  async filter(filter: string): Promise<string[]> {
    return (await this.ask<{ rows: string[] }>("filterTable", { filter })).rows;
  }

  edit(gesture: Gesture, seen?: Seen): Promise<GestureResult> {
    return this.ask("editTable", { gesture, seen });
  }

  async text(format: SheetFormat, rows: string[] | null): Promise<string> {
    return (await this.ask<{ text: string }>("exportTable", { format, rows })).text;
  }

  async mostSheetBytes(): Promise<number> {
    return (await askTables(this.server, this.folder))?.mostSheetBytes ?? Infinity;
  }

  /** With the reason, if writing it over `old` would lose edits that were never imported. */
  textToReplace(
    old: SheetFile,
    format: SheetFormat,
    rows: string[] | null,
  ): Promise<{ text: string; loss: string | null }> {
    return this.ask("exportTable", { ...old, format, rows });
  }

  import(sheet: SheetFile, prune: boolean): Promise<ImportPreview & { edit: WorkspaceEdit; history: string }> {
    return this.ask("importTable", { ...sheet, prune });
  }

  private async ask<Result>(method: string, params: object): Promise<Result> {
    const answer = await ask<Result>(this.server, method, this.folder, { table: this.name, ...params });
    if (answer === undefined) throw new Error("The package is gone, or the server is not running.");
    return answer;
  }
}
