import { type Content, element, fill } from "./elements";
import { afterAnswers } from "./numbers";
import { inBatches } from "./steps";

export interface Column<Row> {
  title: string;
  isNumeric?: boolean;
  cell: (row: Row) => Content;
  /** Without it, the column does not sort. A row that has no key goes last. */
  sortKey?: (row: Row) => number | string | undefined;
}

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** Headings cannot stick to the window from inside a box that scrolls, so it scrolls only if its table is too wide. */
export function fitScrollers(boxes: HTMLElement[]): void {
  const fitting = new Set(boxes.filter((box) => (box.querySelector("table")?.offsetWidth ?? 0) <= box.offsetWidth));
  for (const box of boxes) box.tabIndex = box.classList.toggle("fits", fitting.has(box)) ? -1 : 0;
}

const widths = new ResizeObserver((entries) => {
  // A change of size inside the observer's own call is reported as an error.
  requestAnimationFrame(() =>
    fitScrollers(entries.flatMap(({ target }) => target.closest<HTMLElement>(".scroller") ?? [])),
  );
});

/** A browser takes seconds to lay out thousands of rows. blocks.css says how many a folded table shows. */
const mostRowsUnfolded = 500;

function unfoldButton(box: HTMLElement, count: number): HTMLElement {
  const button = element("button", { type: "button", class: "unfold on-screen" }, `Show all ${count} rows`);
  box.classList.add("folded");
  button.addEventListener("click", () => {
    box.classList.remove("folded");
    box.focus({ preventScroll: true });
    button.remove();
  });
  return button;
}

/** Lets a wide table scroll, by keyboard too. */
export function scroller(
  table: HTMLElement,
  label: string,
  rows = table.querySelectorAll("tbody > tr").length,
): HTMLElement {
  const box = element("div", { class: "scroller", role: "group", tabindex: "0", "aria-label": label }, table);
  if (rows > mostRowsUnfolded) box.append(unfoldButton(box, rows));
  widths.observe(box);
  widths.observe(table);
  return box;
}

function compareKeys(a: number | string | undefined, b: number | string | undefined, direction: number): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return direction * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b)));
}

/** The first column names each row. A click on a heading sorts up, then down, then as at first. */
export function table<Row>(
  label: string,
  columns: Column<Row>[],
  rows: Row[],
  attributesOf?: (row: Row) => Record<string, string | undefined>,
): HTMLElement {
  const classOf = (column: Column<Row>) => (column.isNumeric ? "numeric" : undefined);
  const body = element("tbody", "");
  const lines: { row: Row; line: HTMLElement }[] = [];
  inBatches(rows, (row) => {
    const cells = columns.map((column, index) =>
      index === 0
        ? element("th", { scope: "row" }, column.cell(row))
        : element("td", classOf(column) ?? "", column.cell(row)),
    );
    lines.push({ row, line: body.appendChild(element("tr", attributesOf?.(row) ?? "", cells)) });
  });

  let order: { column: Column<Row>; direction: number } | undefined;
  const sort = () => {
    const keyed = lines.map(({ row, line }) => ({ key: order?.column.sortKey?.(row), line }));
    keyed.sort((a, b) => compareKeys(a.key, b.key, order?.direction ?? 1));
    fill(
      body,
      keyed.map(({ line }) => line),
    );
  };
  afterAnswers(() => order && sort());

  const headings: HTMLElement[] = columns.map((column) => {
    const heading = element("th", { scope: "col", class: classOf(column) }, column.title);
    if (!column.sortKey || rows.length < 2) return heading;
    const button = element("button", { type: "button" }, column.title);
    button.addEventListener("click", () => {
      if (order?.column !== column) order = { column, direction: 1 };
      else order = order.direction > 0 ? { column, direction: -1 } : undefined;
      for (const other of headings) other.removeAttribute("aria-sort");
      if (order) heading.setAttribute("aria-sort", order.direction > 0 ? "ascending" : "descending");
      sort();
    });
    fill(heading, button);
    return heading;
  });
  return scroller(element("table", "", element("thead", "", element("tr", "", headings)), body), label, rows.length);
}
