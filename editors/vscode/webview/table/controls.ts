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

export function checkbox(label: string): [HTMLLabelElement, HTMLInputElement] {
  const box = Object.assign(element("input", ""), { type: "checkbox" });
  return [element("label", "", box, label), box];
}

/** A modal dialog. It stays open, and says why, when what it is for is refused. */
export class Dialog {
  readonly confirmButton: HTMLButtonElement;
  private readonly refusal = Object.assign(element("p", "refusal"), { role: "alert" });
  private readonly dialog: HTMLDialogElement;

  constructor(title: string, content: Node[], verb: string, confirm: () => Promise<unknown>) {
    document.querySelector("dialog")?.close();
    const attempt = async () => {
      this.confirmButton.disabled = true;
      if (await this.unlessRefused(confirm())) this.dialog.close();
      this.confirmButton.disabled = false;
    };
    this.confirmButton = button(verb, () => void attempt(), "primary");
    const cancel = button("Cancel", () => this.dialog.close());
    const buttons = element("div", "controls end", this.confirmButton, cancel);
    this.dialog = element("dialog", "", element("h2", "", title), ...content, this.refusal, buttons);
    this.dialog.ariaLabel = title;
    this.dialog.addEventListener("keydown", (event) => this.handleKey(event));
    this.dialog.addEventListener("close", () => this.dialog.remove());
    document.body.append(this.dialog);
    this.dialog.showModal();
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
