// What every view that edits files has in common with the extension.

/** Sent for the keys that mean the same in a text editor. */
export type EditingCommand = "undo" | "redo" | "save";
