import { type Content, element, fill } from "./elements";

export interface Column<Row> {
  title: string;
  isNumeric?: boolean;
  cell: (row: Row) => Content;
  /** Without it, the column does not sort. A row that has no key goes last. */
  sortKey?: (row: Row) => number | string | undefined;
}

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** Headings cannot stick to the window from inside a box that scrolls, so it scrolls only if its table is too wide. */
const widths = new ResizeObserver((entries) => {
  // A change of size inside the observer's own call is reported as an error.
  requestAnimationFrame(() => {
    const boxes = entries.flatMap(({ target }) => target.closest<HTMLElement>(".scroller") ?? []);
    const fitting = new Set(boxes.filter((box) => (box.querySelector("table")?.offsetWidth ?? 0) <= box.offsetWidth));
    for (const box of boxes) box.tabIndex = box.classList.toggle("fits", fitting.has(box)) ? -1 : 0;
  });
});

/** Lets a wide table scroll, by keyboard too. */
export function scroller(table: HTMLElement, label: string): HTMLElement {
  const box = element("div", { class: "scroller", role: "group", tabindex: "0", "aria-label": label }, table);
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
  const lines = rows.map((row) => {
    const cells = columns.map((column, index) =>
      index === 0
        ? element("th", { scope: "row" }, column.cell(row))
        : element("td", classOf(column) ?? "", column.cell(row)),
    );
    return { row, line: element("tr", attributesOf?.(row) ?? "", cells) };
  });
  const body = element(
    "tbody",
    "",
    lines.map(({ line }) => line),
  );

  const sort = (heading: HTMLElement, keyOf: (row: Row) => number | string | undefined) => {
    const last = heading.getAttribute("aria-sort");
    for (const other of headings) other.removeAttribute("aria-sort");
    const keyed = lines.map(({ row, line }) => ({ key: keyOf(row), line }));
    if (last !== "descending") {
      heading.setAttribute("aria-sort", last ? "descending" : "ascending");
      keyed.sort((a, b) => compareKeys(a.key, b.key, last ? -1 : 1));
    }
    fill(
      body,
      keyed.map(({ line }) => line),
    );
  };

  const headings: HTMLElement[] = columns.map((column) => {
    const { title, sortKey } = column;
    const heading = element("th", { scope: "col", class: classOf(column) }, title);
    if (sortKey && rows.length > 1) {
      const button = element("button", { type: "button" }, title);
      button.addEventListener("click", () => sort(heading, sortKey));
      fill(heading, button);
    }
    return heading;
  });
  return scroller(
    element("table", columns.length > 7 ? "wide" : "", element("thead", "", element("tr", "", headings)), body),
    label,
  );
}
