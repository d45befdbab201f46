// What has changed since the revision that the page was compared with.

import { Build, quantitiesOf } from "./build";
import { type Change, data, type Question } from "./data";
import { groupedBy } from "./groups";
import { answerTo, followAnswers, numberOf } from "./numbers";
import { wordsOfSentence } from "./sentences";

/** With its passages as a reader sees them. Nothing for one that has no words, such as a fence's first line. */
function inWords(change: Change): Change | undefined {
  if (!change.isProse) return change;
  const words = (side: string) => {
    const [, ruleset = "", text = ""] = /^(\(ruleset \S+\) )?(?:```[^`]*$|(.*))/s.exec(side) ?? [];
    const shown = change.isMarkdown ? wordsOfSentence(text) : text;
    return shown && ruleset + shown;
  };
  const [name, before, after] = [words(change.name), words(change.before), words(change.after)];
  if (change.subject === "authority") return name ? { ...change, name } : undefined;
  if (!before && !after) return undefined;
  return { ...change, before, after, kind: before ? (after ? change.kind : "removed") : "added" };
}

const changesByIndex = data.since?.changes.map(inWords) ?? [];
export const changes = changesByIndex.filter((change) => change !== undefined);

/** The part of an address before any place in a list. */
export function addressOf(change: Change): string {
  return change.name.replace(/\[.*/s, "");
}

/** A rename leaves what the reader sees as it was. */
const byAddress = groupedBy(
  addressOf,
  changes.filter(
    (change) =>
      change.kind !== "renamed" &&
      !change.isComputed &&
      ["number", "field", "range", "contract"].includes(change.subject),
  ),
);

/** Of a number or a record's field. */
export function changesTo(address: string): Change[] {
  return byAddress.get(address) ?? [];
}

const earlier = data.since?.earlier;
const earlierQuantities = earlier && quantitiesOf(earlier);

/** What the earlier design gave for the reader's answers, with its own defaults. Nothing if it did not offer one. */
function earlierBuild(): Build | undefined {
  if (!earlier || !earlierQuantities) return undefined;
  const answers = new Map<Question, string>(earlier.questions.map((question) => [question, question.usual]));
  for (const question of data.questions) {
    const answer = answerTo(question);
    if (answer === question.usual) continue;
    const asked = earlier.questions.find(({ id, type }) => id === question.id && type === question.type);
    if (!asked || (asked.type === "choice" && !asked.options.some(({ id }) => id === answer))) return undefined;
    answers.set(asked, answer);
  }
  return new Build(earlierQuantities, answers);
}

let before: Build | undefined;
followAnswers(() => (before = earlierBuild()));

/** Only where it was another. A preset or a formula can change a number that nobody has edited. */
export function earlierNumberOf(address: string): number | undefined {
  const number = before?.readingOf(address).number;
  return number === numberOf(address) ? undefined : number;
}

export function hasChanged(address: string): boolean {
  return changesTo(address).length > 0 || earlierNumberOf(address) !== undefined;
}

const blocks = new Map<Change, HTMLElement>();

/** Highlights a block of a chapter that holds the change with this index. */
export function markBlock(block: HTMLElement, index: number): void {
  const change = changesByIndex[index];
  if (!change || change.kind === "removed") return;
  block.classList.add("changed");
  if (blocks.has(change)) return;
  block.id ||= `changes/${index}`;
  blocks.set(change, block);
}

export function blockWith(change: Change): HTMLElement | null {
  return blocks.get(change) ?? null;
}
