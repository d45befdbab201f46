import type { FigureQuery } from "../src/balance-protocol";
import type { BalanceFigure, EvalResult, Sensitivity } from "../src/protocol";
import { element, paragraph } from "./elements";
import { readTypedNumber } from "./typed-number";

export interface FigureActions {
  ask(query: FigureQuery): void;
  isInRange(key: string, value: number): boolean;
  write(key: string, value: number): void;
}

const mostKeysShown = 8;
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3, signDisplay: "always" });

function influenceRow({ name, change }: Sensitivity, greatest: number): HTMLElement {
  const bar = element("span", change < 0 ? "bar lowers" : "bar");
  bar.style.width = `${(100 * Math.abs(change)) / greatest}%`;
  const cells = [element("code", "", name), bar, percent.format(change)];
  return element("tr", "", ...cells.map((cell) => element("td", "", cell)));
}

/** A figure with its value. Unfolded, it has its formula, the keys that move it most, and a form to seek a goal. */
export class FigureRow {
  private readonly value = element("span", "value");
  private readonly line = element("code", "line");
  private readonly influences = element("div", "influences");
  private readonly comparison = element("select", "field", new Option("at least", ">="), new Option("at most", "<="));
  private readonly goal = element("input", "field");
  private readonly key = element("select", "field");
  private readonly form = element("form", "goal");
  private readonly found = element("div", "found");
  private readonly details = element("details", "");
  readonly element = element("li", "figure", this.details);

  constructor(
    private figure: BalanceFigure,
    private readonly actions: FigureActions,
  ) {
    const { name } = figure;
    this.comparison.ariaLabel = `Whether ${name} should be at least or at most its goal`;
    this.goal.ariaLabel = `Goal for ${name}`;
    this.goal.inputMode = "decimal";
    this.key.ariaLabel = `Key to change for ${name}`;
    this.found.ariaLive = "polite";
    this.form.hidden = true;
    this.form.append(
      "Make it",
      this.comparison,
      this.goal,
      "by changing",
      this.key,
      element("button", "solve", "Seek"),
    );
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.seek();
    });
    const heading = element("summary", "", element("span", "key", name), this.value);
    this.details.append(heading, this.line, this.influences, this.form, this.found);
    this.details.addEventListener("toggle", () => this.askForInfluences());
  }

  /** During a drag, `figure` is what the tried number would give. */
  draw(figure: BalanceFigure): void {
    if (figure.text !== this.figure.text) this.found.replaceChildren();
    this.figure = figure;
    this.value.textContent = figure.text;
    this.line.textContent = figure.line;
  }

  askForInfluences(): void {
    if (this.details.open) this.actions.ask({ figure: this.figure.name });
  }

  receive({ goal }: FigureQuery, result: EvalResult): void {
    if (goal) this.showFound(goal.key, result);
    else this.showInfluences(result);
  }

  private showInfluences({ sensitivity = [], fault, notes = [] }: EvalResult): void {
    const greatest = Math.abs(sensitivity[0]?.change ?? 1);
    const rows = sensitivity.slice(0, mostKeysShown).map((key) => influenceRow(key, greatest));
    const lead = rows.length > 0 ? "When a key rises by a tenth, it moves by:" : "No key moves it by rising a tenth.";
    this.influences.replaceChildren(
      paragraph("summary", fault?.message ?? lead),
      element("table", "", ...rows),
      ...notes.map((note) => paragraph("summary", note)),
    );
    const chosen = this.key.value;
    this.key.replaceChildren(...sensitivity.map(({ name }) => new Option(name, name, false, name === chosen)));
    this.form.hidden = rows.length === 0;
  }

  private seek(): void {
    const typed = readTypedNumber(this.goal.value);
    if ("problem" in typed) {
      this.found.replaceChildren(paragraph("problem", typed.problem));
      return;
    }
    const goal = { comparison: `${this.comparison.value} ${typed.value}`, key: this.key.value };
    this.actions.ask({ figure: this.figure.name, goal });
  }

  private showFound(key: string, { value, fault, notes = [] }: EvalResult): void {
    if (typeof value !== "number") {
      this.found.replaceChildren(paragraph("problem", fault?.message ?? ""));
      return;
    }
    const set = element("button", "solve", `Set ${key} to ${value}`);
    set.disabled = !this.actions.isInRange(key, value);
    set.addEventListener("click", () => {
      this.goal.focus();
      this.found.replaceChildren();
      this.actions.write(key, value);
    });
    this.found.replaceChildren(set, ...notes.map((note) => paragraph("summary", note)));
  }
}
