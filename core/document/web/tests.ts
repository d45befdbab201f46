import { prose } from "./citations";
import { type Free, itemsOf, memberOf, textOf } from "./data";
import { bullets, commas, type Content, facts } from "./elements";
import { free, otherFacts } from "./values";

const steps = [
  ["given", "Given"],
  ["when", "When"],
  ["then", "Then"],
  ["scope", "For"],
  ["holds", "Always"],
] as const;

function stepWords(step: Free | undefined): Content {
  const sentences = itemsOf(step).map((sentence) => free(sentence));
  return sentences.length > 1 ? bullets(sentences) : sentences;
}

function unchangedWords(unchanged: Free | undefined): Content {
  const listed = (name: string) => commas(itemsOf(memberOf(unchanged, name)).map(textOf), prose);
  return unchanged !== undefined && [listed("values"), ", during ", listed("modes")];
}

/** An acceptance test, as given, when and then. */
export function testSteps(body: Free | undefined): Content {
  return [
    facts(
      steps.map(([name, label]) => [label, stepWords(memberOf(body, name))]),
      "facts steps",
    ),
    facts(
      [
        ["Unchanged", unchangedWords(memberOf(body, "unchanged"))],
        ["Covers", free(memberOf(body, "direction_claims") ?? [])],
        ...otherFacts(body, "type", "unchanged", "direction_claims", ...steps.map(([name]) => name)),
      ],
      "facts note",
    ),
  ];
}
