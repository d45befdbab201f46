import type { BalanceNumber } from "../src/protocol";
import type { Draft } from "./editing-keys";
import { element } from "./elements";
import { readTypedNumber, type TypedNumber } from "./typed-number";

type Limits = Pick<BalanceNumber, "range" | "isWhole">;

/** The box for an exact value. It shows the file's number whenever nothing is being typed or dragged. */
export class NumberBox implements Draft {
  // A number input would drop the comma of "2,5" unseen, in some languages.
  readonly input = element("input", "field");
  /** Why the last typed text was not taken. */
  readonly problem = element("p", "problem");
  private value: number | null = null;
  private limits: Limits = { range: null, isWhole: false };
  private isTypedIn = false;

  constructor(
    key: string,
    private readonly write: (value: number) => void,
  ) {
    const { input } = this;
    input.inputMode = "decimal";
    input.placeholder = "no guess";
    input.ariaLabel = `${key}, exact value`;
    this.problem.role = "alert";

    input.addEventListener("input", (event) => {
      this.isTypedIn = true;
      this.report("");
      // The Edit menu's Undo brings back earlier typing, which the file no longer holds.
      if (event instanceof InputEvent && event.inputType.startsWith("history")) this.cancel();
    });
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) this.commit();
    });
    input.addEventListener("blur", () => this.leave());
  }

  show(value: number | null, limits: Limits): void {
    if (value !== this.value) this.report("");
    this.value = value;
    this.limits = limits;
    if (!this.isTypedIn) this.input.value = String(value ?? "");
  }

  commit(): void {
    if (!this.isTypedIn) return;
    const typed = this.read();
    if ("problem" in typed) {
      this.report(typed.problem);
      return;
    }
    this.isTypedIn = false;
    this.write(typed.value);
  }

  /** Writes what was typed, if it can be taken, and follows the file again. */
  leave(): void {
    this.commit();
    this.dropTyping();
  }

  cancel(): boolean {
    const wasTypedIn = this.isTypedIn;
    this.dropTyping();
    this.report("");
    return wasTypedIn;
  }

  private read(): TypedNumber {
    const typed = readTypedNumber(this.input.value);
    const [low, high] = this.limits.range ?? [-Infinity, Infinity];
    if ("problem" in typed) return typed;
    if (this.limits.isWhole && !Number.isInteger(typed.value)) return { problem: "This field holds a whole number." };
    if (low <= typed.value && typed.value <= high) return typed;
    return { problem: `${typed.value} is outside the range, ${low} to ${high}.` };
  }

  private dropTyping(): void {
    this.isTypedIn = false;
    this.input.ariaInvalid = "false";
    this.show(this.value, this.limits);
  }

  private report(problem: string): void {
    this.problem.textContent = problem;
    this.input.ariaInvalid = String(problem !== "");
  }
}
