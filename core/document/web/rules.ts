import { typeset } from "./arithmetic";
import { changesTo } from "./changes";
import { citeNumber } from "./citations";
import { data, type Rule } from "./data";
import { type Content, element, fill, part } from "./elements";
import { addressesOf, followAnswers, quantities, readingOf, type Trial, trialOf } from "./numbers";
import { rounded, titleOf } from "./words";

function line(rule: Rule, show: (address: string) => Content): Content {
  return rule.parts.map((text, index) => (index % 2 === 1 ? show(text) : typeset(text)));
}

export function ruleLine(rule: Rule): HTMLElement {
  return element(
    "code",
    "line",
    line(rule, (address) => address.replace(/^collections\./, "")),
  );
}

/** Exact where rounding would hide why the two sides differ. */
function sidesWords({ left, right }: Trial, comparison: string): string {
  const show = left !== right && rounded(left) === rounded(right) ? String : rounded;
  return `${show(left)} ${typeset(comparison)} ${show(right)}`;
}

export function verdictOf(rule: Rule): HTMLElement {
  const trial = trialOf(rule);
  if (!trial || !rule.sides)
    return element("span", "verdict unknown", rule.sides ? "Cannot be worked out" : "Cannot be read");
  const isGuess = addressesOf(rule).some((address) => readingOf(address).isGuess);
  return element(
    "span",
    `verdict ${trial.holds ? "holds" : "fails"}`,
    `${trial.holds ? "Holds" : "Fails"}${isGuess ? " on a guess" : ""}: ${sidesWords(trial, rule.sides.comparison)}`,
  );
}

function ruleItem(rule: Rule): HTMLElement {
  const address = `rules.${rule.name}`;
  const verdict = element("span", "");
  followAnswers(() => fill(verdict, verdictOf(rule)));
  const withNumber = (name: string) => {
    const quantity = quantities.get(name);
    return quantity ? citeNumber(quantity) : element("code", "", name);
  };
  return element(
    "li",
    { id: address, class: changesTo(address).length > 0 ? "changed" : undefined },
    element("div", "rule-head", element("strong", "", titleOf(rule.name)), " ", verdict),
    element("div", "", ruleLine(rule)),
    rule.sides && element("div", "arithmetic", line(rule, withNumber)),
  );
}

export function rulesPart(): Content {
  const introduction = "What must stay true between the numbers, however they are tuned.";
  return (
    data.rules.length > 0 &&
    part("rules", "Rules", introduction, element("ul", "rules plain", data.rules.map(ruleItem)))
  );
}
