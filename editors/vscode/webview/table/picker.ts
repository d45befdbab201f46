import type { Choice } from "../../src/protocol";
import { element } from "../elements";

const mostShown = 100;

/** The options or records that fit what is being typed, in a list under the text box. */
export class Picker {
  private readonly list = element("ul", "picker");
  private choices: Choice[] = [];
  private matches: Choice[] = [];
  private marked = -1;
  private isNarrowed = false;
  /** For a word of a formula: the text that stays on either side of it. */
  private around: Record<"lead" | "tail", string> | undefined;

  /** With `isMany`, the box holds several, between semicolons, and the picker is for the last. */
  constructor(
    private readonly box: HTMLTextAreaElement | HTMLInputElement,
    private readonly isMany: boolean,
    private readonly onClick: () => void,
  ) {
    Object.assign(this.list, { id: "picker", role: "listbox", hidden: true });
    // The box keeps the focus.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    box.setAttribute("aria-controls", this.list.id);
    box.addEventListener("input", this.narrow);
    // Nothing outside a modal dialog can be clicked.
    (box.closest("dialog") ?? document.body).append(this.list);
  }

  /** What has been typed of the choice. */
  get typed(): string {
    const { box, around } = this;
    if (around) return box.value.slice(around.lead.length, box.value.length - around.tail.length);
    return this.isNarrowed ? box.value.slice(this.earlierItems().length).trim() : "";
  }

  get isEmpty(): boolean {
    return this.matches.length === 0;
  }

  get markedChoice(): Choice | undefined {
    return this.matches[this.marked];
  }

  offer(choices: Choice[], around = this.around): void {
    this.around = around;
    const typed = this.typed.toLowerCase();
    const rank = ({ id, name = "" }: Choice) => {
      const words = (around ? [id] : [id, name]).map((word) => word.toLowerCase());
      const ways = [words.includes(typed), words.some((word) => word.startsWith(typed))];
      return [...ways, words.some((word) => word.includes(typed))].indexOf(true);
    };
    const held = this.isMany ? this.box.value.split(";").map((item) => item.trim()) : [];
    if (this.isNarrowed) held.pop();
    this.choices = choices;
    this.matches = choices.filter((choice) => !held.includes(choice.id) && rank(choice) >= 0);
    if (typed !== "") this.matches.sort((a, b) => rank(a) - rank(b));
    this.matches = this.matches.slice(0, mostShown);
    this.list.replaceChildren(...this.matches.map((choice, index) => this.itemFor(choice, index)));
    this.list.hidden = this.isEmpty;
    this.place();
    this.mark(typed === "" ? -1 : 0);
  }

  /** False when there is nothing to move among. */
  move(step: 1 | -1): boolean {
    this.mark(Math.min(Math.max(this.marked + step, 0), this.matches.length - 1));
    return !this.isEmpty;
  }

  /** Writes the marked choice, if there is one, into the box. */
  accept(): void {
    const { markedChoice: choice, around } = this;
    if (!choice) return;
    if (around) {
      this.box.setRangeText(choice.id, around.lead.length, this.box.value.length - around.tail.length, "end");
      return;
    }
    const earlier = this.earlierItems().replace(/[;\s]+$/, "");
    this.box.value = earlier === "" ? choice.id : `${earlier}; ${choice.id}`;
  }

  remove(): void {
    this.box.removeEventListener("input", this.narrow);
    this.box.removeAttribute("aria-activedescendant");
    this.list.remove();
  }

  private readonly narrow = () => {
    this.isNarrowed = true;
    this.offer(this.choices);
  };

  private earlierItems(): string {
    const { value } = this.box;
    return !this.isMany ? "" : this.isNarrowed ? value.slice(0, value.lastIndexOf(";") + 1) : value;
  }

  private itemFor({ id, name = "" }: Choice, index: number): HTMLElement {
    const item = Object.assign(element("li", "", id, " ", element("span", "faint", name)), { role: "option" });
    item.id = `choice-${index}`;
    item.addEventListener("click", () => {
      this.marked = index;
      this.onClick();
    });
    return item;
  }

  private place(): void {
    const { left, top, bottom, width } = this.box.getBoundingClientRect();
    this.list.style.minWidth = `${width}px`;
    const { offsetWidth, offsetHeight } = this.list;
    this.list.style.left = `${Math.max(Math.min(left, innerWidth - offsetWidth), 0)}px`;
    this.list.style.top = `${bottom + offsetHeight > innerHeight ? Math.max(top - offsetHeight, 0) : bottom}px`;
  }

  private mark(index: number): void {
    this.marked = index;
    [...this.list.children].forEach((item, at) => (item.ariaSelected = String(at === index)));
    const item = this.list.children[index];
    item?.scrollIntoView({ block: "nearest" });
    this.box.setAttribute("aria-activedescendant", item?.id ?? "");
  }
}
