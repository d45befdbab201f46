// Paper cannot scroll or unfold. So before printing, the page opens what is closed, and
// fits tables and formulas to the sheet.

import { element } from "./elements";
import { finishSteps } from "./steps";

/** In pixels: what paper.css leaves of an A4 or a Letter sheet, less room for a quote's or a list's indent. */
const paperWidth = 640;
/** A column of sentences gets this much, rather than the width of its longest word. */
const widthOfText = 110;

/** Of each column, on paper. */
function columnWidths(table: HTMLTableElement): number[] {
  const widthsAt = (width: string) => {
    table.style.width = width;
    return [...(table.rows[0]?.cells ?? [])].map((cell) => cell.getBoundingClientRect().width);
  };
  const [least, most] = [widthsAt("min-content"), widthsAt("max-content")];
  table.style.width = "";
  const sample = [...table.rows].slice(1, 20);
  const hasWords = (column: number) => sample.some(({ cells }) => /\S\s+\S/.test(cells[column]?.textContent ?? ""));
  return least.map((width, column) =>
    hasWords(column) ? Math.max(width, Math.min(most[column] ?? 0, widthOfText)) : width,
  );
}

function sum(widths: number[]): number {
  return widths.reduce((total, width) => total + width, 0);
}

/** The columns of each band that fits the paper. All start with the first, which names the rows. */
function bandsOf(widths: number[]): number[][] {
  const bands = [[0]];
  for (let column = 1; column < widths.length; column++) {
    const band = bands.at(-1) ?? [];
    if (band.length > 1 && sum([...band, column].map((each) => widths[each] ?? 0)) > paperWidth)
      bands.push([0, column]);
    else band.push(column);
  }
  return bands;
}

function copyOf(table: HTMLTableElement, keeps: (column: number) => boolean): HTMLElement {
  const copy = table.cloneNode(true) as HTMLTableElement;
  for (const named of copy.querySelectorAll("[id]")) named.removeAttribute("id");
  for (const row of copy.rows) for (const [column, cell] of [...row.cells].entries()) if (!keeps(column)) cell.remove();
  return copy;
}

/** What stands on paper for a table that is too wide: smaller type, and then bands of columns, one under another. */
function paperForm(table: HTMLTableElement): HTMLElement | undefined {
  if (sum(columnWidths(table)) <= paperWidth) return undefined;
  table.classList.add("small");
  const widths = columnWidths(table);
  const canBeCut = !table.querySelector("[colspan], [rowspan]");
  const copies = (canBeCut ? bandsOf(widths) : [[...widths.keys()]]).map((band) => {
    const copy = copyOf(table, (column) => !canBeCut || band.includes(column));
    copy.style.zoom = String(Math.min(1, paperWidth / sum(band.map((column) => widths[column] ?? 0))));
    return copy;
  });
  table.classList.remove("small");
  return element("div", "bands on-paper", copies);
}

/** Gives what undoes it. */
function prepare(main: HTMLElement): () => void {
  finishSteps();
  const closed = [...main.querySelectorAll<HTMLDetailsElement>("details:not([open])")];
  for (const details of closed) details.open = true;
  document.documentElement.classList.add("measuring");
  // The table of all numbers always fits, and is the longest to measure.
  const tables = [...main.querySelectorAll<HTMLTableElement>(".scroller:not(.numbers) > table")];
  const forms = tables.map(paperForm);
  const formulas = [...main.querySelectorAll("math")].map((math) => ({ math, width: math.scrollWidth }));
  document.documentElement.classList.remove("measuring");
  for (const { math, width } of formulas) math.style.zoom = String(Math.min(1, paperWidth / width));
  for (const [index, form] of forms.entries()) if (form) tables[index]?.before(form);
  return () => {
    for (const details of closed) details.open = false;
    for (const { math } of formulas) math.style.zoom = "";
    for (const form of forms) form?.remove();
  };
}

export function offerPrinting(main: HTMLElement): void {
  let undo: (() => void) | undefined;
  const setPrinting = (isPrinting: boolean) => {
    if (!isPrinting) undo?.();
    undo = isPrinting ? (undo ?? prepare(main)) : undefined;
  };
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));
}
