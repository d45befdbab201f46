// Generated from server/lsp/requests.hpp and table_requests.hpp by `UPDATE_DOCS=1 build/unit-tests`. Do not edit.

import { NotificationType, type Position, RequestType, type WorkspaceEdit } from "vscode-languageclient";

export interface ChoiceParams {
  textDocument: { uri: string };
  /** They replace all that were chosen. */
  answers?: Record<string, string>;
}

export interface Option {
  id: string;
  label: string;
}

export interface Question {
  id: string;
  prompt: string;
  /** None when the answer is a number. */
  options: Option[];
  default: string | number;
}

export interface Choices {
  /** Those that can set a number. */
  questions: Question[];
  /** Those that are chosen. */
  answers: Record<string, string>;
}

export interface PackageStatus {
  /** The package's folder. */
  uri: string;
  /** Null once the folder is no longer a package. */
  verdict: "PASS" | "PASS WITH WARNINGS" | "FAIL" | null;
  errors: number;
  warnings: number;
  /** Those that are chosen, by question. */
  answers?: Record<string, string>;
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

export interface ShownFormula {
  /** From 0. */
  lastLine: number;
  /** That line, without its indentation. */
  lastText: string;
  result: string;
  /** A `table` or a `plot`, as HTML. */
  chart: string;
}

export interface FormulaParams {
  textDocument: { uri: string };
  /** The text before the cursor. */
  lead: string;
  /** The text after it. */
  tail?: string;
  /** For a formula about each record. */
  collection?: string;
}

export interface FormulaCompletion {
  text: string;
  detail: string;
  help: string;
}

export interface FormulaHelp {
  /** As sentences. */
  faults: string[];
  /** The best first. */
  completions: FormulaCompletion[];
  /** What stays before a completion. */
  lead: string;
  /** What stays after it. */
  tail: string;
}

export interface RenderedPage {
  html: string;
  /** What its sender should know, as sentences. */
  notes: string[];
}

export interface BalanceParams {
  textDocument: { uri: string };
  /** A question that is left out takes its default. */
  answers?: Record<string, string>;
  /** Numbers to reason with in place of the written. */
  trial?: Record<string, number>;
  /** In pixels. Only with it are the plots drawn. */
  plotWidth?: number;
}

export interface BalanceRule {
  name: string;
  line: string;
  state: "holds" | "fails" | "waits" | "invalid";
  outlook: "always-holds" | "breakable" | "undecided" | null;
  summary: string;
  /** The presets that break it, as in `difficulty=hard`. None in a trial. */
  falseUnder?: string[];
  witness: Record<string, number> | null;
}

export interface SetBy {
  question: string;
  option: string | null;
  isTyped: boolean;
}

export interface Scale {
  low: number;
  high: number;
  step: number;
}

export interface Stretch {
  /** A null end has no bound. */
  low: number | null;
  high: number | null;
  lowRule: string | null;
  highRule: string | null;
}

export interface BalanceNumber {
  /** A key, or the address of an open record field. */
  key: string;
  kind: "ranged" | "open";
  /** The number in force. */
  value: number | null;
  written: number | null;
  default: number | null;
  /** The answer that it comes from, which is then what a slider edits. */
  setBy: SetBy | null;
  isWhole: boolean;
  /** The rule that is its formula. */
  follows: string | null;
  range: [number, number] | null;
  scale: Scale;
  safe: Stretch[];
  isSafe: boolean | null;
  rules: string[];
  summary: string;
}

export interface FalseCheck {
  record: string;
  name: string;
  summary: string;
}

export interface SkippedCheck {
  collection: string;
  name: string;
  records: string[];
  summary: string;
}

export interface BalanceFigure {
  name: string;
  /** Its formula. */
  line: string;
  file: string;
  /** From 1. */
  lineNumber: number;
  /** Its value for people, or why it has none. */
  text: string;
  number: number | null;
}

export interface BalanceCheck {
  name: string;
  line: string;
  file: string;
  lineNumber: number;
  state: "holds" | "fails" | "waits" | "invalid";
  /** Null in a trial. */
  outlook: "always-holds" | "breakable" | "undecided" | null;
  summary: string;
  /** The presets that break it, as in `difficulty=hard`. None in a trial. */
  falseUnder: string[];
  collection: string | null;
}

export interface PresetValue {
  text: string;
  number: number | null;
}

export interface BalancePreset {
  question: string;
  option: string;
  label: string;
  isChosen: boolean;
  /** One for each figure. */
  figures: PresetValue[];
  /** The rules, checks and results of formulas that fail. */
  failing: string[];
}

export interface BalancePlot {
  line: string;
  svg: string;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface TextEdit {
  range: Range;
  newText: string;
  annotationId?: string;
}

export interface BalanceResult {
  /** Why there is no picture. */
  problem: string | null;
  /** Those that can set a number. */
  questions: Question[];
  rules: BalanceRule[];
  numbers: BalanceNumber[];
  /** For each record that fails one. */
  falseChecks: FalseCheck[];
  skippedChecks: SkippedCheck[];
  figures: BalanceFigure[];
  checks: BalanceCheck[];
  /** The build with each option in turn, and the other answers as they are. */
  presets: BalancePreset[];
  /** The stored and open results that are stale or cannot be used, each with its address as `record`. */
  wrongResults: FalseCheck[];
  /** The results that another preset cannot use, so that its build cannot be exported. */
  wrongUnderPresets: FalseCheck[];
  /** The package's tuning.json. */
  uri: string;
  plots?: BalancePlot[];
  /** The numbers that move along with the trial's. */
  followers?: Record<string, number>;
  /** Of followers that the trial pushes out of their ranges. */
  warnings?: string[];
  /** Writes the trial's numbers and their followers. */
  edit?: WorkspaceEdit;
  /** The part of that edit that is for tuning.json. */
  edits: TextEdit[];
  /** All the answers, if the trial changes one that was typed. */
  answers?: Record<string, string>;
}

export interface SolveParams {
  textDocument: { uri: string };
  /** A question that is left out takes its default. */
  answers?: Record<string, string>;
  locks?: string[];
}

export interface Solution {
  status: "holds" | "solved" | "conflict" | "undecided";
  summary: string;
  changes?: Record<string, number>;
  /** For open numbers that have no guess, and are left so. */
  guesses?: Record<string, number>;
  conflict?: string[];
  isMinimal?: boolean;
  cannotKeep?: string[];
  locks?: string[];
  counts?: string[];
  /** What other presets still break, each with those presets, as in `difficulty=hard`. */
  falseUnder?: Record<string, string[]>;
  edit: WorkspaceEdit;
}

export interface EvalParams {
  textDocument: { uri: string };
  /** A question that is left out takes its default. */
  answers?: Record<string, string>;
  /** An expression, or a `table` or `plot` line. */
  text: string;
  /** Numbers to suppose, by address. */
  set?: Record<string, number>;
  sensitivity?: boolean;
  /** The key whose number should make the comparison true. */
  seek?: string;
}

export interface Sensitivity {
  name: string;
  /** The share by which the result moves when this key rises by a tenth. */
  change: number;
}

export interface EvalFault {
  message: string;
  /** The line that was asked, and under it a line that marks the place. */
  marked: string;
}

export interface EvalResult {
  /** A number, a truth, a text or a record's id. Null for all else. */
  value: number | boolean | string | null;
  /** Of a roll, with their chances, least first. */
  outcomes?: [number | boolean | string, number][];
  /** Of a list. */
  items?: (number | boolean | string)[];
  /** Of a view. */
  rows?: (number | boolean | string | null)[];
  columns?: (number | boolean | string | null)[];
  /** A list for each row. */
  cells?: (number | boolean | string | null)[][];
  /** The greatest first. */
  sensitivity?: Sensitivity[];
  /** What to bear in mind, as sentences. */
  notes?: string[];
  /** Why there is no result, or none in some cell. */
  fault?: EvalFault;
  /** As the command prints it. */
  text: string;
  /** Of a plot or a roll. */
  svg?: string;
  /** Of a view or a roll. */
  html?: string;
}

export interface ExportParams {
  textDocument: { uri: string };
  /** The file to write, whose ending gives the language. */
  target?: string;
  answers?: Record<string, string>;
  numbers?: Record<string, string>;
}

export interface UnguessedNumber {
  key: string;
  /** In words. */
  range: string | null;
}

export interface ExportResult {
  /** The package's folder. */
  package: string;
  questions: Question[];
  /** The open numbers that no build can do without. */
  unguessed: UnguessedNumber[];
  /** Otherwise those two lists may be incomplete. */
  isReadable: boolean;
  /** Why the target must never be written. */
  refusal: string | null;
  /** Why there is no text for now. */
  problems: string[];
  text: string | null;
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
  isRequired?: boolean;
  isPercent?: boolean;
  formula?: string;
  /** For a list. */
  fields?: Column[];
  /** For a computed column that gives no numbers. */
  isText?: boolean;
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
  /** What a pin, a formula or a default answer puts in a cell's place. */
  results?: CellResult[];
  /** Why a formula has no result in a cell. */
  blanks?: CellResult[];
  /** For a key: the figure that fills its value. */
  formula?: string;
}

export interface RecordCheck {
  name: string;
  formula: string;
}

export interface TableUpdate {
  /** To hand back as `since`. */
  revision: [number, string];
  /** Without them, this is only what has changed. */
  columns?: Column[];
  rows: Row[];
  removed?: string[];
  /** They come with the columns. */
  checks?: RecordCheck[];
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
    /** Whether it was copied from this table. */
    isOwnCopy?: boolean;
    /** Whether a new header makes a field. */
    addFields?: boolean;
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
  } | {
    kind: "column";
    name: string;
    type: "id" | "number" | "integer" | "text" | "boolean" | "link" | "list" | "grid" | "any" | "computed";
    description?: string;
    options?: string[];
    /** For a link. */
    to?: string;
    isMany?: boolean;
    isRequired?: boolean;
    isPercent?: boolean;
    formula?: string;
    /** The one to change. Without it, one is added. */
    column?: string;
    /** What to type into its empty cells. */
    fill?: string;
  } | {
    kind: "deleteColumn";
    column: string;
  } | {
    kind: "check";
    name: string;
    formula: string;
    /** The one to change. Without it, one is added. */
    check?: string;
  } | {
    kind: "deleteCheck";
    check: string;
  };
  /** The text that the view showed, by row and column. */
  seen?: Record<string, Record<string, string>>;
}

export interface GestureResult {
  edit: WorkspaceEdit;
  /** The row that was added, or has a new id. */
  row?: string;
  /** The column that was added or changed. */
  column?: string;
  /** What refers to the rows or the column that are to be deleted. */
  uses: string[];
  /** The name and shape of each field that a paste adds. */
  newFields?: [string, string][];
}

export interface TableParams {
  textDocument: { uri: string };
  table: string;
}

export interface NewCollection {
  /** The id that its name gives. */
  table: string;
  edit: WorkspaceEdit;
}

export interface TableExportParams {
  textDocument: { uri: string };
  table: string;
  /** One character for each byte. */
  bytes?: string;
  /** In place of `bytes`. */
  base64?: string;
  file?: string;
  history?: string;
  prune?: boolean;
  addFields?: boolean;
  format: "text" | "csv" | "tsv" | "xlsx";
  rows?: string[];
}

export interface ExportedTable {
  /** A workbook is in base64. */
  text: string;
  /** Why writing over the file would lose edits that were never imported. */
  loss: string | null;
}

export interface SheetParams {
  textDocument: { uri: string };
  table: string;
  /** One character for each byte. */
  bytes?: string;
  /** In place of `bytes`. */
  base64?: string;
  file?: string;
  history?: string;
  prune?: boolean;
  addFields?: boolean;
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
  /** The headers that `addFields` makes fields of. */
  newColumns: string[];
  /** Each added field's name and shape. */
  newFields: [string, string][];
  /** Other records, whose mirrored links follow. */
  mirroredPaths: string[];
  notes: string[];
  newErrors: string[];
  history: string;
}

export const answersRequest = new RequestType<ChoiceParams, Choices | null, void>("opengdd/answers");
export const statusNotification = new NotificationType<PackageStatus>("opengdd/status");
export const dataChangedNotification = new NotificationType<Resource>("opengdd/dataChanged");
export const draftsNotification = new NotificationType<Drafts>("opengdd/drafts");
export const packagesRequest = new RequestType<object, string[], void>("opengdd/packages");
export const citationsRequest = new RequestType<DocumentParams, Record<string, string> | null, void>("opengdd/citations");
export const formulasRequest = new RequestType<DocumentParams, ShownFormula[] | null, void>("opengdd/formulas");
export const formulaHelpRequest = new RequestType<FormulaParams, FormulaHelp | null, void>("opengdd/formulaHelp");
export const pageRequest = new RequestType<DocumentParams, RenderedPage | null, void>("opengdd/page");
export const balanceRequest = new RequestType<BalanceParams, BalanceResult | null, void>("opengdd/balance");
export const solveRequest = new RequestType<SolveParams, Solution | null, void>("opengdd/solve");
export const evalRequest = new RequestType<EvalParams, EvalResult | null, void>("opengdd/eval");
export const exportRequest = new RequestType<ExportParams, ExportResult | null, void>("opengdd/export");
export const tablesRequest = new RequestType<TablesParams, Tables | null, void>("opengdd/tables");
export const tableRequest = new RequestType<RowsParams, TableUpdate | null, void>("opengdd/table");
export const filterTableRequest = new RequestType<FilterParams, RowIds | null, void>("opengdd/filterTable");
export const tableCellRequest = new RequestType<CellParams, CellDetails | null, void>("opengdd/tableCell");
export const editTableRequest = new RequestType<GestureParams, GestureResult | null, void>("opengdd/editTable");
export const startCollectionRequest = new RequestType<TableParams, NewCollection | null, void>("opengdd/startCollection");
export const exportTableRequest = new RequestType<TableExportParams, ExportedTable | null, void>("opengdd/exportTable");
export const importTableRequest = new RequestType<SheetParams, Import | null, void>("opengdd/importTable");
