// The grid. SlickGrid draws the rows in sight and keeps the selection; this turns what the user does into gestures.

import {
  type Column as GridColumn,
  SlickCellRangeSelector,
  SlickCellSelectionModel,
  SlickGrid,
  SlickRange,
} from "slickgrid";
import type { Choice, Column, Row } from "../../src/protocol";
import type { Block, Gesture, Seen, ViewState } from "../../src/table/protocol";
import { seenIn } from "../../src/table/seen";
import { cellEditor, type EditedCell } from "./cell-editor";
import { aboutColumn, type BarScale, barScaleFor, clipboardText, drawCell, truthIn, widthFor } from "./cells";
import { formulaIn, idOf, isNumeric, type Rows } from "./rows";

export interface GridActions {
  /** Settles once the rows show the outcome. */
  make(gesture: Gesture, seen: Seen): Promise<void>;
  refuse(reason: string): void;
  choicesFor(row: string, column: Column): Choice[] | Promise<Choice[]>;
  openList(row: string, column: Column): void;
  openColumn(column: Column | undefined): void;
  sort(sort: ViewState["sort"]): void;
  /** The selection has moved, or what it holds has changed. */
  selected(): void;
}

export interface Cursor {
  row: Row;
  column: Column;
  index: number;
}

/** The selection model must have one, but dragging is in grid-mouse.ts. */
function idleSelector(): SlickCellRangeSelector {
  const selector = new SlickCellRangeSelector();
  selector.onBeforeCellRangeSelected.subscribe(() => false);
  return selector;
}

/** The first and last index of each unbroken run of items that are among `names`. */
function runsOf(items: string[], names: string[]): [number, number][] {
  const wanted = new Set(names);
  const runs: [number, number][] = [];
  items.forEach((item, index) => {
    const last = runs.at(-1);
    if (wanted.has(item) && last?.[1] === index - 1) last[1] = index;
    else if (wanted.has(item)) runs.push([index, index]);
  });
  return runs;
}

export class Grid {
  readonly slick: SlickGrid<Row>;
  private readonly selection = new SlickCellSelectionModel({
    selectActiveCell: true,
    cellRangeSelector: idleSelector(),
  });
  // What is drawn. It lags behind `rows` while a cell is being edited, since a redraw would end the edit.
  private columns: Column[] = [];
  /** With the hidden ones, in the order of a row's cells. */
  private allColumns: Column[] = [];
  private shown: Row[] = [];
  private scales: (BarScale | undefined)[] = [];
  /** A column grows to fit the rows that are added, and is otherwise as wide as the user leaves it. */
  private fitted = { rows: 0, widths: [] as number[] };
  private isStale = false;
  private isTypedOver = false;
  private lastCopy = "";
  /** What has been typed into single cells and is on its way to the files, by row and column. */
  private readonly pending = new Map<string, { text: string }>();

  constructor(
    container: HTMLElement,
    private readonly rows: Rows,
    private readonly actions: GridActions,
  ) {
    const data = { getLength: () => this.shown.length, getItem: (index: number) => this.rowAt(index) };
    this.slick = new SlickGrid<Row>(container, data as never, [], {
      nonce: document.querySelector("link")?.nonce,
      enableHtmlRendering: false,
      enableColumnReorder: false,
      tristateMultiColumnSort: true,
      rowHeight: 24,
      editable: true,
      autoEdit: false,
      autoEditNewRow: false,
      doPaging: false,
      editCommandHandler: (_row, _column, { serializedValue }) => this.accept(String(serializedValue)),
    });
    // Before the selection model hears of it: it would extend one part of a broken selection, and leave the others.
    this.slick.onKeyDown.subscribe((event) => {
      if (event.shiftKey && /^(Arrow|Home|End|Page)/.test(event.key ?? "")) this.select(...this.ranges.slice(-1));
    });
    this.slick.setSelectionModel(this.selection);
    this.selection.onSelectedRangesChanged.subscribe(() => actions.selected());
    this.slick.onSort.subscribe(() => {
      const [sort] = this.slick.getSortColumns();
      actions.sort(sort ? { column: String(sort.columnId), isAscending: sort.sortAsc } : null);
    });
    this.slick.onHeaderContextMenu.subscribe((event, { column }) => {
      event.preventDefault();
      actions.openColumn(this.columns.find(({ name }) => name === column.id));
    });
    this.slick.onBeforeEditCell.subscribe(() => this.mayEdit());
    this.slick.onBeforeCellEditorDestroy.subscribe(() => {
      this.isTypedOver = false;
      setTimeout(() => this.isStale && this.draw());
    });
    new ResizeObserver(() => {
      this.selection.resetPageRowCount();
      this.slick.resizeCanvas();
    }).observe(container);
  }

