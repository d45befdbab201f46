// The grid. SlickGrid draws the rows in sight and keeps the selection; this turns what the user does into gestures.

import {
  type Column as GridColumn,
  SlickCellRangeSelector,
  SlickCellSelectionModel,
  SlickGrid,
  type SlickRange,
} from "slickgrid";
import type { Block, Choice, Column, Gesture, Row, ViewState } from "../../src/table/protocol";
import { cellEditor, type EditedCell } from "./cell-editor";
import { type BarScale, barScaleFor, clipboardText, drawCell, widthFor } from "./cells";
import { idOf, isNumeric, type Rows } from "./rows";

export interface GridActions {
  /** Settles once the rows show the outcome. */
  make(gesture: Gesture): Promise<void>;
  choicesFor(row: string, column: Column): Choice[] | Promise<Choice[]>;
  openList(row: string, column: Column): void;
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

export class Grid {
  readonly slick: SlickGrid<Row>;
  private readonly selection = new SlickCellSelectionModel({
    selectActiveCell: true,
    cellRangeSelector: idleSelector(),
  });
  // What is drawn. It lags behind `rows` while a cell is being edited, since a redraw would end the edit.
  private columns: Column[] = [];
  private shown: Row[] = [];
  private scales: (BarScale | undefined)[] = [];
  /** A column grows to fit the rows that are added, and is otherwise as wide as the user leaves it. */
  private fitted = { rows: 0, widths: [] as number[] };
  private isStale = false;
  private isTypedOver = false;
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
      editCommandHandler: (_row, _column, { serializedValue }) => this.type(String(serializedValue)),
    });
    this.slick.setSelectionModel(this.selection);
    this.selection.onSelectedRangesChanged.subscribe(() => actions.selected());
    this.slick.onSort.subscribe(() => {
      const [sort] = this.slick.getSortColumns();
      actions.sort(sort ? { column: String(sort.columnId), isAscending: sort.sortAsc } : null);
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
    return active && row && column ? { row, column, index: active.cell } : undefined;
  }

  get range(): SlickRange | undefined {
    return this.cursor && this.selection.getSelectedRanges().at(-1);
  }

  get block(): Block {
    const { range } = this;
    return range ? this.blockOf(range) : { rows: [], columns: [] };
  }

  /** Draws the rows as they are now. The cursor stays on its row, or with `fromTop` goes to the first. */
  draw(fromTop = false): void {
    this.isStale = this.isEditing;
    if (this.isStale) return;
    const [{ cursor, range }, active] = [this, this.slick.getActiveCell()];
    const hasNewColumns = JSON.stringify(this.columns) !== JSON.stringify(this.rows.columns);
    [this.columns, this.shown] = [this.rows.columns, this.rows.shown];
    this.scales = this.columns.map((column, i) =>
      isNumeric(column) ? barScaleFor(this.rows.numbersIn(i)) : undefined,
    );
    if (hasNewColumns || this.rows.count > this.fitted.rows) this.fitColumns(hasNewColumns);
    this.slick.invalidate();

    const kept = cursor ? this.shown.findIndex((row) => idOf(row) === idOf(cursor.row)) : -1;
    const row = fromTop ? 0 : kept >= 0 ? kept : Math.min(active?.row ?? 0, this.shown.length - 1);
    const fits = range && range.toRow < this.shown.length && range.toCell < this.columns.length;
    if (this.shown.length === 0) this.slick.resetActiveCell();
    else if (fromTop || hasNewColumns || !fits || kept !== active?.row) this.activate(row, active?.cell ?? 0);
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

  select(range: SlickRange): void {
    this.selection.setSelectedRanges([range]);
  }

  edit(isTypedOver = false): void {
    this.isTypedOver = isTypedOver;
    this.slick.editActiveCell();
  }

  commit(): boolean {
    return this.slick.getEditorLock().commitCurrentEdit();
  }

  /** Whether there was an edit to give up. */
  cancel(): boolean {
    if (!this.isEditing) return false;
    this.slick.getEditorLock().cancelCurrentEdit();
    this.slick.focus();
    return true;
  }

  /** Into every selected cell. */
  type(text: string): void {
    const { block, cursor } = this;
    if (!cursor) return;
    const isOneCell = block.rows.length === 1 && block.columns.length === 1;
    if (isOneCell && cursor.column.type === "id") {
      void this.actions.make({ kind: "rename", row: idOf(cursor.row), id: text });
      return;
    }
    const [key, typed] = [`${idOf(cursor.row)} ${cursor.index}`, { text }];
    if (isOneCell) this.pending.set(key, typed);
    this.draw();
    void this.actions.make({ kind: "type", text, ...block }).then(() => {
      if (this.pending.get(key) === typed) this.pending.delete(key);
      this.draw();
    });
  }

  selectedText(): string {
    const { fromRow = 0, toRow = -1, fromCell = 0, toCell = 0 } = this.range ?? {};
    const cellsOf = ({ cells }: Row) => this.columns.map((column, index) => ({ column, text: cells[index] ?? "" }));
    return clipboardText(this.shown.slice(fromRow, toRow + 1).map((row) => cellsOf(row).slice(fromCell, toCell + 1)));
  }

  paste(text: string): void {
    const { fromRow = 0, fromCell = 0 } = this.range ?? {};
    const rest = this.blockOf({ fromRow, fromCell, toRow: Infinity, toCell: Infinity });
    const { rows, columns } = this.block;
    void this.actions.make({ kind: "paste", text, ...rest, selected: [rows.length, columns.length] });
  }

  private blockOf(range: Pick<SlickRange, "fromRow" | "fromCell" | "toRow" | "toCell">): Block {
    return {
      rows: this.shown.slice(range.fromRow, range.toRow + 1).map(idOf),
      columns: this.columns.slice(range.fromCell, range.toCell + 1).map(({ name }) => name),
    };
  }

  private rowAt(index: number): Row | undefined {
    const row = this.shown[index];
    if (!row || this.pending.size === 0) return row;
    const cells = row.cells.map((text, column) => this.pending.get(`${idOf(row)} ${column}`)?.text ?? text);
    return { ...row, cells: cells as Row["cells"] };
  }

  private activate(row: number, cell: number): void {
    this.slick.setActiveCell(row, Math.min(cell, this.columns.length - 1));
  }

  private mayEdit(): boolean {
    const { cursor } = this;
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
    const widths = this.columns.map((column, index) => widthFor(column, this.rows.textsIn(index)));
    const current = new Map(this.slick.getColumns().map(({ id, width }) => [id, width]));
    const hasGrown = widths.map((width, index) => !areNew && width > (this.fitted.widths[index] ?? 0));
    this.fitted = { rows: this.rows.count, widths };
    if (!areNew && !hasGrown.includes(true)) return;
    this.setColumns(this.columns.map(({ name }, i) => (hasGrown[i] ? undefined : current.get(name)) ?? widths[i]));
  }

  private setColumns(widths: (number | undefined)[]): void {
    const editor = cellEditor(() => this.cellInHand());
    const columns = this.columns.map((column, index): GridColumn<Row> => ({
      id: column.name,
      field: "cells.0",
      name: column.name,
      toolTip: column.description ?? "",
      width: widths[index],
      sortable: true,
      cssClass: `${column.type} ${isNumeric(column) ? "numeric" : ""}`,
      headerCssClass: column.type,
      editor,
      formatter: (_row, _cell, _value, _column, row) => drawCell(row, index, column, this.scales[index]),
    }));
    this.slick.setOptions({ frozenColumn: -1 }, true);
    this.slick.setColumns(columns);
    const isRoomy = columns.length > 1 && (columns[0]?.width ?? 0) < innerWidth / 2;
    if (isRoomy) this.slick.setOptions({ frozenColumn: 0 });
  }
}
