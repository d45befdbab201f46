// Undo, Redo, Save and Escape inside a view. VS Code would apply them to the page's text boxes, not to the files.

import type { EditingCommand } from "../src/view-protocol";

/** What the user has begun in a control, such as a drag or some typing, and the file does not hold yet. */
export interface Draft {
  commit(): void;
  /** Whether there was anything to take back. */
  cancel(): boolean;
}

function commandOf(event: KeyboardEvent): EditingCommand | undefined {
  // AltGr, which types letters, arrives as Ctrl and Alt.
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  // On a keyboard without Latin letters, a shortcut goes by the key's place.
  const letter = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  if (event.shiftKey) return undefined;
  return letter === "y" ? "redo" : letter === "s" ? "save" : undefined;
}

function isFilterInUse(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement && target.type === "search" && target.value !== "";
}

export function handleEditingKeys(draft: Draft, send: (command: EditingCommand) => void): void {
  const handle = (event: KeyboardEvent): boolean => {
    if (event.key === "Escape") return draft.cancel();
    const command = commandOf(event);
    if (command === undefined || (command !== "save" && isFilterInUse(event.target))) return false;
    if (command === "save") draft.commit();
    if (command === "save" || !draft.cancel()) send(command);
    return true;
  };
  document.addEventListener("keydown", (event) => {
    if (event.isComposing || !handle(event)) return;
    event.preventDefault();
    // VS Code listens on the window.
    event.stopPropagation();
  });
}
