// The rows that the server has sent, and which of them are shown, in what order.

import type { Column, Finding, RecordCheck, Row, TableUpdate } from "../../src/protocol";
import type { ViewState } from "../../src/table/protocol";

const collator = new Intl.Collator(undefined, { numeric: true });
/** The server's order of ids, whatever the user's language. */
const idCollator = new Intl.Collator("en", { numeric: true });

export function idOf(row: Row): string {
  return row.cells[0];
}

/** What a build gets, where that is not what the cell holds. */
export function resultIn(row: Row, column: number): string | undefined {
  return row.results?.find((each) => each.column === column)?.text;
}

export function textInForce(row: Row, column: number): string {
  return resultIn(row, column) ?? row.cells[column] ?? "";
}

/** The one that fills the cell, which then cannot be typed into. */
export function formulaIn(row: Row, column: Column): string | undefined {
  return column.formula ?? (column.name === "value" ? row.formula : undefined);
}

export function isNumeric({ type, isText = false }: Column): boolean {
  return type === "number" || type === "integer" || (type === "computed" && !isText);
}

/** A percentage gives the number before its sign, which serves to compare it with the others of its column. */
export function numberIn(text = ""): number | undefined {
  const digits = text.replace(/%$/, "");
  return digits.trim() && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

/** The least and the greatest. */
export function extentOf(numbers: number[]): [number, number] {
  return [numbers.reduce((a, b) => Math.min(a, b), Infinity), numbers.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** Numbers come before text. */
function compare(a: string, b: string): number {
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x !== undefined && y !== undefined) return x - y;
  return x === y ? collator.compare(a, b) : x === undefined ? 1 : -1;
}

export class Rows {
  columns: Column[] = [];
  checks: RecordCheck[] = [];
  /** The names of the columns that the user has hidden. */
  hidden = new Set<string>();
  shown: Row[] = [];
  /** In the table's own order. */
  private all = new Map<string, Row>();
  /** The ids that the server's filter kept. Missing without a filter. */
  private kept: ReadonlySet<string> | undefined;
  private sort: ViewState["sort"];

  get count(): number {
    return this.all.size;
  }

  get shownColumns(): Column[] {
    return this.columns.filter(({ name }, index) => index === 0 || !this.hidden.has(name));
  }

  /** Those on a hidden column show on the id. */
  findingsIn(row: Row, index: number): Finding[] {
    const shownAt = (column: number) => (this.hidden.has(this.columns[column]?.name ?? "") ? 0 : column);
    return row.findings?.filter(({ column }) => shownAt(column) === index) ?? [];
  }

  find(id: string): Row | undefined {
    return this.all.get(id);
  }

  values(): Iterable<Row> {
    return this.all.values();
  }

  /** Of all rows, shown or not. */
  textsIn(column: number): string[] {
    return Array.from(this.all.values(), (row) => textInForce(row, column));
  }

  numbersIn(column: number): number[] {
    return [...this.all.values()].flatMap((row) => numberIn(textInForce(row, column)) ?? []);
  }

  arrange(sort: ViewState["sort"], kept: ReadonlySet<string> | undefined): void {
    [this.sort, this.kept] = [sort, kept];
    this.shown = [...this.all.values()].filter((row) => kept?.has(idOf(row)) ?? true);
    const index = this.columns.findIndex(({ name }) => name === sort?.column);
    if (index < 0) return;
    this.shown.sort((first, second) => {
      const [a = "", b = ""] = [first, second].map((row) => textInForce(row, index));
      // Empty cells come last either way.
      return a === "" || b === "" ? Number(a === "") - Number(b === "") : compare(a, b) * (sort?.isAscending ? 1 : -1);
    });
  }

  /** As in a spreadsheet, an edited row keeps its place and stays in sight until the next sort or filter. */
  update({ columns, rows, removed = [], checks = [] }: TableUpdate): void {
    const isFirst = this.all.size === 0;
    const added = rows.filter((row) => !this.all.has(idOf(row)));
    if (columns) [this.columns, this.checks, this.all] = [columns, checks, new Map<string, Row>()];
    for (const id of removed) this.all.delete(id);
    for (const row of rows) this.all.set(idOf(row), row);
    if (!columns && added.length > 0) this.all = new Map([...this.all].sort(([a], [b]) => idCollator.compare(a, b)));

    if (isFirst || (!this.kept && !this.sort)) {
      this.arrange(this.sort, this.kept);
      return;
    }
    // A renamed row is one that has gone and one that has come.
    this.shown = [...this.shown.flatMap((row) => this.all.get(idOf(row)) ?? added.shift() ?? []), ...added];
  }
}