  get isEditing(): boolean {
    return this.slick.getEditorLock().isActive();
  }

  get cursor(): Cursor | undefined {
    const active = this.slick.getActiveCell();
    const [row, column] = active ? [this.rowAt(active.row), this.columns[active.cell]] : [];
    return active && row && column ? { row, column, index: this.allColumns.indexOf(column) } : undefined;
  }

  /** Several once a row or a column has arrived in the middle of the selection. The cursor is in the last. */
  get ranges(): SlickRange[] {
    return this.cursor ? this.selection.getSelectedRanges() : [];
  }

  get block(): Block {
    return { rows: this.selectedRows().map(idOf), columns: this.selectedColumns().map(({ name }) => name) };
  }

  get isOneCell(): boolean {
    return this.ranges.length === 1 && this.ranges.every((range) => range.isSingleCell());
  }

  get isOnOneId(): boolean {
    return this.isOneCell && this.cursor?.column.type === "id";
  }

  /** Draws the rows as they are now. The selection stays on its records, or with `fromTop` goes to the first. */
  draw(fromTop = false): void {
    this.isStale = this.isEditing;
    if (this.isStale) return;
    const [{ cursor, block }, active] = [this, this.slick.getActiveCell()];
    const { shownColumns, columns } = this.rows;
    const hasNewColumns = JSON.stringify([this.columns, this.allColumns]) !== JSON.stringify([shownColumns, columns]);
    [this.columns, this.allColumns, this.shown] = [shownColumns, columns, this.rows.shown];
    this.scales = columns.map((column, i) => (isNumeric(column) ? barScaleFor(this.rows.numbersIn(i)) : undefined));
    if (hasNewColumns || this.rows.count > this.fitted.rows) this.fitColumns(hasNewColumns);
    this.slick.invalidate();

    const [ids, names] = [this.shown.map(idOf), this.columns.map(({ name }) => name)];
    const [down, across] = [runsOf(ids, block.rows), runsOf(names, block.columns)];
    // If the cursor's record is gone, another of the selection stands in, or else the row in its place.
    const indexOf = (found: number, runs: number[][], old = 0) => (found >= 0 ? found : (runs[0]?.[0] ?? old));
    const row = fromTop ? 0 : indexOf(cursor ? ids.indexOf(idOf(cursor.row)) : -1, down, active?.row);
    const cell = indexOf(cursor ? names.indexOf(cursor.column.name) : -1, across, active?.cell);
    const ranges = down.flatMap(([top, bottom]) =>
      across.map(([left, right]) => new SlickRange(top, left, bottom, right)),
    );
    ranges.sort((a, b) => Number(a.contains(row, cell)) - Number(b.contains(row, cell)));
    const isKept = !fromTop && ranges.length > 0;
    if (ids.length === 0) this.slick.resetActiveCell();
    else if (!isKept || hasNewColumns || row !== active?.row || cell !== active.cell) this.activate(row, cell);
    if (isKept) this.select(...ranges);
    this.actions.selected();
  }

