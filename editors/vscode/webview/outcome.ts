import type { Solution } from "../src/protocol";
import type { Balance } from "../src/balance-protocol";
import { element, paragraph } from "./elements";
import type { Judged } from "./rule-row";

/** "`a.b` = 2, `a.c` = 0.333333", rounded for reading. */
export function listOfNumbers(numbers: Record<string, number>): string {
  const entries = Object.entries(numbers).map(([name, value]) => {
    const shown = Number.isInteger(value) ? value : Number(value.toPrecision(6));
    return `\`${name}\` ${shown === value ? "=" : "≈"} ${shown}`;
  });
  return entries.join(", ");
}

/** A solution that leaves another preset broken is neither a success nor a failure. */
function toneOf({ status, falseUnder }: Solution): string {
  if (status !== "holds" && status !== "solved") return "fails";
  return falseUnder ? "" : "holds";
}

/** What Solve did, or why something could not be done. It stays until the numbers or rules change again. */
export class Outcome {
  readonly element = element("div", "outcome");
  private picture: string | undefined;

  constructor() {
    this.element.ariaLive = "polite";
  }

  showSolution(solution: Solution, ruleNamed: (name: string) => Judged | undefined): void {
    const { summary, changes, guesses, conflict = [] } = solution;
    const lines = [paragraph(toneOf(solution), summary)];
    if (changes) lines.push(paragraph("summary", `Now ${listOfNumbers(changes)}.`));
    if (guesses)
      lines.push(paragraph("summary", `Where there is no guess yet, this would do: ${listOfNumbers(guesses)}.`));
    for (const name of conflict) {
      lines.push(element("p", "summary", `${name}: `, element("code", "", ruleNamed(name)?.line ?? "")));
    }
    this.show(lines);
  }

  showProblem(reason: string): void {
    this.show([paragraph("fails", reason)]);
  }

  clear(): void {
    this.show([]);
  }

  /** The first picture after an outcome is the one that it speaks of. */
  follow(balance: Balance): void {
    if (!this.element.hasChildNodes()) return;
    const picture = JSON.stringify([balance.numbers, balance.rules]);
    this.picture ??= picture;
    if (picture !== this.picture) this.clear();
  }

  private show(lines: HTMLElement[]): void {
    this.picture = undefined;
    this.element.replaceChildren(...lines);
  }
}
