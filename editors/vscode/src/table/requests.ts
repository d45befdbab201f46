import type * as vscode from "vscode";
import type { RequestType } from "vscode-languageclient";
import * as wire from "../protocol";
import type { Server } from "../server";
import type { Gesture, ImportChoices, Revision, Seen } from "./protocol";

/** A sheet's file, and what the server has said of the package's earlier imports. */
export type SheetFile = Record<"file" | "bytes" | "history", string>;

/** Nothing for a file or folder that is in no package. */
export async function askTables(
  server: Server,
  file: vscode.Uri,
  about: Pick<wire.TablesParams, "position" | "sheet"> = {},
): Promise<wire.Tables | undefined> {
  return (await server.request(wire.tablesRequest, { textDocument: { uri: file.toString() }, ...about })) ?? undefined;
}

/** A collection that is called `tuning` has its address for a name. */
function collectionOf(table: string): string {
  return table.replace(/^collections\./, "");
}

/** One table, as the server has it. Each call rejects with the server's reason if that refuses. */
export class ServedTable {
  constructor(
    private readonly server: Server,
    readonly folder: vscode.Uri,
    readonly name: string,
  ) {}

  update(since: Revision | undefined): Promise<wire.TableUpdate> {
    return this.ask(wire.tableRequest, { since });
  }

  cell(row: string, column: string): Promise<wire.CellDetails> {
    return this.ask(wire.tableCellRequest, { row, column });
  }

  async filter(filter: string): Promise<string[]> {
    return (await this.ask(wire.filterTableRequest, { filter })).rows;
  }

  edit(gesture: Gesture, seen?: Seen): Promise<wire.GestureResult> {
    return this.ask(wire.editTableRequest, { gesture, seen });
  }

  /** The id that its name gives, and the edit that makes it. */
  start(): Promise<wire.NewCollection> {
    return this.ask(wire.startCollectionRequest, {});
  }

  async collections(): Promise<string[]> {
    return (await this.names()).slice(1).map(collectionOf);
  }

  formulaHelp(lead: string, tail: string): Promise<wire.FormulaHelp> {
    return this.ask(wire.formulaHelpRequest, { lead, tail, collection: collectionOf(this.name) });
  }

  choices(): Promise<wire.Choices> {
    return this.ask(wire.answersRequest, {});
  }

  /** The package's tables together, to export or import a workbook. */
  withAllOthers(): ServedTable {
    return new ServedTable(this.server, this.folder, "");
  }

  async names(): Promise<string[]> {
    return (await askTables(this.server, this.folder))?.tables ?? [];
  }

  async mostSheetBytes(): Promise<number> {
    return (await askTables(this.server, this.folder))?.mostSheetBytes ?? Infinity;
  }

  /** `old` is the file that it is to replace. */
  export(format: wire.TableExportParams["format"], rows?: string[], old?: SheetFile): Promise<wire.ExportedTable> {
    return this.ask(wire.exportTableRequest, { ...old, format, rows });
  }

  import(sheet: SheetFile, choices: ImportChoices): Promise<wire.Import> {
    return this.ask(wire.importTableRequest, { ...sheet, ...choices });
  }

  private async ask<Params, Result>(
    type: RequestType<Params, Result | null, void>,
    params: Omit<Params, "textDocument" | "table">,
  ): Promise<Result> {
    const table = { textDocument: { uri: this.folder.toString() }, table: this.name };
    const answer = await this.server.request(type, { ...table, ...params } as Params);
    if (answer === null || answer === undefined) throw new Error("The package is gone, or the server is not running.");
    return answer;
  }
}