  showSort(sort: ViewState["sort"]): void {
    this.slick.setSortColumns(sort ? [{ columnId: sort.column, sortAsc: sort.isAscending }] : []);
  }

  /** False when the row is not shown. */
  goTo(id: string, column: string | null): boolean {
    const row = this.shown.findIndex((each) => idOf(each) === id);
    const cell = this.columns.findIndex(({ name }) => name === column);
    if (row >= 0) this.activate(row, Math.max(cell, 0));
    return row >= 0;
  }

  namesOf({ row, cell }: { row: number; cell: number }): { row: string; column: string | null } {
    return { row: this.shown[row]?.cells[0] ?? "", column: this.columns[cell]?.name ?? null };
  }

  select(...ranges: SlickRange[]): void {
    this.selection.setSelectedRanges(ranges);
  }

  edit(isTypedOver = false): void {
    this.isTypedOver = isTypedOver;
    this.slick.editActiveCell();
  }

  /** Ends an edit and keeps what was typed. Unlike SlickGrid's own, it leaves the focus where the user has put it. */
  commit(): void {
    const editor = this.slick.getCellEditor();
    if (!editor) return;
    const text = editor.isValueChanged() ? String(editor.serializeValue()) : undefined;
    this.slick.getEditorLock().cancelCurrentEdit();
    if (text !== undefined) this.accept(text);
  }

  /** Whether there was an edit to give up. */
  cancel(): boolean {
    if (!this.isEditing) return false;
    this.slick.getEditorLock().cancelCurrentEdit();
    this.slick.focus();
    return true;
  }

  explainRenaming(): void {
    this.actions.refuse("To give this row another id, press F2 or the Rename button.");
  }

  /** Into every selected cell, or those of some columns. */
  type(text: string, columns = this.selectedColumns()): void {
    const { block, cursor } = this;
    if (!cursor) return;
    if (this.isOnOneId) {
      this.explainRenaming();
      return;
    }
    const [key, typed] = [`${idOf(cursor.row)} ${cursor.column.name}`, { text }];
    const made = this.make({ kind: "type", text, rows: block.rows, columns: columns.map(({ name }) => name) });
    if (this.isOneCell) this.pending.set(key, typed);
    this.draw();
    void made.then(() => {
      if (this.pending.get(key) === typed) this.pending.delete(key);
      this.draw();
    });
  }

  /** Gives the selected checkboxes the opposite of the cursor's. */
  toggle(): void {
    const { cursor } = this;
    const checkboxes = this.selectedColumns().filter(({ type }) => type === "boolean");
    if (cursor) this.type(String(!truthIn(cursor.column, cursor.row.cells[cursor.index] ?? "")), checkboxes);
  }

  /** The selection, for the clipboard. */
  copy(): string {
    const columns = this.selectedColumns();
    const cellsOf = ({ cells }: Row) =>
      columns.map((column) => ({ column, text: cells[this.allColumns.indexOf(column)] ?? "" }));
    this.lastCopy = clipboardText(this.selectedRows().map(cellsOf));
    return this.lastCopy;
  }

  paste(text: string): void {
    const { rows, columns } = this.block;
    const onwards = (selected: string[], all: string[]) => [
      ...selected,
      ...all.slice(all.indexOf(selected.at(-1) ?? "") + 1),
    ];
    const names = this.columns.map(({ name }) => name);
    const room = { rows: onwards(rows, this.shown.map(idOf)), columns: onwards(columns, names) };
    const isOwnCopy = text.replaceAll("\r\n", "\n") === this.lastCopy;
    // With ids, a paste reaches rows that the filter hides.
    void this.make(
      { kind: "paste", text, ...room, isOwnCopy, addFields: true, selected: [rows.length, columns.length] },
      this.rows.values(),
    );
  }

  /** Every gesture goes with the rows as they are drawn, so that it cannot replace what has changed behind them. */
  make(gesture: Gesture, drawn: Iterable<Row> = this.selectedRows()): Promise<void> {
    return this.actions.make(gesture, seenIn(this.allColumns, drawn));
  }

