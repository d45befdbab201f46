// A `formulas` fence: each line with its result, its verdict or its chart, under the reader's answers.

import { typeset } from "./arithmetic";
import type { Formula, Outcome } from "./data";
import { type Content, element, fill, verdict, withCode } from "./elements";
import { followAnswers, resultOf } from "./numbers";
import { formulaLine } from "./rules";
import { scroller } from "./table";
import { titleOf } from "./words";

export function idOf({ role, name }: Formula): string {
  return `${role}s/${name}`;
}

/** The markup is chart_html's, in which all of the package's text is escaped. */
function chart(markup: string, label: string): HTMLElement {
  const template = element("template", "");
  template.innerHTML = markup;
  const table = template.content.querySelector("table");
  return table ? scroller(table, label) : element("div", "plot", template.content.querySelector("svg") ?? undefined);
}

function verdictOn({ state, words = "", isGuess }: Outcome, isCheck: boolean): Content {
  if (!state) return false;
  const opening = isCheck ? titleOf(state) : "No result";
  const reason = words && [": ", withCode(state === "unknown" ? words : typeset(words))];
  return verdict(state, opening, isGuess && " on a guess", reason);
}

function result(outcome: Outcome): Content {
  const { words, state, isGuess, stored } = outcome;
  return [
    !state && words && element("strong", isGuess ? "number guess" : "number", words),
    stored && [" ", verdict("fails", `The design still has ${stored}`)],
  ];
}

function formulaItem(formula: Formula, text: string): HTMLElement {
  const { role, name, cases } = formula;
  const isCheck = role === "check";
  const line = formulaLine(isCheck ? text.slice(text.indexOf(":") + 1).trim() : text);
  const item = element("li", { id: name ? idOf(formula) : undefined });
  let shown: Outcome | undefined;
  followAnswers(() => {
    const { result: outcome = {}, computedFor } = resultOf(cases);
    if (outcome !== shown) {
      const { arithmetic, charts = [] } = outcome;
      const title = name && role !== "function" && element("strong", "", titleOf(name));
      const head = element(
        "div",
        "rule-head",
        title,
        " ",
        element("span", "", result(outcome), verdictOn(outcome, isCheck)),
      );
      const hasHead = role === "figure" || isCheck || outcome.state;
      const drawn = charts.map((markup) => chart(markup, text));
      fill(item, [
        element("div", "formula", hasHead && head, line, arithmetic && formulaLine(`= ${arithmetic}`)),
        drawn.length > 0 && element("div", "opengdd-chart", drawn),
      ]);
    }
    shown = outcome;
    item.querySelector(".rule-head > span, .line")?.classList.toggle("for-others", computedFor !== undefined);
  });
  return item;
}

/** `first` is the chapter's line of the first of `lines`. `mark` highlights an item if its lines have changed. */
export function formulasFence(
  lines: string[],
  first: number,
  formulas: Map<number, Formula>,
  mark: (item: HTMLElement, lines: [number, number]) => HTMLElement,
): HTMLElement {
  const list = element("ul", "formulas plain");
  for (let index = 0; index < lines.length; index++) {
    const formula = formulas.get(first + index);
    const comment = lines[index]?.replace(/^\s*#/, "").trim();
    if (formula) {
      const last = formula.lines[1] - first - 1;
      const text = lines.slice(index, last + 1).join("\n");
      list.append(mark(formulaItem(formula, text.trim()), formula.lines));
      index = last;
    } else if (comment) {
      list.append(mark(element("li", "comment", withCode(comment)), [first + index, first + index + 1]));
    }
  }
  return list;
}
