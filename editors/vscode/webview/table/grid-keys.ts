// A spreadsheet's keys and clipboard, where SlickGrid's own differ or are missing.

import { SlickRange } from "slickgrid";
import type { Grid } from "./grid";

/** AltGr, which types characters, arrives as Ctrl and Alt. */
function typesCharacter({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  return /^(.|Dead|Process)$/u.test(key) && !metaKey && (!ctrlKey || altKey);
}

function selectWhole(grid: Grid, what: { rows: boolean; columns: boolean }): void {
  const { slick } = grid;
  const widened = ({ fromRow, fromCell, toRow, toCell }: SlickRange) => {
    const [top, bottom] = what.rows ? [0, slick.getDataLength() - 1] : [fromRow, toRow];
    const [left, right] = what.columns ? [0, slick.getColumns().length - 1] : [fromCell, toCell];
    return new SlickRange(top, left, bottom, right);
  };
  grid.select(...grid.ranges.map(widened));
}

/** After an edit of one cell the cursor moves on. A larger selection stays, to be seen and changed again. */
function finishEdit(grid: Grid, isBackwards: boolean): void {
  const moves = grid.isOneCell && grid.cursor?.column.type !== "id";
  grid.commit();
  grid.slick.focus();
  if (moves && isBackwards) grid.slick.navigateUp();
  else if (moves) grid.slick.navigateDown();
}

/** Nothing for a key that is left to the grid. */
function actionFor(grid: Grid, event: KeyboardEvent): (() => void) | undefined {
  const { key, shiftKey } = event;
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (grid.isEditing) return key === "Enter" && !event.altKey ? () => finishEdit(grid, shiftKey) : undefined;
  if (key === "F2") return () => grid.edit();
  if (key === "Delete" || key === "Backspace") return () => grid.type("");
  if (key === " " && (isCommand || shiftKey)) return () => selectWhole(grid, { rows: isCommand, columns: shiftKey });
  if (key === " " && grid.cursor?.column.type === "boolean") return () => grid.toggle();
  if (key === "a" && isCommand) return () => selectWhole(grid, { rows: true, columns: true });
  // Renaming reaches every file, so text that is typed into the wrong column must not start it.
  if (grid.isOnOneId && (key === "Enter" || typesCharacter(event))) return () => grid.explainRenaming();
  return undefined;
}

export function handleGridKeys(grid: Grid, container: HTMLElement): void {
  const onKey = (event: KeyboardEvent) => {
    const action = event.isComposing ? undefined : actionFor(grid, event);
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      action();
    } else if (!grid.isEditing && typesCharacter(event)) {
      // The character then lands in the new text box.
      event.stopPropagation();
      grid.edit(true);
    }
  };
  container.addEventListener("keydown", onKey, { capture: true });

  const onClipboard = (type: "copy" | "cut" | "paste", use: (data: DataTransfer) => void) =>
    document.addEventListener(type, (event) => {
      if (grid.isEditing || !container.contains(document.activeElement) || !event.clipboardData) return;
      event.preventDefault();
      use(event.clipboardData);
    });
  onClipboard("copy", (data) => data.setData("text/plain", grid.copy()));
  onClipboard("cut", (data) => {
    data.setData("text/plain", grid.copy());
    grid.type("");
  });
  onClipboard("paste", (data) => {
    if (data.getData("text/plain") !== "") grid.paste(data.getData("text/plain"));
  });

  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement && !container.contains(target)) grid.commit();
  });
  // As when another tab is clicked.
  window.addEventListener("blur", () => grid.commit());
}
