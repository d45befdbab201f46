// The messages between the extension and the Table view.

import type { CellDetails, FormulaHelp, GestureParams, Import, TableUpdate } from "../protocol";
import type { EditingCommand } from "../view-protocol";

export type Revision = TableUpdate["revision"];
export type Gesture = GestureParams["gesture"];
export type Seen = NonNullable<GestureParams["seen"]>;
export type Block = Record<"rows" | "columns", string[]>;
export type ImportPreview = Omit<Import, "edit" | "history">;
export type ImportChoices = Record<"prune" | "addFields", boolean>;
/** Without `rows`, all of them. Only a workbook can have `allTables`. */
export interface ExportChoices {
  format: "csv" | "tsv" | "xlsx";
  rows?: string[];
  allTables: boolean;
}

/** What the view can ask of the extension, and the answers. A refusal comes back as its reason. */
export interface Calls {
  gesture(gesture: Gesture, seen: Seen): null;
  /** The ids of the rows that the filter keeps. */
  filter(filter: string): string[];
  addRow(): null;
  startCollection(): null;
  choosePreset(): null;
  /** For a formula about each record, from its text before and after the cursor. */
  formulaHelp(lead: string, tail: string): FormulaHelp;
  /** The ids of the package's collections. */
  collections(): string[];
  /** Remembers which columns are hidden, also once the view is closed. */
  hide(columns: string[]): null;
  cell(row: string, column: string): CellDetails;
  showInFile(row: string, column: string): null;
  fix(row: string, column: string): null;
  previewExport(choices: ExportChoices): string;
  saveExport(choices: ExportChoices): null;
  chooseSheet(): null;
  previewImport(choices: ImportChoices): ImportPreview;
  /** Refused when it would no longer do what the last preview showed. */
  import(choices: ImportChoices): null;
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
  | { type: "import"; sheet: string; into: string; package: string };

export type ExtensionMessage =
  | Errand
  | { type: "table"; folder: string; table: string; hidden: string[] }
  | { type: "update"; update: TableUpdate }
  /** The chosen answers, as in `difficulty=hard`. Null where no question sets a number. */
  | { type: "preset"; answers: string[] | null }
  /** Why there is no table to show. */
  | { type: "problem"; problem: string }
  | { type: "answer"; id: number; result?: unknown; refusal?: string };
