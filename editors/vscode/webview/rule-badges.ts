import { element, setChildren } from "./elements";
import { type Judged, ruleBadge, ruleReasoning } from "./rule-row";

/** The rules that read a number. Pressing one unfolds its arithmetic in place, where it stays in view during a drag. */
export class RuleBadges {
  private readonly list = element("div", "badges");
  private readonly reasoning = element("div", "reasoning");
  readonly element = element("div", "", this.list, this.reasoning);
  private buttons = new Map<string, HTMLButtonElement>();
  private rules: Judged[] = [];
  private unfolded: string | undefined;

  draw(rules: Judged[]): void {
    this.rules = rules;
    this.buttons = new Map(rules.map((rule) => [rule.name, this.buttonFor(rule)]));
    setChildren(this.list, [...this.buttons.values()]);
    const unfolded = rules.find(({ name }) => name === this.unfolded);
    this.reasoning.replaceChildren(...(unfolded ? ruleReasoning(unfolded) : []));
  }

  /** Keeps the button that the rule has, and with it the focus. */
  private buttonFor({ name, state }: Judged): HTMLButtonElement {
    const button = this.buttons.get(name) ?? element("button", "");
    button.replaceChildren(ruleBadge(name, state));
    button.ariaExpanded = String(name === this.unfolded);
    // Tab goes from number to number, and stops only for a rule that needs a look.
    button.tabIndex = state === "holds" && name !== this.unfolded ? -1 : 0;
    button.onclick = () => {
      this.unfolded = name === this.unfolded ? undefined : name;
      this.draw(this.rules);
    };
    return button;
  }
}
