// The parts of the Table view.

import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { eventually, type Workbench } from "./workbench";

/** The ids of the rows that are drawn, from the top. */
export function ids(window: Workbench): Promise<string[]> {
  return window.webview
    .locator(".slick-cell.l0")
    .evaluateAll((cells: { textContent: string; parentElement: { offsetTop: number } }[]) =>
      cells.sort((a, b) => a.parentElement.offsetTop - b.parentElement.offsetTop).map((each) => each.textContent),
    );
}

export async function columnNames(window: Workbench): Promise<string[]> {
  return (await window.webview.getByRole("columnheader").allInnerTexts()).map((name) => name.trim());
}

export async function cell(window: Workbench, row: string, column: string): Promise<Locator> {
  const { webview } = window;
  const line = webview.locator(".slick-row", { has: webview.locator(".l0").getByText(row, { exact: true }) });
  const rowIndex = await line.getAttribute("data-row");
  const columnIndex = (await columnNames(window)).indexOf(column);
  assert.notEqual(columnIndex, -1);
  return webview.locator(`.slick-row[data-row="${rowIndex ?? ""}"] .l${columnIndex}`);
}

export async function click(window: Workbench, row: string, column: string): Promise<void> {
  await (await cell(window, row, column)).click();
}

/** Waits for a column to show these texts, by row. */
export async function shows(window: Workbench, column: string, texts: Record<string, string>): Promise<void> {
  for (const [row, text] of Object.entries(texts))
    await eventually(async () => assert.equal(await (await cell(window, row, column)).textContent(), text));
}

export async function showsRows(window: Workbench, rows: string[]): Promise<void> {
  await eventually(async () => assert.deepEqual(await ids(window), rows));
}

export async function enter(window: Workbench, text: string): Promise<void> {
  await window.type(text);
  await window.press("Enter");
}

/** Waits for the view to give this reason. */
export async function refuses(window: Workbench, reason: string | RegExp): Promise<void> {
  await window.webview.getByRole("alert").filter({ hasText: reason }).waitFor();
}

export async function pressButton(window: Workbench, name: string): Promise<void> {
  await window.webview.getByRole("button", { name, exact: true }).click();
}

/** Answers one of VS Code's own input boxes or lists. */
export async function answer(window: Workbench, title: string, text: string): Promise<void> {
  const widget = window.page.locator(".quick-input-widget", { hasText: title });
  await widget.locator("input[type=text]").fill(text);
  await window.confirm(widget);
}
