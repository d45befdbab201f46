// The list of changes under the cover, in a reader's words.

import { typeset } from "./arithmetic";
import { addressOf, blockWith, changes, changesTo } from "./changes";
import { prose } from "./citations";
import { type Change, data, type Free, isGroup, memberOf, membersOf, textOf } from "./data";
import { code, type Content, element, linkTo, note, part, separated, withCode } from "./elements";
import { groupedBy } from "./groups";
import { homeOfNumber, records, rules, splitAddress, withShortNames } from "./names";
import { answerWords, promptOf } from "./questions";
import { shownPicture } from "./values";
import { capitalized, countOf, distinctWords, inFull, shortened, titleOf, wordsOf } from "./words";

const longestGroupWords = 160;

/** A side of a change to a JSON file is JSON. Any other is plain text. */
function parsed(side: string): Free {
  try {
    return /^["[{]/.test(side) ? (JSON.parse(side) as Free) : side;
  } catch {
    return side;
  }
}

function valueWords(value: Free): string {
  const inner = (each: Free) => (typeof each === "object" && each ? `(${valueWords(each)})` : valueWords(each));
  if (Array.isArray(value)) return value.map(inner).join(", ") || "none";
  if (typeof value === "number") return inFull(value);
  if (!isGroup(value)) return String(value ?? "none");
  return membersOf(value)
    .map(([name, member]) => `${wordsOf(name)} ${inner(member)}`)
    .join(", ");
}

function questionOf({ subject, name }: Change) {
  const id = name.split(".")[0];
  return subject === "answer" || subject === "question" ? data.questions.find((each) => each.id === id) : undefined;
}

function sideWords(change: Change, side: string): string {
  if (!side || change.isProse) return side;
  if (change.subject === "rule" && change.kind !== "renamed") return typeset(withShortNames(side));
  const value = /^-?[\d.]+e[+-]\d+$/.test(side) ? Number(side) : parsed(side);
  const words = valueWords(value) || "nothing";
  // Such as a whole new contract, which its own part shows better.
  if (side === change.after && isGroup(value)) return shortened(words, longestGroupWords);
  const question = questionOf(change);
  return question && change.name === `${question.id}.default` ? answerWords(question, words) : words;
}

export function replacement(before: Content, after: Content): Content {
  return [before && element("del", "", before), before && after && " → ", after && element("ins", "", after)];
}

/** Both sides, with the words that they start and end with in common said once. */
function reworded(before: string, after: string): Content {
  const wordsIn = (text: string): string[] => text.match(/(?:`[^`]*`|\S)+/g) ?? [];
  const [old, fresh] = [wordsIn(before), wordsIn(after)];
  const most = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === fresh[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  // These keep their names, since two names may stand for one number.
  const middle = (words: string[]) =>
    words.length > head + tail && withCode(words.slice(head, words.length - tail).join(" "));
  return [
    head > 0 && [prose(old.slice(0, head).join(" ")), " "],
    replacement(middle(old), middle(fresh)),
    tail > 0 && [" ", prose(old.slice(-tail).join(" "))],
  ];
}

export function changeWords(change: Change): Content {
  const [was = NaN, is = NaN] = [change.before, change.after].map((side) => Number(/^computed (\S+)$/.exec(side)?.[1]));
  if (!Number.isNaN(was + is)) return [replacement(...distinctWords(was, is)), " ", note("computed")];
  const [before, after] = [sideWords(change, change.before), sideWords(change, change.after)];
  if (["newly false", "newly true", "moved"].includes(change.kind)) return withCode(withShortNames(change.after));
  if (before === after && change.isProse) return [prose(after), " ", note("only its links or formatting")];
  // Such as a number that became a text.
  if (before === after) return replacement(change.before, change.after);
  const isPhrase = change.isProse || change.subject === "rule" || change.before.startsWith('"');
  if (before && after && isPhrase) return reworded(before, after);
  return replacement(before && withCode(before), after && prose(after));
}

function pathWords(path: string[]): string[] {
  return path.map((step) => wordsOf(step).replace(/\[(\d+)\]/g, " $1"));
}

/** What changed, from the whole down to the part. */
function subjectPath(change: Change): Content[] {
  const { subject, name } = change;
  const [first = "", ...rest] = name.split(".");
  if (["number", "range", "figure", "formula"].includes(subject)) return [code(name)];
  if (subject === "rule") return [titleOf(name)];
  if (subject === "test") return [first, ...pathWords(rest)];
  const record = records.get(name.split(".", 3).join("."));
  if (record) return [record.name, ...pathWords(rest.slice(2))];
  const question = questionOf(change);
  if (!question) return subject === "answer" ? [code(name)] : pathWords([capitalized(first), ...rest]);
  const [option = "", member, ...key] = rest;
  if (!question.options.some(({ id }) => id === option)) return [promptOf(question), ...pathWords(rest)];
  const within = member === "sets" && key.length > 0 ? [code(key.join("."))] : pathWords(rest.slice(1));
  return [promptOf(question), answerWords(question, option), ...within];
}

function describe(change: Change): Content {
  const { subject, kind, name, before, after } = change;
  if (kind === "renamed") return replacement(code(before), code(after));
  if (subject === "picture") return code(name);
  // A test's title begins with its name.
  if (subject === "wording" || (subject === "test" && !name.includes("."))) return changeWords(change);
  if (subject === "authority") return [prose(name), " ", note(changeWords(change))];
  if (subject !== "record") {
    const preset = change.preset && [" ", note(`with ${change.preset}`)];
    return [element("span", "subject", separated(subjectPath(change), " › ")), " ", changeWords(change), preset];
  }
  const [collection, id] = splitAddress(name);
  const nameIn = (side: string) => textOf(memberOf(parsed(side), "name")) || titleOf(id);
  return [
    element("span", "subject", titleOf(splitAddress(collection)[1])),
    " ",
    replacement(before && nameIn(before), after && nameIn(after)),
  ];
}

/** The element that shows what changed, or else the nearest that holds it. */
function shownAt(change: Change): HTMLElement | null {
  if (change.subject === "picture") return shownPicture(change.name);
  if (change.isProse || change.subject === "test") return blockWith(change);
  const address = addressOf(change);
  const line = ["figure", "function", "check"]
    .map((role) => document.getElementById(`${role}s/${address}`))
    .find(Boolean);
  if (line && ["figure", "formula", "rule"].includes(change.subject) && !rules.has(`rules.${address}`)) return line;
  const question = `questions.${address}`;
  const ids: Partial<Record<string, string>> = {
    number: homeOfNumber(address),
    range: homeOfNumber(address),
    rule: `rules.${address.replace(/^rules\./, "")}`,
    schema: `collections.${address.replace(/^collections\./, "").split(".")[0] ?? ""}`,
    answer: question,
    question,
  };
  const parts = (ids[change.subject] ?? address).split(".");
  for (; parts.length > 1; parts.pop()) {
    const found = document.getElementById(parts.join("."));
    if (found) return found;
  }
  return blockWith(change);
}

function changeItem(change: Change): HTMLElement {
  const kind = capitalized(change.kind);
  const target = change.kind === "removed" ? null : shownAt(change);
  // A number or a field is highlighted by itself, and not with its whole row.
  if (!change.isComputed && !changesTo(addressOf(change)).includes(change)) target?.classList.add("changed");
  const label = element("dt", "", target ? linkTo(target.id, kind) : kind);
  return element("div", "", label, element("dd", "", describe(change)));
}

/** Call once all else is in the document, which this also marks. */
export function changesPart(): HTMLElement | undefined {
  if (!data.since) return undefined;
  const { revision, obstacle } = data.since;
  const unchanged = data.since.changes.length > 0 ? "Only formatting has changed." : "Nothing has changed.";
  const listed = `${countOf(changes.length, "change")}. What changed is highlighted, with each number that moved as a result.`;
  const groups = [...groupedBy(({ heading }) => heading, changes)].map(([heading, group]) => [
    element("h3", "minor", heading),
    element("dl", "facts changes", group.map(changeItem)),
  ]);
  return part(
    "changes",
    `Changes since ${revision.replace(/^([\da-f]{7})[\da-f]{33}$/, "$1")}`,
    obstacle ? withCode(obstacle) : changes.length > 0 ? listed : unchanged,
    groups,
  );
}
