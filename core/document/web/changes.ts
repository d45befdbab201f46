// What has changed since the revision that the page was compared with.

import { type Change, data } from "./data";
import { type Content, element, linkTo, part, withCode } from "./elements";
import { homeOfNumber } from "./names";
import { capitalized, countOf } from "./words";

const changes = data.since?.changes ?? [];

/** The part of an address before any place in a list. */
function addressOf(change: Change): string {
  return change.name.replace(/\[.*/s, "");
}

function groupedBy(keyOf: (change: Change) => string, some: Change[]): Map<string, Change[]> {
  const groups = new Map<string, Change[]>();
  for (const change of some) {
    const group = groups.get(keyOf(change));
    if (group) group.push(change);
    else groups.set(keyOf(change), [change]);
  }
  return groups;
}

const byAddress = groupedBy(
  addressOf,
  changes.filter(({ subject }) => ["number", "field", "range", "contract"].includes(subject)),
);

/** Of a number or a record's field. */
export function changesTo(address: string): Change[] {
  return byAddress.get(address) ?? [];
}

/** Both sides, with the words that they start and end with in common said once. */
function reworded(before: string, after: string): Content {
  const wordsIn = (text: string): string[] => text.match(/(?:`[^`]*`|\S)+\s*/g) ?? [];
  const [old, fresh] = [wordsIn(before), wordsIn(after)];
  const most = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === fresh[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const middle = (tag: "del" | "ins", words: string[]) =>
    words.length > head + tail && [
      element(
        tag,
        "",
        withCode(
          words
            .slice(head, words.length - tail)
            .join("")
            .trim(),
        ),
      ),
      " ",
    ];
  return [
    withCode(old.slice(0, head).join("")),
    middle("del", old),
    middle("ins", fresh),
    withCode(old.slice(old.length - tail).join("")),
  ];
}

export function changeWords({ kind, before, after }: Change): Content {
  if (kind === "newly false") return withCode(after);
  if (before && after) return [element("del", "", before), " → ", element("ins", "", after)];
  return before ? element("del", "", before) : after && element("ins", "", after);
}

const blocks = new Map<Change, HTMLElement>();

/** Highlights a block of a chapter that holds the change with this index. */
export function markBlock(block: HTMLElement, index: number): void {
  const change = changes[index];
  if (!change || blocks.has(change)) return;
  block.classList.add("changed");
  block.id ||= `changes/${index}`;
  blocks.set(change, block);
}

/** The element that shows what changed, or else the nearest that holds it. */
function shownAt(change: Change): HTMLElement | null {
  if (change.isProse || change.subject === "test") return blocks.get(change) ?? null;
  const address = addressOf(change);
  const question = `questions.${address}`;
  const ids: Partial<Record<string, string>> = {
    number: homeOfNumber(address),
    range: homeOfNumber(address),
    rule: `rules.${address.replace(/^rules\./, "")}`,
    answer: question,
    question,
  };
  const parts = (ids[change.subject] ?? address).split(".");
  for (; parts.length > 1; parts.pop()) {
    const found = document.getElementById(parts.join("."));
    if (found) return found;
  }
  return blocks.get(change) ?? null;
}

function changeItem(change: Change): HTMLElement {
  const { subject, kind, name, before, after, isProse } = change;
  const target = kind === "removed" ? null : shownAt(change);
  // A number or a field is highlighted by itself, and not with its whole row.
  if (!changesTo(addressOf(change)).includes(change)) target?.classList.add("changed");
  const words =
    isProse && subject === "wording"
      ? reworded(before, after)
      : [kind !== "renamed" && [isProse ? withCode(name) : element("code", "", name), " "], changeWords(change)];
  return element(
    "div",
    "",
    element("dt", "", target ? linkTo(target.id, capitalized(kind)) : capitalized(kind)),
    element("dd", "", words),
  );
}

/** Call once all else is in the document, which this also marks. */
export function changesPart(): HTMLElement | undefined {
  if (!data.since) return undefined;
  const { revision, obstacle } = data.since;
  const summary =
    changes.length > 0
      ? `${countOf(changes.length, "change")}, highlighted where they still stand.`
      : "Nothing has changed.";
  const groups = [...groupedBy(({ heading }) => heading, changes)].map(([heading, group]) => [
    element("h4", "", heading),
    element("dl", "facts changes", group.map(changeItem)),
  ]);
  return part(
    "changes",
    `Changes since ${revision.replace(/^([\da-f]{7})[\da-f]{33}$/, "$1")}`,
    obstacle ? withCode(obstacle) : summary,
    groups,
  );
}
