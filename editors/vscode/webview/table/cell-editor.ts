import type { Editor, EditorArguments, EditorConstructor } from "slickgrid";
import type { Choice, Column } from "../../src/protocol";
import { element } from "../elements";
import { Picker } from "./picker";

/** The cell that is being edited. */
export interface EditedCell {
  column: Column;
  text: string;
  /** The edit began with a typed character, which replaces the cell's text. */
  isTypedOver: boolean;
  choices: Choice[] | Promise<Choice[]>;
}

const caretKeys = /^(Arrow|Home$|End$|Page)/;

/** The text box in a cell, as the grid wants it. */
export function cellEditor(cellInHand: () => EditedCell): EditorConstructor {
  return class implements Editor {
    private readonly cell = cellInHand();
    private readonly box = element("textarea", "cell-editor");
    private readonly picker: Picker;
    private original = "";

    constructor({ container, commitChanges }: Pick<EditorArguments, "container" | "commitChanges">) {
      Object.assign(this.box, { rows: 1, spellcheck: false, ariaLabel: this.cell.column.name });
      this.box.addEventListener("keydown", (event) => {
        if (this.keepsKey(event)) event.stopPropagation();
      });
      container.append(this.box);
      this.picker = new Picker(this.box, this.cell.column.isMany ?? false, commitChanges);
    }

    init(): void {
      this.focus();
    }

    loadValue(): void {
      const { text, isTypedOver, choices } = this.cell;
      this.box.value = isTypedOver ? "" : text;
      // As the box has it, with its own line ends.
      this.original = this.box.value;
      this.init();
      if (this.cell.column.type === "id") this.box.select();
      if (Array.isArray(choices)) this.picker.offer(choices);
      else void choices.then((records) => this.picker.offer(records));
    }

    focus(): void {
      this.box.focus();
    }

    isValueChanged(): boolean {
      this.picker.accept();
      return this.box.value !== this.original;
    }

    serializeValue(): string {
      return this.box.value;
    }

    validate() {
      return { valid: true, msg: null };
    }

    applyValue(): void {
      // The row changes when the server says so.
    }

    destroy(): void {
      this.picker.remove();
      this.box.remove();
    }

    /** Whether the key is for the text or the picker, and not for the grid. */
    private keepsKey(event: KeyboardEvent): boolean {
      const { key } = event;
      if (event.isComposing) return true;
      if (key === "Enter" && event.altKey) {
        event.preventDefault();
        this.box.setRangeText("\n", this.box.selectionStart, this.box.selectionEnd, "end");
        return true;
      }
      if (key === "ArrowDown" || key === "ArrowUp") {
        if (!this.picker.move(key === "ArrowDown" ? 1 : -1)) return event.shiftKey || this.box.value.includes("\n");
        event.preventDefault();
        return true;
      }
      const isModified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
      if (key.startsWith("Arrow") && !isModified) return !this.cell.isTypedOver;
      return caretKeys.test(key) || (event.ctrlKey && key.toLowerCase() === "a");
    }
  };
}
