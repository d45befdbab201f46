// How a cell looks, and how it reads on the clipboard.

import type { Column, Finding, Row } from "../../src/protocol";
import { element } from "../elements";
import { extentOf, formulaIn, isNumeric, numberIn, resultIn } from "./rows";

const severities = ["error", "warning", "advice"] as const;
const shownDigits = 6;
/** A number of up to this many characters is shown in full. */
const longestNumber = 10;
/** What a spreadsheet would run, trim, or make a number or a date of. */
const misreadText = /^[-+=@' ]| $|^(?=.*\d)[\d ,./:%-]+$/;

/** Where a number lies across a cell, from 0 to 1. */
export type BarScale = (number: number) => number;

/** Bars start at zero, so that their lengths compare. */
export function barScaleFor(numbers: number[]): BarScale {
  const [least, greatest] = extentOf([0, ...numbers]);
  return (number) => (greatest > least ? (number - least) / (greatest - least) : 0);
}

/** A long fraction is rounded for reading. The cell's tooltip, its editor and the clipboard have it in full. */
export function shownText(column: Column, text: string): string {
  const number = isNumeric(column) && text.length > longestNumber ? numberIn(text) : undefined;
  if (number === undefined || Number.isInteger(number)) return text.replace(/\r?\n/g, " ↵ ");
  const wholeDigits = Math.abs(number).toFixed(0).length;
  return `≈${Number(number.toPrecision(Math.max(shownDigits, wholeDigits)))}${text.endsWith("%") ? "%" : ""}`;
}

export function aboutColumn({ description = "", formula }: Column): string {
  return formula === undefined ? description : `= ${formula} ${description}`.trim();
}

export function aboutCell(row: Row, index: number, column: Column): string {
  const about = aboutColumn({ ...column, formula: formulaIn(row, column) });
  const blank = row.blanks?.find((each) => each.column === index);
  return blank ? `No result: ${blank.text}. ${about}` : about;
}

const ruler = document.createElement("canvas").getContext("2d");

/** In pixels: enough for the header with its sort mark, and for the longest cells, within reason. */
export function widthFor(column: Column, texts: string[]): number {
  const [least, most, padding, sortMark, measured] = [60, 320, 16, 20, 30];
  if (!ruler) return least;
  const { fontSize, fontFamily } = getComputedStyle(document.body);
  const widthOf = (text: string, weight: number) => {
    ruler.font = `${weight} ${fontSize} ${fontFamily}`;
    return Math.ceil(ruler.measureText(text).width) + padding;
  };
  const longest = texts.map((text) => shownText(column, text)).sort((a, b) => b.length - a.length);
  const widths = longest.slice(0, measured).map((text) => widthOf(text, 400));
  return Math.min(Math.max(least, widthOf(column.name, 600) + sortMark, ...widths), most);
}

/** Nothing unless the column is boolean and the text is `true`, `false` or empty. */
export function truthIn(column: Column, text: string): boolean | undefined {
  return column.type === "boolean" && /^(true|false|)$/i.test(text) ? /^true$/i.test(text) : undefined;
}

/** An empty cell is neither true nor false. */
function checkboxFor(column: Column, text: string): HTMLElement | undefined {
  const checked = truthIn(column, text);
  const state = { type: "checkbox", checked, indeterminate: text === "", tabIndex: -1, ariaLabel: column.name };
  return checked === undefined ? undefined : Object.assign(element("input", ""), state);
}

export function drawCell(row: Row, index: number, column: Column, findings: Finding[], scale?: BarScale): HTMLElement {
  const text = row.cells[index] ?? "";
  const gravest = severities.find((severity) => findings.some((finding) => finding.severity === severity));
  const result = resultIn(row, index);
  const isFilled = formulaIn(row, column) !== undefined;
  const content = result ? `${isFilled ? "" : "= "}${result}` : (checkboxFor(column, text) ?? shownText(column, text));
  const cell = element("div", `value ${gravest ?? ""} ${isFilled ? "computed" : ""}`, content);
  cell.title =
    findings.map(({ message }) => message).join("\n") ||
    (isFilled ? `${result ?? text} ${aboutCell(row, index, column)}`.trim() : "") ||
    (result ? `A rule or an answer sets this number. Typing changes only the cell: ${text || "none"}.` : text);
  const number = numberIn(result ?? text);
  if (scale && number !== undefined) {
    const bar = element("span", "bar");
    bar.style.left = `${100 * Math.min(scale(0), scale(number))}%`;
    bar.style.width = `${100 * Math.abs(scale(number) - scale(0))}%`;
    cell.append(bar);
  }
  return cell;
}

/** As spreadsheets write a range. An apostrophe keeps text as text, and pasting takes it off. */
export function clipboardText(cells: { column: Column; text: string }[][]): string {
  const write = ({ column, text }: { column: Column; text: string }) => {
    const isNumber =
      (isNumeric(column) || (column.type === "any" && !text.endsWith("%"))) && numberIn(text) !== undefined;
    const safe = !isNumber && misreadText.test(text) ? `'${text}` : text;
    return /["\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  return cells.map((row) => `${row.map(write).join("\t")}\n`).join("");
}
