// A citation reads as what it names: a number, a record's name, a color.

import { isWaiting } from "./build";
import { hasChanged } from "./changes";
import { data, memberOf, type Palette, type Prose, type Quantity, type Reading } from "./data";
import { cardButton, code, type Content, element, linkTo, withCode } from "./elements";
import { colors, entries, palettes, records, rules, splitAddress } from "./names";
import { followAnswers, mayChange, quantities, readingOf } from "./numbers";
import { rangeWords, rounded, wordsOf } from "./words";

export type Standing = "decided" | "ranged" | "guess" | "open" | "answered" | "faulty";

export function standingOf(quantity: Quantity, reading: Reading): Standing {
  if (quantity.isFaulty ?? reading.hasFault) return "faulty";
  if (reading.question) return "answered";
  if (isWaiting(reading)) return "open";
  if (reading.isGuess) return "guess";
  return quantity.range && !reading.isComputed && !quantity.line ? "ranged" : "decided";
}

function numberWords(quantity: Quantity, { number, words, hasFault }: Reading, digits?: number): string {
  if (number !== undefined) return rounded(number, digits);
  if (hasFault) return "no result";
  if (words !== undefined) return words;
  return quantity.range ? rangeWords(quantity.range) : wordsOf(splitAddress(quantity.address)[1]);
}

/** `digits` gives how many it needs at least, where it must be told from another. */
export function citeNumber(quantity: Quantity, digits?: () => number): HTMLElement {
  const button = cardButton(quantity.address, "");
  const show = () => {
    const reading = readingOf(quantity.address);
    const words = numberWords(quantity, reading, digits?.());
    const hasMoved = button.isConnected && button.textContent !== words;
    button.textContent = words;
    button.className = `number ${standingOf(quantity, reading)}`;
    if (reading.computedFor) button.classList.add("for-others");
    if (hasMoved) button.classList.add("moved");
    if (hasChanged(quantity.address)) button.classList.add("changed");
  };
  if (mayChange(quantity.address) || data.since || digits) followAnswers(show);
  else show();
  return button;
}

export function swatch(hex: string): HTMLElement {
  const chip = element("span", "swatch");
  chip.style.backgroundColor = hex;
  return chip;
}

export function swatches(palette: Palette): HTMLElement {
  return element(
    "span",
    "swatches",
    palette.colors.map(({ hex }) => swatch(hex)),
  );
}

function citeByName(address: string, ...content: Content[]): HTMLElement {
  const link = linkTo(address, content);
  link.dataset.address = address;
  return link;
}

function citeInCollection(address: string): Content {
  const record = records.get(address);
  if (record) return citeByName(address, record.name);
  const [ownerAddress, field] = splitAddress(address);
  const owner = records.get(ownerAddress);
  const value = memberOf(owner?.fields, field);
  if (!owner || typeof value !== "string")
    return owner && citeByName(ownerAddress, `${owner.name}’s ${wordsOf(field)}`);
  const target = owner.collection.fields.find(({ name }) => name === field)?.to;
  return target ? citeInCollection(`collections.${target}.${value}`) : citeByName(ownerAddress, value);
}

function citeKnown(address: string): Content {
  const quantity = quantities.get(address.replace(/^values\./, ""));
  if (quantity) return citeNumber(quantity);
  const rest = address.slice(address.indexOf(".") + 1);
  const ranged = address.startsWith("ranges.") ? quantities.get(rest) : undefined;
  if (ranged?.range) return cardButton(rest, "number ranged", rangeWords(ranged.range));
  if (/^runtime(\.[\w-]+)+$/.test(address)) return cardButton(address, "runtime", wordsOf(rest));
  if (rules.has(address) || entries.has(address)) return citeByName(address, wordsOf(rest));
  const palette = palettes.get(address);
  if (palette) return citeByName(address, swatches(palette), wordsOf(rest));
  const color = colors.get(address);
  return color ? citeByName(address, swatch(color.hex), wordsOf(color.id)) : citeInCollection(address);
}

/** Inline code. What cites nothing stays code. */
export function cite(text: string): Content {
  return citeKnown(text.trim()) ?? code(text);
}

export function prose(text: Prose): Content[] {
  return withCode(text, cite);
}
