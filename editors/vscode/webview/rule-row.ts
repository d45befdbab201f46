import type { BalanceRule } from "../src/protocol";
import { element, paragraph } from "./elements";

/** A rule or a check. */
export type Judged = Pick<BalanceRule, "name" | "line" | "state" | "summary">;

/** Each state has a sign and a word as well as a color. */
const signs = { holds: "✓", fails: "✗", waits: "?", invalid: "!" };
const words = { holds: "holds", fails: "is broken", waits: "waits for a number", invalid: "has an error" };

export function ruleBadge(name: string, state: BalanceRule["state"]): HTMLElement {
  const sign = element("span", "sign", signs[state]);
  sign.role = "img";
  sign.ariaLabel = sign.title = words[state];
  return element("span", `badge ${state}`, sign, name);
}

/** The rule as written, and its arithmetic or its proof. */
export function ruleReasoning({ line, summary }: Judged): HTMLElement[] {
  return [element("code", "line", line), paragraph("summary", summary)];
}

export class RuleRow {
  readonly element = element("li", "rule");
  private drawn = "";

  constructor(public rule: Judged) {}

  draw(): void {
    const { name, line, state, summary } = this.rule;
    const content = JSON.stringify([line, state, summary]);
    if (content === this.drawn) return;
    this.drawn = content;
    this.element.replaceChildren(ruleBadge(name, state), ...ruleReasoning(this.rule));
  }
}
