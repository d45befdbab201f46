// The Table view's page. It shows the text that the server gives for each cell, and sends back what the user does.

import "slickgrid/dist/styles/css/slick.grid.css";
import "./table/table.css";
import type { Choice, Column } from "../src/protocol";
import type { Errand } from "../src/table/protocol";
import { countOf } from "../src/words";
import { handleEditingKeys } from "./editing-keys";
import { element, sentence } from "./elements";
import { aboutCell } from "./table/cells";
import { openColumnForm, openColumnList } from "./table/column-dialogs";
import { button } from "./table/controls";
import { call, listen, post, savedState, saveState } from "./table/extension";
import { Filter } from "./table/filter";
import { Grid } from "./table/grid";
import { handleGridKeys } from "./table/grid-keys";
import { handleGridMouse } from "./table/grid-mouse";
import { openList } from "./table/list-dialog";
import { Plot } from "./table/plot";
import { idOf, Rows } from "./table/rows";
import { openExport, openImport } from "./table/sheet-dialogs";

const filter = new Filter(arrange);
const count = element("span", "faint");
const container = element("main", "");
const status = Object.assign(element("div", "status"), { role: "status" });
const refusal = Object.assign(element("p", "refusal"), { role: "alert" });
const toolbar = element("header", "controls", filter.box);
const rows = new Rows();
const plot = new Plot(rows, (row, column) => goTo(row, column));
document.body.append(toolbar, filter.reason, container, plot.element, refusal, element("footer", "", status, count));

const grid = new Grid(container, rows, {
  make: (gesture, seen) => report(call("gesture", gesture, seen)),
  refuse: (reason) => refusal.replaceChildren(reason),
  choicesFor,
  openList: (row, column) => void report(openList(row, column)),
  openColumn: (column) =>
    column && column.type !== "id" ? openColumnForm(rows, column) : openColumnList(rows, setShown),
  sort: (sort) => {
    saveState({ sort });
    void filter.apply();
  },
  selected: showSelection,
});

/** A refusal stays in sight until the user tries something else. */
async function report(work: Promise<unknown>): Promise<void> {
  refusal.replaceChildren();
  await work.catch((error: unknown) => refusal.replaceChildren(...sentence((error as Error).message)));
}

function choicesFor(row: string, { name, options = [], to }: Column): Choice[] | Promise<Choice[]> {
  if (to === undefined) return options.map((id) => ({ id }));
  return call("cell", row, name).then(
    ({ records }) => records[to] ?? [],
    () => [],
  );
}

function showSelection(): void {
  const { cursor, block } = grid;
  const findings = cursor ? rows.findingsIn(cursor.row, cursor.index) : [];
  const place = cursor ? `${idOf(cursor.row)} · ${cursor.column.name} ` : "";
  const remarks = findings.map(({ severity, message }) =>
    element("span", `remark ${severity}`, ...sentence(message.replace(/\n\s*/g, " · "))),
  );
  const about = element("span", "faint", ...sentence(cursor ? aboutCell(cursor.row, cursor.index, cursor.column) : ""));
  status.replaceChildren(element("b", "", place), ...(remarks.length > 0 ? remarks : [about]));
  const hidden = rows.columns.length - rows.shownColumns.length;
  count.textContent =
    (rows.shown.length < rows.count ? `${rows.shown.length} of ` : "") +
    countOf(rows.count, "row") +
    (hidden > 0 ? `, ${countOf(hidden, "hidden column")}` : "");
  plot.mark(block.rows);
}

function arrange(): void {
  rows.arrange(savedState().sort, filter.kept);
  grid.draw(true);
  plot.draw();
}

function setShown(column: string, isShown: boolean): void {
  if (isShown) rows.hidden.delete(column);
  else rows.hidden.add(column);
  void call("hide", [...rows.hidden]);
  grid.draw();
}

function goTo(row: string | null, column: string | null): void {
  if (grid.isEditing) return;
  if (column !== null && rows.hidden.has(column)) setShown(column, true);
  const id = row ?? (grid.cursor ? idOf(grid.cursor.row) : "");
  if (!grid.goTo(id, column) && rows.find(id)) {
    filter.clear();
    grid.goTo(id, column);
  }
  grid.slick.focus();
}

