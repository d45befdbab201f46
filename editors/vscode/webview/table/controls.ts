import { element, sentence } from "../elements";

export function button(label: string, action: () => void, className = ""): HTMLButtonElement {
  const created = element("button", className, label);
  created.addEventListener("click", action);
  return created;
}

export function select(label: string, options: string[]): HTMLSelectElement {
  return Object.assign(element("select", "", ...options.map((option) => new Option(option, option))), {
    ariaLabel: label,
  });
}

export function checkbox(label: string, checked = false): [HTMLLabelElement, HTMLInputElement] {
  const box = Object.assign(element("input", ""), { type: "checkbox", checked });
  return [element("label", "", box, label), box];
}

/** A control under its label, which names it for a screen reader. */
export function labelled(label: string, control: HTMLElement, hint = ""): HTMLLabelElement {
  control.ariaLabel = label;
  control.ariaDescription = hint;
  return element("label", "field", element("span", "", label, " ", element("span", "faint", hint)), control);
}

/** A modal dialog. It stays open, and says why, when what it is for is refused. */
export class Dialog {
  readonly confirmButton: HTMLButtonElement;
  private readonly refusal = Object.assign(element("p", "refusal"), { role: "alert" });
  private readonly buttons = element("div", "controls end");
  private readonly dialog: HTMLDialogElement;

  constructor(title: string, content: Node[], verb: string, confirm?: () => Promise<unknown>) {
    document.querySelector("dialog")?.close();
    this.confirmButton = this.addAction(verb, confirm ?? (() => Promise.resolve()));
    this.confirmButton.className = "primary";
    if (confirm) this.buttons.append(button("Cancel", () => this.dialog.close()));
    this.dialog = element("dialog", "", element("h2", "", title), ...content, this.refusal, this.buttons);
    this.dialog.ariaLabel = title;
    this.dialog.addEventListener("keydown", (event) => this.handleKey(event));
    this.dialog.addEventListener("close", () => this.dialog.remove());
    document.body.append(this.dialog);
    this.dialog.showModal();
  }

  /** A button, before the others, that closes the dialog once its work is done. */
  addAction(label: string, work: () => Promise<unknown>): HTMLButtonElement {
    const attempt = async () => {
      // Unlike `disabled`, this leaves it the focus.
      if (created.ariaDisabled === "true") return;
      created.ariaDisabled = "true";
      if (await this.unlessRefused(work())) this.dialog.close();
      created.ariaDisabled = null;
    };
    const created = button(label, () => void attempt());
    this.buttons.prepend(created);
    return created;
  }

  /** Whether `work` went through. */
  async unlessRefused(work: Promise<unknown>): Promise<boolean> {
    const reason = await work.then(
      () => "",
      (error: unknown) => (error as Error).message,
    );
    this.refusal.replaceChildren(...sentence(reason));
    return reason === "";
  }

  private handleKey(event: KeyboardEvent): void {
    // Undo is for the dialog's own text boxes, and not for the files behind it.
    if ((event.ctrlKey || event.metaKey) && /^[yz]$/i.test(event.key)) event.stopPropagation();
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    this.confirmButton.click();
  }
}
