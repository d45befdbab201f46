import type { BalanceNumber } from "../src/protocol";
import type { Draft } from "./editing-keys";
import { element, sentence } from "./elements";
import { NumberBox } from "./number-box";
import { listOfNumbers } from "./outcome";
import { RuleBadges } from "./rule-badges";
import type { Judged } from "./rule-row";
import { Slider } from "./slider";
import type { Scale } from "./stops";

export interface NumberActions {
  try(key: string, value: number): void;
  write(key: string, value: number): void;
  /** The tried values are given up. */
  cancel(): void;
  lock(key: string, isLocked: boolean): void;
  ruleNamed(name: string): Judged | undefined;
}

let rowsMade = 0;

function describeSource({ question, option, isTyped }: NonNullable<BalanceNumber["setBy"]>): string {
  if (isTyped) return `edits your answer to ${question}, and no file`;
  return `edits ${option === null ? "the default" : `the answer ${option}`} of ${question}`;
}

/** A number with its slider, its box and its rules. */
export class NumberRow implements Draft {
  readonly element = element("li", "number");
  /** Keeps Solve from moving the number. */
  readonly lock = element("input", "");
  private readonly slider: Slider;
  private readonly box: NumberBox;
  private readonly kind = element("span", "kind");
  private readonly track = element("div", "track");
  private readonly ends = [element("span", "end"), element("span", "end")] as const;
  private readonly summary = element("p", "summary");
  private readonly followers = element("p", "summary followers");
  private readonly warnings = element("p", "problem");
  private readonly badges = new RuleBadges();
  private scale: Scale;
  /** What the file holds. During a trial, `number` has the tried value. */
  private written: number | null = null;
  private drawn = "";

  constructor(
    public number: BalanceNumber,
    private readonly actions: NumberActions,
  ) {
    const { key } = number;
    const write = (value: number) => {
      this.showWritten(value);
      actions.write(key, value);
    };
    this.scale = number.scale;
    this.box = new NumberBox(key, write);
    this.slider = new Slider(key, number.scale, {
      write,
      try: (value) => {
        this.box.show(value, this.number);
        actions.try(key, value);
      },
      cancel: () => {
        this.showWritten(this.written);
        actions.cancel();
      },
    });
    this.summary.id = `summary-${++rowsMade}`;
    this.slider.input.setAttribute("aria-describedby", this.summary.id);
    this.lock.type = "checkbox";
    this.lock.ariaLabel = `Lock ${key}`;
    this.lock.addEventListener("change", () => actions.lock(key, this.lock.checked));
    const lockLabel = element("label", "lock", this.lock, "Lock");
    lockLabel.title = "Solve leaves a locked number as it is.";
    this.element.append(
      element("div", "heading", element("span", "key", key), this.kind, lockLabel, this.box.input),
      element("div", "gauge", this.ends[0], element("div", "slider", this.track, this.slider.input), this.ends[1]),
      this.box.problem,
      this.summary,
      this.badges.element,
      this.followers,
      this.warnings,
    );
  }

  /** Moves the controls to the written value, unless they are in the user's hands. */
  showValue(): void {
    const { value, range } = this.number;
    this.written = value;
    if (this.slider.isMoving) return;
    this.showFollowers();
    // Without a range the scale follows the value, and must not run away from the keys that move it.
    const keepsScale = !range && document.activeElement === this.slider.input && value !== null;
    if (!keepsScale || value < this.scale.low || value > this.scale.high) this.scale = this.number.scale;
    this.ends[0].textContent = String(this.scale.low);
    this.ends[1].textContent = String(this.scale.high);
    this.showWritten(value);
  }

  /** Moves the controls alone, as when this number follows a tried one. */
  showNumber(value: number | null): void {
    this.slider.show(value, this.scale);
    this.box.show(value, this.number);
  }

  /** Most of them have no row of their own. */
  showFollowers(followers: Record<string, number> = {}, warnings: string[] = []): void {
    const list = listOfNumbers(followers);
    this.followers.replaceChildren(...(list === "" ? [] : sentence(`Moves along: ${list}.`)));
    this.warnings.replaceChildren(...(warnings.length === 0 ? [] : sentence(warnings.join(" "))));
  }

  draw(): void {
    const { number } = this;
    const rules = number.rules.flatMap((name) => this.actions.ruleNamed(name) ?? []);
    const content = JSON.stringify([number, rules, this.scale]);
    if (content === this.drawn) return;
    this.drawn = content;
    this.element.classList.toggle("unsafe", number.isSafe === false);
    this.element.classList.toggle("unset", number.value === null);
    const notes = [
      number.kind === "open" && "open",
      number.follows !== null && number.setBy === null && `follows from ${number.follows}`,
      number.setBy !== null && describeSource(number.setBy),
    ];
    this.kind.textContent = notes.filter(Boolean).join(", ");
    this.track.replaceChildren(...number.safe.map(({ low, high }) => this.shade(low ?? -Infinity, high ?? Infinity)));
    this.summary.replaceChildren(...sentence(number.summary));
    this.badges.draw(rules);
  }

  commit(): void {
    this.slider.commit();
    this.box.commit();
  }

  leave(): void {
    this.slider.commit();
    this.box.leave();
  }

  cancel(): boolean {
    return this.slider.cancel() || this.box.cancel();
  }

  private showWritten(value: number | null): void {
    this.written = value;
    this.showNumber(value);
  }

  private shade(low: number, high: number): HTMLElement {
    const width = this.scale.high - this.scale.low || 1;
    const percent = (number: number) => 100 * Math.min(Math.max((number - this.scale.low) / width, 0), 1);
    const shade = element("div", "safe");
    shade.style.left = `${percent(low)}%`;
    shade.style.width = `${percent(high) - percent(low)}%`;
    return shade;
  }
}