function run(errand: Errand): void {
  const { table = "" } = savedState();
  if (errand.type === "select") goTo(errand.row, errand.column);
  else if (errand.type === "export") openExport(table, rows);
  else openImport(errand.into, errand.sheet, errand.package);
}

function finishTyping(): void {
  if (!grid.isEditing) return;
  grid.commit();
  grid.slick.focus();
}

function addButton(label: string, hint: string, action: () => unknown): HTMLElement {
  const act = () => {
    // So that the keys go on working, and a dialog gives the focus back to the grid.
    grid.slick.focus();
    void report(Promise.resolve(action()));
  };
  return toolbar.appendChild(Object.assign(button(label, act), { title: hint }));
}

function onSelectedRows(kind: "duplicate" | "delete"): Promise<unknown> {
  return grid.make({ kind, rows: grid.block.rows });
}

async function onCell(name: "fix" | "showInFile"): Promise<void> {
  const { cursor } = grid;
  if (cursor) await call(name, idOf(cursor.row), cursor.column.name);
}

addButton("Add", "Add a row", () => call("addRow"));
addButton("Duplicate", "Duplicate the selected rows", () => onSelectedRows("duplicate"));
addButton("Rename", "Give the row another id, everywhere", () => {
  if (grid.cursor && grid.goTo(idOf(grid.cursor.row), null)) grid.edit();
});
addButton("Delete", "Delete the selected rows", () => onSelectedRows("delete"));
addButton("Columns…", "Add, change, delete or hide fields, computed columns and checks", () =>
  openColumnList(rows, setShown),
);
addButton("Fix…", "Choose a fix for the cell (Ctrl+.)", () => onCell("fix"));
addButton("File", "Show the cell in its file", () => onCell("showInFile"));
addButton("Plot", "Plot two number columns against each other", () => {
  if (plot.element.hidden) plot.open(grid.block.columns);
  else plot.element.hidden = true;
});
addButton("Import…", "Import a sheet into this table", () => call("chooseSheet"));
addButton("Export…", "Export this table", () => run({ type: "export" }));
addButton("New table…", "Start another collection", () => call("startCollection"));
const preset = addButton("", "Show the numbers under other answers. No file changes.", () => call("choosePreset"));
preset.hidden = true;

filter.box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" || event.key === "ArrowDown") grid.slick.focus();
});
document.addEventListener("keydown", (event) => {
  const isFind = event.key === "f" && !event.shiftKey;
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !(isFind || event.key === ".")) return;
  event.preventDefault();
  event.stopPropagation();
  if (isFind) {
    filter.box.focus();
    filter.box.select();
  } else {
    finishTyping();
    void report(onCell("fix"));
  }
});
handleGridKeys(grid, container);
handleGridMouse(grid, container);
handleEditingKeys({ commit: finishTyping, cancel: () => grid.cancel() }, (type) => {
  refusal.replaceChildren();
  post({ type });
});
window.addEventListener("focus", () => {
  if (document.activeElement === document.body) grid.slick.focus();
});

listen((message) => {
  if (message.type === "table") {
    saveState({ folder: message.folder, table: message.table });
    container.ariaLabel = message.table;
    rows.hidden = new Set(message.hidden);
    rows.arrange(savedState().sort, filter.kept);
  } else if (message.type === "preset") {
    preset.hidden = message.answers === null;
    preset.textContent = `Preset: ${message.answers?.length ? message.answers.join(", ") : "default"}`;
  } else if (message.type === "problem") {
    // The last picture stays, out of reach.
    container.inert = true;
    status.replaceChildren(...sentence(message.problem));
  } else if (message.type === "update") {
    container.inert = false;
    const wasEmpty = rows.count === 0;
    rows.update(message.update);
    if (wasEmpty && filter.kept) void filter.apply();
    grid.draw();
    grid.showSort(savedState().sort);
    plot.draw();
    // A view that comes back after a reload must not take the focus from an editor.
    if (document.hasFocus() && document.activeElement === document.body) grid.slick.focus();
  } else {
    run(message);
  }
});
post({ type: "ready" });