  /** Takes the text of a finished edit. */
  private accept(text: string): void {
    const { cursor } = this;
    if (cursor && this.isOnOneId) void this.make({ kind: "rename", row: idOf(cursor.row), id: text });
    else this.type(text);
  }

  private selectedRows(): Row[] {
    const { ranges } = this;
    return this.shown.filter((_, index) => ranges.some(({ fromRow, toRow }) => fromRow <= index && index <= toRow));
  }

  private selectedColumns(): Column[] {
    const { ranges } = this;
    return this.columns.filter((_, index) =>
      ranges.some(({ fromCell, toCell }) => fromCell <= index && index <= toCell),
    );
  }

  private rowAt(index: number): Row | undefined {
    const row = this.shown[index];
    if (!row || this.pending.size === 0) return row;
    const cells = this.allColumns.map(({ name }, i) => this.pending.get(`${idOf(row)} ${name}`)?.text ?? row.cells[i]);
    return { ...row, cells: cells as Row["cells"] };
  }

  private activate(row: number, cell: number): void {
    this.slick.setActiveCell(Math.min(row, this.shown.length - 1), Math.min(cell, this.columns.length - 1));
  }

  private mayEdit(): boolean {
    const { cursor } = this;
    const formula = cursor && this.isOneCell ? formulaIn(cursor.row, cursor.column) : undefined;
    if (formula !== undefined) {
      this.actions.refuse(`This cell is computed by the formula ${formula}. Change that, or a number that it reads.`);
      return false;
    }
    if (cursor?.column.type !== "list" || this.isTypedOver) return true;
    setTimeout(() => this.actions.openList(idOf(cursor.row), cursor.column));
    return false;
  }

  private cellInHand(): EditedCell {
    const { cursor, isTypedOver } = this;
    if (!cursor) throw new Error("No cell is being edited.");
    const { row, column, index } = cursor;
    return { column, text: row.cells[index] ?? "", isTypedOver, choices: this.actions.choicesFor(idOf(row), column) };
  }

  private fitColumns(areNew: boolean): void {
    const widths = this.columns.map((column) => widthFor(column, this.rows.textsIn(this.allColumns.indexOf(column))));
    const current = new Map(this.slick.getColumns().map(({ id, width }) => [id, width]));
    const hasGrown = widths.map((width, index) => !areNew && width > (this.fitted.widths[index] ?? 0));
    this.fitted = { rows: this.rows.count, widths };
    if (!areNew && !hasGrown.includes(true)) return;
    this.setColumns(this.columns.map(({ name }, i) => (hasGrown[i] ? undefined : current.get(name)) ?? widths[i]));
  }

  private setColumns(widths: (number | undefined)[]): void {
    const editor = cellEditor(() => this.cellInHand());
    const drawerOf =
      (column: Column, index = this.allColumns.indexOf(column)): GridColumn<Row>["formatter"] =>
      (_row, _cell, _value, _column, row) =>
        drawCell(row, index, column, this.rows.findingsIn(row, index), this.scales[index]);
    const columns = this.columns.map((column, index): GridColumn<Row> => ({
      id: column.name,
      field: "cells.0",
      name: column.name,
      toolTip: aboutColumn(column),
      width: widths[index],
      sortable: true,
      cssClass: `${column.type} ${isNumeric(column) ? "numeric" : ""}`,
      headerCssClass: column.formula === undefined ? "" : "computed",
      editor,
      formatter: drawerOf(column),
    }));
    this.slick.setOptions({ frozenColumn: -1 }, true);
    this.slick.setColumns(columns);
    const isRoomy = columns.length > 1 && (columns[0]?.width ?? 0) < innerWidth / 2;
    if (isRoomy) this.slick.setOptions({ frozenColumn: 0 });
  }
}
