import { typeset } from "./arithmetic";
import { citeNumber } from "./citations";
import { data, type Rule } from "./data";
import { type Content, element, fill, part } from "./elements";
import {
  addressesOf,
  followAnswers,
  isMisfit,
  lacksNumber,
  numberOf,
  quantities,
  readingOf,
  type Trial,
  trialOf,
} from "./numbers";
import { distinctWords, rounded, titleOf } from "./words";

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

export function sidesWords({ left, comparison, right }: Trial): string {
  return distinctWords(left, right).join(` ${typeset(comparison)} `);
}

function obstacleWords(rule: Rule): string {
  if (!rule.sides) return "Cannot be read";
  return lacksNumber(rule) ? "Waits for a number" : "Divides by zero, or overflows";
}

/** Two equal sides tell nothing, so an equation that holds shows its arithmetic, unless that stands beside it. */
export function verdictOf(rule: Rule, isBesideArithmetic = false): HTMLElement {
  const trial = trialOf(rule.sides);
  if (!trial) return element("span", "verdict unknown", obstacleWords(rule));
  const misfit = addressesOf(rule)
    .map((address) => quantities.get(address))
    .find((each) => each?.formula?.rule === rule.name && isMisfit(each));
  if (misfit) {
    const fault = misfit.range ? "is outside its range" : "is not a whole number";
    return element("span", "verdict fails", `Fails: ${rounded(trial.left)} ${fault}`);
  }
  const isGuess = addressesOf(rule).some((address) => readingOf(address).isGuess);
  const words = `${trial.holds ? "Holds" : "Fails"}${isGuess ? " on a guess" : ""}`;
  const arithmetic = !isBesideArithmetic && [": ", line(rule, (address) => rounded(numberOf(address) ?? NaN))];
  const reason = trial.holds && trial.comparison === "==" ? arithmetic : `: ${sidesWords(trial)}`;
  return element("span", `verdict ${trial.holds ? "holds" : "fails"}`, words, reason);
}

function ruleItem(rule: Rule): HTMLElement {
  const address = `rules.${rule.name}`;
  const verdict = element("span", "");
  followAnswers(() => fill(verdict, verdictOf(rule, true)));
  const withNumber = (name: string) => {
    const quantity = quantities.get(name);
    return quantity ? citeNumber(quantity) : element("code", "", name);
  };
  return element(
    "li",
    { id: address },
    element("div", "rule-head", element("strong", "", titleOf(rule.name)), " ", verdict),
    ruleLine(rule),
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
