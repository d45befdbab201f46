import type { BalanceNumber, BalanceRule } from "../src/balance-protocol";
import { element, sentence } from "./elements";
import { ruleBadge } from "./rule-row";

export interface NumberActions {
  try(key: string, value: number): void;
  write(key: string, value: number): void;
  stateOf(rule: string): BalanceRule["state"];
}

let rowsMade = 0;

/** A number's slider. A drag only tries values; letting go writes one, so that one Undo takes the whole drag back. */
export class NumberRow {
  readonly element = element("li", "number");
  private readonly slider = element("input", "");
  private readonly field = element("input", "field");
  private readonly kind = element("span", "kind");
  private readonly track = element("div", "track");
  private readonly ends = [element("span", "end"), element("span", "end")] as const;
  private readonly summary = element("p", "summary");
  private readonly badges = element("div", "badges");
  private scale: BalanceNumber["scale"];
  private isDragged = false;
  private isTypedIn = false;
  private drawn = "";

  constructor(
    public number: BalanceNumber,
    private readonly actions: NumberActions,
  ) {
    const { slider, field } = this;
    this.scale = number.scale;
    slider.type = "range";
    slider.ariaLabel = number.key;
    this.summary.id = `summary-${++rowsMade}`;
    slider.setAttribute("aria-describedby", this.summary.id);
    field.type = "number";
    field.step = "any";
    field.placeholder = "no guess";
    field.ariaLabel = `${number.key}, exact value`;

    slider.addEventListener("input", () => this.drag());
    // A drag that ends where it began sends no `change`.
    for (const end of ["change", "pointerup", "blur"]) slider.addEventListener(end, () => this.release());
    field.addEventListener("input", () => (this.isTypedIn = true));
    field.addEventListener("change", () => this.enter());
    field.addEventListener("blur", () => {
      if (this.isTypedIn) this.field.value = String(this.number.value ?? "");
      this.isTypedIn = false;
    });
    this.element.append(
      element("div", "heading", element("span", "key", number.key), this.kind, field),
      element("div", "gauge", this.ends[0], element("div", "slider", this.track, slider), this.ends[1]),
      this.summary,
      this.badges,
    );
  }

  /** Moves the controls to the written value, unless they are in the user's hands. */
  showValue(): void {
    if (this.isDragged) return;
    const { slider, field, scale } = this;
    const { value, range } = this.number;
    // Without a range the scale follows the value, and must not run away from the keys that move it.
    const keepsScale = !range && document.activeElement === slider && value !== null;
    if (!keepsScale || value < scale.low || value > scale.high) this.scale = this.number.scale;
    this.ends[0].textContent = slider.min = String(this.scale.low);
    this.ends[1].textContent = slider.max = String(this.scale.high);
    slider.step = String(this.scale.step);
    slider.value = String(value ?? this.scale.low);
    slider.ariaValueText = String(value ?? "no guess");
    field.min = String(range?.[0] ?? "");
    field.max = String(range?.[1] ?? "");
    if (!this.isTypedIn) field.value = String(value ?? "");
  }

  draw(): void {
    const { number } = this;
    const states = number.rules.map((rule) => [rule, this.actions.stateOf(rule)] as const);
    const content = JSON.stringify([number, states, this.scale]);
    if (content === this.drawn) return;
    this.drawn = content;
    this.element.classList.toggle("unsafe", number.isSafe === false);
    this.element.classList.toggle("unset", number.value === null);
    const answer = number.default === null ? [] : [`default answer: ${number.default}`];
    this.kind.textContent = [...(number.kind === "open" ? ["open"] : []), ...answer].join(", ");
    this.track.replaceChildren(...number.safe.map(({ low, high }) => this.shade(low ?? -Infinity, high ?? Infinity)));
    this.summary.replaceChildren(...sentence(number.summary));
    this.badges.replaceChildren(...states.map(([rule, state]) => ruleBadge(rule, state)));
  }

  private shade(low: number, high: number): HTMLElement {
    const width = this.scale.high - this.scale.low || 1;
    const percent = (number: number) => 100 * Math.min(Math.max((number - this.scale.low) / width, 0), 1);
    const shade = element("div", "safe");
    shade.style.left = `${percent(low)}%`;
    shade.style.width = `${percent(high) - percent(low)}%`;
    return shade;
  }

  private drag(): void {
    this.isDragged = true;
    this.field.value = this.slider.ariaValueText = String(this.slider.valueAsNumber);
    this.actions.try(this.number.key, this.slider.valueAsNumber);
  }

  private release(): void {
    if (this.isDragged) this.actions.write(this.number.key, this.slider.valueAsNumber);
    this.isDragged = false;
  }

  private enter(): void {
    if (!this.field.reportValidity() || !Number.isFinite(this.field.valueAsNumber)) return;
    this.isTypedIn = false;
    this.actions.write(this.number.key, this.field.valueAsNumber);
  }
}
