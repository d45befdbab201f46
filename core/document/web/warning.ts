// What the reader must know of the answers in force. It stays in view, also on a phone.

import { type Cases, data } from "./data";
import { type Content, element, fill, linkTo } from "./elements";
import { idOf } from "./formulas";
import { checkId, homeOfNumber } from "./names";
import { followAnswers, isMisfit, lacksNumber, misanswered, resultOf, switched, trialOf } from "./numbers";
import { answerWords, computedForWords, promptOf } from "./questions";
import { countOf } from "./words";

const formulas = data.chapters.flatMap((chapter) => chapter.formulas);

/** The ids of the checks that fail, of those that read an answer. */
function brokenChecks(): string[] {
  const resultIfAnswered = <Result>(cases: Cases<Result>) =>
    cases[0]?.answers.length ? resultOf(cases).result : undefined;
  return [
    ...formulas.filter(({ role, cases }) => role === "check" && resultIfAnswered(cases)?.state === "fails").map(idOf),
    ...data.collections.flatMap((collection) =>
      collection.checks
        .filter(({ cases }) => resultIfAnswered(cases)?.counts.fails)
        .map(({ name }) => checkId(collection, name)),
    ),
  ];
}

function breakages(): Content {
  const rules = data.rules
    .filter((rule) => rule.sides && !lacksNumber(rule) && !trialOf(rule.sides)?.holds)
    .map(({ name }) => `rules.${name}`);
  const linkToFirst = (ids: string[], noun: string) => ids[0] && linkTo(ids[0], countOf(ids.length, noun));
  const [rule, check] = [linkToFirst(rules, "rule"), linkToFirst(brokenChecks(), "check")];
  const misfit = data.numbers.find(isMisfit);
  return [
    (rule ?? check) && ["With these answers, the numbers break ", rule, rule && check && " and ", check, ". "],
    misfit && [
      "With these answers, ",
      linkTo(homeOfNumber(misfit.address), misfit.address),
      " leaves its range or is not whole. ",
    ],
  ];
}

function otherAnswers(): Content {
  const held: { cases?: Cases<unknown> }[] = [
    ...formulas,
    ...data.collections.flatMap(({ columns, checks }) => [...columns, ...checks]),
  ];
  const answers = new Map(held.flatMap(({ cases }) => (cases && resultOf(cases).computedFor) ?? []));
  return answers.size > 0 && element("span", "aside", `What has a * was computed ${computedForWords([...answers])}.`);
}

export function answersWarning(): Content {
  if (switched.length === 0) return false;
  const warning = element("p", { class: "warning", role: "status" });
  followAnswers(() => {
    const unknown = [...misanswered].map(
      (question) =>
        `This link’s answer to “${promptOf(question)}” is not offered, so the page shows ${answerWords(question)}. `,
    );
    fill(warning, [unknown, breakages(), otherAnswers()]);
  });
  return warning;
}
