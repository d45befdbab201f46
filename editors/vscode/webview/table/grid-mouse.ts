// Selecting by dragging and by Shift and a click. SlickGrid's own dragging stops at the edge of a frozen column.

import { SlickRange } from "slickgrid";
import type { Grid } from "./grid";

function isCheckbox(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement && target.type === "checkbox";
}

export function handleGridMouse(grid: Grid, container: HTMLElement): void {
  const { slick } = grid;
  let isDragging = false;
  const cellAt = (event: MouseEvent) =>
    event.target instanceof HTMLTextAreaElement ? null : slick.getCellFromEvent(event);
  const extendTo = ({ row, cell }: { row: number; cell: number }) => {
    const active = slick.getActiveCell();
    if (active) grid.select(new SlickRange(active.row, active.cell, row, cell));
  };

  container.addEventListener("mousedown", (event) => {
    const at = cellAt(event);
    isDragging = at !== null && event.button === 0;
    if (!at || !isDragging) return;
    // Ending an edit draws the rows that have arrived meanwhile, so the cell is found again by its names.
    const { row, column } = grid.namesOf(at);
    grid.commit();
    slick.focus();
    if (event.shiftKey) extendTo(at);
    else if (grid.goTo(row, column) && isCheckbox(event.target)) grid.toggle();
  });
  container.addEventListener("mousemove", (event) => {
    isDragging &&= event.buttons === 1;
    const at = isDragging ? cellAt(event) : null;
    if (!at) return;
    extendTo(at);
    // At an edge, the next row comes into sight.
    slick.scrollCellIntoView(
      Math.min(Math.max(at.row + Math.sign(event.movementY), 0), slick.getDataLength() - 1),
      at.cell,
    );
  });
  // The press has done all that the click would.
  slick.onClick.subscribe((event) => event.stopImmediatePropagation());
  for (const type of ["mousedown", "click"])
    container.addEventListener(type, (event) => isCheckbox(event.target) && event.preventDefault());
  container.addEventListener("dblclick", (event) => isCheckbox(event.target) && event.stopPropagation(), true);
}
