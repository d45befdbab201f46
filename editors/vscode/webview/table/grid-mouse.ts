// Selecting by dragging and by Shift and a click. SlickGrid's own dragging stops at the edge of a frozen column.

import { SlickRange } from "slickgrid";
import type { Grid } from "./grid";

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
    isDragging = at !== null && event.button === 0 && grid.commit();
    if (!at || !isDragging) return;
    slick.focus();
    if (event.shiftKey) extendTo(at);
    else slick.setActiveCell(at.row, at.cell);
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
}
