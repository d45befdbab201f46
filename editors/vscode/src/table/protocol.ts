// The server's table requests (see docs/table-requests.md), and the messages between the extension and the Table view.

import type { Location } from "vscode-languageclient";
import type { EditingCommand } from "../view-protocol";

export interface Spot {
  table: string;
  row: string | null;
  column: string | null;
}

export interface Tables {
  /** The package's folder. */
  uri: string;
  tables: string[];
  /** Where the file or the name at the position shows, or where the sheet would go. */
  at: Spot | null;
  mostSheetBytes: number;
}

export interface Column {
  name: string;
  type: "id" | "number" | "integer" | "text" | "boolean" | "link" | "list" | "grid" | "any" | "computed";
  description?: string;
  options?: string[];
  /** For a link. */
  to?: string;
  isMany?: boolean;
  /** For a list. */
  fields?: Column[];
}

export interface Finding {
  /** An index into the columns. */
  column: number;
  severity: "error" | "warning" | "advice";
  message: string;
}

export interface Row {
  /** The text of each column. The first is the row's id. */
  cells: [string, ...string[]];
  findings?: Finding[];
  /** What the pin or formula of an open number gives. Its cell has only the guess. */
  results?: { column: number; text: string }[];
}

/** It means nothing to a client, which hands it back. */
export type Revision = [number, string];

/** With `columns` it is the whole table, and without them what has changed since the revision that was named. */
export interface TableUpdate {
  revision: Revision;
  columns?: Column[];
  rows: Row[];
  removed?: string[];
}

export interface Choice {
  id: string;
  name?: string;
}

export interface CellDetails {
  text: string;
  location: Location | null;
  /** For a list: the text of each field of each entry. */
  entries: string[][];
  /** The records that the cell's links may lead to, by collection. */
  records: Record<string, Choice[]>;
}

export interface Block {
  rows: string[];
  columns: string[];
}

export interface ListEntry {
  /** The index of the old entry that this one continues. */
  was: number | null;
  cells: string[];
}

export type Gesture =
  | ({ kind: "type"; text: string } & Block)
  /** The block runs from the selection's corner to the table's end. */
  | ({ kind: "paste"; text: string; selected: [rows: number, columns: number] } & Block)
  | { kind: "list"; row: string; column: string; entries: ListEntry[] }
  | { kind: "add"; id: string }
  | { kind: "rename"; row: string; id: string }
  | { kind: "duplicate" | "delete"; rows: string[] };

/** The text that the view showed in each cell, by the row's id and the column's name. */
export type Seen = Record<string, Record<string, string>>;

export type SheetFormat = "csv" | "tsv";

export interface ImportPreview {
  rows: { id: string; fate: "added" | "changed" | "deleted"; cells: Record<"column" | "old" | "new", string>[] }[];
  unchanged: number;
  /** For a new collection. */
  newFields: [name: string, shape: string][];
  /** Other records, whose mirrored links follow. */
  mirroredPaths: string[];
  notes: string[];
  newErrors: string[];
}

/** What the view can ask of the extension, and the answers. A refusal comes back as its reason. */
export interface Calls {
  gesture(gesture: Gesture, seen: Seen): null;
  /** The ids of the rows that the filter keeps. */
  filter(filter: string): string[];
  addRow(): null;
  cell(row: string, column: string): CellDetails;
  showInFile(row: string, column: string): null;
  fix(row: string, column: string): null;
  /** Without `rows`, all of them. */
  previewExport(format: SheetFormat, rows: string[] | null): string;
  saveExport(format: SheetFormat, rows: string[] | null): null;
  chooseSheet(): null;
  previewImport(prune: boolean): ImportPreview;
  /** Refused when it would no longer do what the last preview showed. */
  import(prune: boolean): null;
}

/** What VS Code keeps for a view across a reload. */
export interface ViewState {
  folder?: string;
  table?: string;
  filter?: string;
  sort?: { column: string; isAscending: boolean } | null;
}

export type ViewMessage =
  { type: "ready" | EditingCommand } | { type: "call"; id: number; name: keyof Calls; parameters: unknown[] };

/** What a command asks of a view that it has opened. */
export type Errand =
  | { type: "select"; row: string | null; column: string | null }
  | { type: "export" }
  | { type: "import"; sheet: string; package: string };

export type ExtensionMessage =
  | Errand
  | { type: "table"; folder: string; table: string }
  | { type: "update"; update: TableUpdate }
  /** Why there is no table to show. */
  | { type: "problem"; problem: string }
  | { type: "answer"; id: number; result?: unknown; refusal?: string };
