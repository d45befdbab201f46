// A box for a formula about each record. The server completes its names and finds its faults as it is typed.

import { element, sentence } from "../elements";
import { call } from "./extension";
import { Picker } from "./picker";

export class FormulaBox {
  readonly box = Object.assign(element("input", "formula"), {
    spellcheck: false,
    role: "combobox",
    ariaAutoComplete: "list",
  });
  readonly faults = Object.assign(element("p", "faults"), { role: "status" });
  private picker: Picker | undefined;
  private isAsking = false;
  /** Which names to offer once the server has answered: all, those for a word that has been begun, or none. */
  private wish: "all" | "matching" | undefined;

  constructor(text: string) {
    this.box.value = text;
    this.box.addEventListener("input", () => void this.help("matching"));
    for (const type of ["blur", "click"]) this.box.addEventListener(type, () => this.close());
    this.box.addEventListener("keydown", (event) => {
      if (event.isComposing || !this.handleKey(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
    void this.help();
  }

  /** False for a key that is left to the box or its dialog. */
  private handleKey({ key, ctrlKey }: KeyboardEvent): boolean {
    const { picker } = this;
    if ((key === " " && ctrlKey) || (key === "ArrowDown" && !picker)) {
      void this.help("all");
      return true;
    }
    if (key === "ArrowDown" || key === "ArrowUp") return picker?.move(key === "ArrowDown" ? 1 : -1) ?? false;
    const choice = picker?.markedChoice;
    if ((key === "Enter" || key === "Tab") && choice && choice.id !== picker.typed) {
      this.accept();
      return true;
    }
    if (!/^(Escape|Enter|Home|End|ArrowLeft|ArrowRight)$/.test(key)) return false;
    this.close();
    return key === "Escape" && picker !== undefined;
  }

  private accept(): void {
    this.picker?.accept();
    void this.help();
  }

  private close(): void {
    this.picker?.remove();
    [this.picker, this.wish, this.box.ariaExpanded] = [undefined, undefined, "false"];
  }

  private async help(wish?: FormulaBox["wish"]): Promise<void> {
    this.close();
    this.wish = wish;
    // One question at a time, so that typing does not queue them up.
    if (this.isAsking) return;
    const { value, selectionEnd } = this.box;
    const caret = selectionEnd ?? value.length;
    this.isAsking = true;
    const help = await call("formulaHelp", value.slice(0, caret), value.slice(caret)).catch(() => undefined);
    this.isAsking = false;
    if (this.box.value !== value) return this.help(this.wish);
    if (!help) return;
    this.faults.replaceChildren(...sentence(value.trim() === "" ? "" : help.faults.join("\n")));
    const isBegun = help.lead.length < caret || help.lead.endsWith(".");
    if (this.wish === undefined || (this.wish === "matching" && !isBegun)) return;
    this.picker = new Picker(this.box, false, () => this.accept());
    this.picker.offer(
      help.completions.map(({ text, detail }) => ({ id: text, name: detail })),
      help,
    );
    if (this.picker.isEmpty) this.close();
    else this.box.ariaExpanded = "true";
  }
}
