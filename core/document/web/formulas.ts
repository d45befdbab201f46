// A `formulas` fence: each line with its result, its verdict or its chart, under the reader's answers.

import { typeset } from "./arithmetic";
import type { Formula, Outcome } from "./data";
import { type Content, element, fill, withCode } from "./elements";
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

function verdict({ state, words = "", isGuess }: Outcome, isCheck: boolean): Content {
  const opening = isCheck ? { holds: "Holds", fails: "Fails", unknown: "Unknown" }[state ?? "unknown"] : "No result";
  return (
    state &&
    element(
      "span",
      `verdict ${state}`,
      opening,
      isGuess && " on a guess",
      words && [": ", withCode(state === "unknown" ? words : typeset(words))],
    )
  );
}

function result(outcome: Outcome): Content {
  const { words, state, isGuess, stored } = outcome;
  return [
    !state && words && element("strong", isGuess ? "number guess" : "number", words),
    stored && [" ", element("span", "verdict fails", `The design still has ${stored}`)],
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
      const head = [
        name && role !== "function" && element("strong", "", titleOf(name)),
        " ",
        element("span", "", result(outcome), verdict(outcome, isCheck)),
      ];
      const hasHead = role === "figure" || isCheck || outcome.state;
      fill(item, [
        element(
          "div",
          "formula",
          hasHead && element("div", "rule-head", head),
          line,
          arithmetic && formulaLine(`= ${arithmetic}`),
        ),
        charts.length > 0 &&
          element(
            "div",
            "opengdd-chart",
            charts.map((markup) => chart(markup, text)),
          ),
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
      list.append(
        mark(
          formulaItem(
            formula,
            lines
              .slice(index, last + 1)
              .join("\n")
              .trim(),
          ),
          formula.lines,
        ),
      );
      index = last;
    } else if (comment) {
      list.append(mark(element("li", "comment", withCode(comment)), [first + index, first + index + 1]));
    }
  }
  return list;
}
