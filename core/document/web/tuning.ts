// The table of numbers, and what is said of one number.

import { citeNumber, type Standing, standingOf } from "./citations";
import { data, type Quantity } from "./data";
import { code, type Content, element, fill, linkTo, part, withCode } from "./elements";
import { groupedBy } from "./groups";
import { homeOfNumber } from "./names";
import { followAnswers, mayChange, numberOf, readingOf } from "./numbers";
import { answerWords, computedForWords } from "./questions";
import { type Column, table } from "./table";
import { inFull, wordsOf } from "./words";

export const standingWords: Record<Standing, string> = {
  decided: "Decided",
  ranged: "May be tuned within its range",
  guess: "A guess, for the builder to settle",
  open: "Open, for the builder to choose",
  answered: "Set by an answer",
  faulty: "Has an error",
};

/** Where its number comes from. */
export function originOf(quantity: Quantity): Content {
  const reading = readingOf(quantity.address);
  const { question } = reading;
  if (question) return ["Set by the answer ", linkTo(`questions.${question.id}`, answerWords(question))];
  if (!reading.isComputed && !quantity.line) return standingWords[standingOf(quantity, reading)];
  if (reading.hasFault) return ["Cannot be computed", reading.words && [": ", withCode(reading.words)]];
  const rule = quantity.formula?.rule;
  return [
    reading.isGuess ? "Computed from a guess" : "Computed",
    rule && [" by ", linkTo(`rules.${rule}`, wordsOf(rule))],
    reading.computedFor && `, ${computedForWords(reading.computedFor)}`,
  ];
}

/** The range, with a mark where the number stands in it. */
export function gauge({ address, range }: Quantity): Content {
  if (!range) return undefined;
  const [low, high] = range;
  const number = numberOf(address);
  const track = element("span", "track", element("span", "unseen", " to "));
  if (number !== undefined && low <= number && number <= high) {
    track.classList.add("marked");
    track.style.setProperty("--at", `${high > low ? (100 * (number - low)) / (high - low) : 50}%`);
  }
  return element("span", "gauge", element("span", "", inFull(low)), track, element("span", "", inFull(high)));
}

function unusualOrigin(quantity: Quantity): Content {
  const origin = originOf(quantity);
  return origin !== standingWords.decided && origin;
}

function following(quantity: Quantity, show: (quantity: Quantity) => Content): Content {
  if (!mayChange(quantity.address)) return show(quantity);
  const holder = element("span", "");
  followAnswers(() => fill(holder, show(quantity)));
  return holder;
}

export function numbersPart(): Content {
  const keys = data.numbers.filter(({ address }) => homeOfNumber(address).startsWith("values."));
  if (keys.length === 0) return false;
  const columns: Column<Quantity>[] = [
    { title: "Name", cell: ({ address }) => code(address), sortKey: ({ address }) => address },
    { title: "Value", isNumeric: true, cell: (key) => citeNumber(key), sortKey: ({ address }) => numberOf(address) },
  ];
  if (keys.some(({ range }) => range)) columns.push({ title: "Range", cell: (key) => following(key, gauge) });
  if (keys.some((key) => mayChange(key.address) || unusualOrigin(key))) {
    columns.push({
      title: "Standing",
      cell: (key) => following(key, unusualOrigin),
      sortKey: (key) => standingOf(key, readingOf(key.address)),
    });
  }
  // tuning.json keeps the open numbers apart, and a reader looks for each among its kin.
  const rows = [...groupedBy(({ address }) => address.split(".")[0] ?? "", keys).values()].flat();
  const shown = table("Numbers", columns, rows, ({ address }) => ({ id: homeOfNumber(address) }));
  shown.classList.add("numbers");
  return part("numbers", "Numbers", "Each is decided, unless it says otherwise.", shown);
}
