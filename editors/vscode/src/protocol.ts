// Generated from server/lsp/requests.hpp and table_requests.hpp by `UPDATE_DOCS=1 build/unit-tests`. Do not edit.

import { NotificationType, type Position, RequestType, type WorkspaceEdit } from "vscode-languageclient";

export interface PackageStatus {
  /** The package's folder. */
  uri: string;
  /** Null once the folder is no longer a package. */
  verdict: "PASS" | "PASS WITH WARNINGS" | "FAIL" | null;
  errors: number;
  warnings: number;
}

export interface Resource {
  uri: string;
}

export interface Drafts {
  /** All that hold unsaved changes. */
  uris: string[];
}

export interface DocumentParams {
  textDocument: { uri: string };
}

export interface RenderedPage {
  html: string;
  /** What its sender should know, as sentences. */
  notes: string[];
}

export interface TablesParams {
  textDocument: { uri: string };
  position?: Position;
  sheet?: string;
}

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

export interface RowsParams {
  textDocument: { uri: string };
  table: string;
  since?: [number, string];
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
  column: number;
  message: string;
  severity: "error" | "warning" | "advice";
}

export interface CellResult {
  column: number;
  text: string;
}

export interface Row {
  /** The text of each column. The first is the row's id. */
  cells: [string, ...string[]];
  findings?: Finding[];
  /** What an open number's pin or formula gives. Its cell has the guess. */
  results?: CellResult[];
}

export interface TableUpdate {
  /** To hand back as `since`. */
  revision: [number, string];
  /** Without them, this is only what has changed. */
  columns?: Column[];
  rows: Row[];
  removed?: string[];
}

export interface FilterParams {
  textDocument: { uri: string };
  table: string;
  filter: string;
}

export interface RowIds {
  rows: string[];
}

export interface CellParams {
  textDocument: { uri: string };
  table: string;
  row: string;
  column: string;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Location {
  uri: string;
  range: Range;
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
  /** Those that the cell's links may lead to, by collection. */
  records: Record<string, Choice[]>;
}

export interface ListEntry {
  /** The index of the old entry that this one continues. */
  was: number | null;
  cells: string[];
}

export interface GestureParams {
  textDocument: { uri: string };
  table: string;
  gesture: {
    kind: "type";
    rows: string[];
    columns: string[];
    text: string;
  } | {
    kind: "paste";
    rows: string[];
    columns: string[];
    text: string;
    /** Its height and width. The block runs on to the table's end. */
    selected: [number, number];
  } | {
    kind: "list";
    row: string;
    column: string;
    entries: ListEntry[];
  } | {
    kind: "add";
    id: string;
  } | {
    kind: "rename";
    id: string;
    row: string;
  } | {
    kind: "duplicate";
    rows: string[];
  } | {
    kind: "delete";
    rows: string[];
  };
  /** The text that the view showed, by row and column. */
  seen?: Record<string, Record<string, string>>;
}

export interface GestureResult {
  edit: WorkspaceEdit;
  /** The row that was added, or has a new id. */
  row?: string;
  /** What refers to the rows that are to be deleted. */
  uses?: string[];
}

export interface TableExportParams {
  textDocument: { uri: string };
  table: string;
  /** One character for each byte. */
  bytes?: string;
  file?: string;
  history?: string;
  prune?: boolean;
  format: "text" | "csv" | "tsv";
  rows?: string[];
}

export interface ExportedTable {
  text: string;
  /** Why writing over the file would lose edits that were never imported. */
  loss: string | null;
}

export interface SheetParams {
  textDocument: { uri: string };
  table: string;
  /** One character for each byte. */
  bytes?: string;
  file?: string;
  history?: string;
  prune?: boolean;
}

export interface ImportedCell {
  column: string;
  old: string;
  new: string;
}

export interface ImportedRow {
  id: string;
  cells: ImportedCell[];
  fate: "added" | "changed" | "deleted";
}

export interface Import {
  edit: WorkspaceEdit;
  rows: ImportedRow[];
  unchanged: number;
  /** For a new collection: each field's name and shape. */
  newFields: [string, string][];
  /** Other records, whose mirrored links follow. */
  mirroredPaths: string[];
  notes: string[];
  newErrors: string[];
  history: string;
}

export const statusNotification = new NotificationType<PackageStatus>("opengdd/status");
export const dataChangedNotification = new NotificationType<Resource>("opengdd/dataChanged");
export const draftsNotification = new NotificationType<Drafts>("opengdd/drafts");
export const packagesRequest = new RequestType<object, string[], void>("opengdd/packages");
export const citationsRequest = new RequestType<DocumentParams, Record<string, string> | null, void>("opengdd/citations");
export const pageRequest = new RequestType<DocumentParams, RenderedPage | null, void>("opengdd/page");
export const tablesRequest = new RequestType<TablesParams, Tables | null, void>("opengdd/tables");
export const tableRequest = new RequestType<RowsParams, TableUpdate | null, void>("opengdd/table");
export const filterTableRequest = new RequestType<FilterParams, RowIds | null, void>("opengdd/filterTable");
export const tableCellRequest = new RequestType<CellParams, CellDetails | null, void>("opengdd/tableCell");
export const editTableRequest = new RequestType<GestureParams, GestureResult | null, void>("opengdd/editTable");
export const exportTableRequest = new RequestType<TableExportParams, ExportedTable | null, void>("opengdd/exportTable");
export const importTableRequest = new RequestType<SheetParams, Import | null, void>("opengdd/importTable");
