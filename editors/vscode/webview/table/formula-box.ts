import { element } from "../elements";

export class FormulaBox {
  readonly box = Object.assign(element("input", "formula"), { spellcheck: false });
  readonly outcome = element("p", "");

  constructor(
    text: string,
    readonly role: "column" | "check",
  ) {
    this.box.value = text;
  }
}
