import { typeset } from "./arithmetic";
import { citeNumber } from "./citations";
import { data, type Rule } from "./data";
import { code, type Content, element, fill, part, verdict } from "./elements";
import { withShortNames } from "./names";
import {
  addressesOf,
  followAnswers,
  isMisfit,
  lacksNumber,
  mayChange,
  numberOf,
  quantities,
  readingOf,
  type Trial,
  trialOf,
} from "./numbers";
import { inBatches } from "./steps";
import { BRIEF_DIGITS, DIGITS_OF_ANY_NUMBER, distinctWords, rounded, titleOf } from "./words";

function line(rule: Rule, show: (address: string) => Content): Content {
  return rule.parts.map((text, index) => (index % 2 === 1 ? show(text) : typeset(text)));
}

export function ruleLine(rule: Rule): HTMLElement {
  return element("code", "line", line(rule, withShortNames));
}

/** A line of the formula language, whose texts and comments stay as they are. */
export function formulaLine(text: string): HTMLElement {
  const shown = (piece: string, index: number) => (index % 2 === 1 ? piece : typeset(withShortNames(piece)));
  return element("code", "line", text.split(/("[^"]*"|'[^']*'|#.*)/).map(shown));
}

/** The fewest with which a reader who redoes the arithmetic comes to the same verdict. No count does so for 1 ÷ 3. */
function digitsFor(rule: Rule): number {
  const trial = trialOf(rule.sides);
  if (!trial || (trial.holds && trial.comparison === "==")) return BRIEF_DIGITS;
  let digits = BRIEF_DIGITS;
  const asShown = (address: string) => Number(rounded(numberOf(address) ?? 0, digits));
  while (digits < DIGITS_OF_ANY_NUMBER && trialOf(rule.sides, asShown)?.holds !== trial.holds) digits++;
  return digits;
}

function sidesWords({ left, comparison, right }: Trial): string {
  return distinctWords(left, right).join(` ${typeset(comparison)} `);
}

function obstacleWords(rule: Rule): string {
  if (!rule.sides) return "Cannot be read";
  return lacksNumber(rule) ? "Waits for a number" : "Divides by zero, or overflows";
}

/** Two equal sides tell nothing, so an equation that holds shows its arithmetic, unless that stands beside it. */
export function verdictOf(rule: Rule, isBesideArithmetic = false): HTMLElement {
  const trial = trialOf(rule.sides);
  if (!trial) return verdict("unknown", obstacleWords(rule));
  const misfit = addressesOf(rule)
    .map((address) => quantities.get(address))
    .find((each) => each?.formula?.rule === rule.name && isMisfit(each));
  if (misfit) {
    const [low, high] = misfit.range ?? [trial.left, trial.left];
    const nearest = Math.min(Math.max(trial.left, low), high);
    const isInRange = nearest === trial.left;
    const [number] = distinctWords(trial.left, isInRange ? Math.round(nearest) : nearest);
    return verdict("fails", `Fails: ${number} ${isInRange ? "is not a whole number" : "is outside its range"}`);
  }
  const isGuess = addressesOf(rule).some((address) => readingOf(address).isGuess);
  const words = `${trial.holds ? "Holds" : "Fails"}${isGuess ? " on a guess" : ""}`;
  const arithmetic = !isBesideArithmetic && [": ", line(rule, (address) => rounded(numberOf(address) ?? NaN))];
  const reason = trial.holds && trial.comparison === "==" ? arithmetic : `: ${sidesWords(trial)}`;
  const shown = verdict(trial.holds ? "holds" : "fails", words, reason);
  if (addressesOf(rule).some((address) => readingOf(address).computedFor)) shown.classList.add("for-others");
  return shown;
}

function ruleItem(rule: Rule): HTMLElement {
  const address = `rules.${rule.name}`;
  const holder = element("span", "");
  let digits = BRIEF_DIGITS;
  const show = () => {
    digits = digitsFor(rule);
    fill(holder, verdictOf(rule, true));
  };
  if (addressesOf(rule).some(mayChange)) followAnswers(show);
  else show();
  const withNumber = (name: string) => {
    const quantity = quantities.get(name);
    return quantity ? citeNumber(quantity, () => digits) : code(name);
  };
  return element(
    "li",
    { id: address },
    element("div", "rule-head", element("strong", "", titleOf(rule.name)), " ", holder),
    ruleLine(rule),
    rule.sides && element("div", "arithmetic", line(rule, withNumber)),
  );
}

export function rulesPart(): Content {
  const introduction = "What must stay true between the numbers, however they are tuned.";
  const list = element("ul", "rules plain");
  inBatches(data.rules, (rule) => list.append(ruleItem(rule)));
  return data.rules.length > 0 && part("rules", "Rules", introduction, list);
}
