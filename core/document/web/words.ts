// Names and numbers as a reader would say them.

export function wordsOf(id: string): string {
  return id.replace(/[-_.]+/g, " ").trim();
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function titleOf(id: string): string {
  return capitalized(wordsOf(id));
}

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Cut between words, where the text has any. */
export function shortened(text: string, most: number): string {
  return text.length > most ? text.slice(0, most).replace(/( \S*)?$/, "…") : text;
}

export const BRIEF_DIGITS = 4;
export const FULL_DIGITS = 14;
export const DIGITS_OF_ANY_NUMBER = 17;

function roundedTo(number: number, digits: number): number {
  // An exact tie goes to the even digit, where toPrecision would round up.
  const tie = new RegExp(`^(-?\\d\\.\\d{${digits - 2}}[02468])50*(e.*)$`).exec(number.toExponential(100));
  const result = Number(tie ? tie.slice(1).join("") : number.toPrecision(digits));
  return Number.isFinite(result) ? result : number;
}

function roundedForReading(number: number, leastDigits = BRIEF_DIGITS): number {
  const isPlain = Math.abs(number) < 1e16;
  if (isPlain && Number.isInteger(number)) return number;
  let digits = leastDigits;
  let shown = roundedTo(number, digits);
  // A fraction must not pass for a whole number, unless it is only noise.
  while (isPlain && Number.isInteger(shown) && digits < FULL_DIGITS) shown = roundedTo(number, ++digits);
  return shown;
}

function spelled(number: number): string {
  const [mantissa = "", exponent] = number.toExponential().split("e");
  const power = Number(exponent);
  if (power < -9 || power > 15) return `${mantissa}e${power}`;
  return power < -6 ? number.toFixed(mantissa.replace(/\D/g, "").length - 1 - power) : String(number);
}

/** The same as format_readable in core/text/numbers.hpp, for the numbers that are computed here. */
export function rounded(number: number, leastDigits = BRIEF_DIGITS): string {
  return spelled(roundedForReading(number, leastDigits));
}

/** For a number that a person wrote or may copy. It loses only the noise of arithmetic. */
export function inFull(number: number): string {
  return rounded(number, FULL_DIGITS);
}

/** The same as format_apart: two numbers that differ never read the same. */
export function distinctWords(a: number, b: number): [string, string] {
  let [left, right] = [roundedForReading(a), roundedForReading(b)];
  const misleads = () => Math.sign(left - right) !== Math.sign(a - b);
  for (let digits = BRIEF_DIGITS + 1; misleads() && digits <= DIGITS_OF_ANY_NUMBER; digits++) {
    [left, right] = [roundedTo(a, digits), roundedTo(b, digits)];
  }
  return [spelled(left), spelled(right)];
}

export function rangeWords([low, high]: [number, number]): string {
  return `${inFull(low)} to ${inFull(high)}`;
}

/** For matching: without case and accents, and with quotation marks and dashes as a keyboard has them. */
export function folded(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[‘’‚‛ʼ′]/g, "'")
    .replace(/[“”„‟«»]/g, '"')
    .replace(/[\p{Pd}−]/gu, "-")
    .toLowerCase();
}

/** The first that a text has tells its language, since Japanese uses Chinese characters too. */
const languagesByScript = [
  ["ja", /[\p{sc=Hiragana}\p{sc=Katakana}]/u],
  ["ko", /\p{sc=Hangul}/u],
  ["zh", /\p{sc=Han}/u],
  ["he", /\p{sc=Hebrew}/u],
  ["ar", /\p{sc=Arabic}/u],
  ["el", /\p{sc=Greek}/u],
  ["th", /\p{sc=Thai}/u],
] as const;

/** Only where the script that opens a text tells it. Code does not count. */
export function languageOf(text: string): string | undefined {
  const letters = text.slice(0, 2000).replace(/`+[^`]*`+|\P{L}/gu, "");
  const foreign = letters.replace(/\p{sc=Latin}/gu, "");
  return foreign.length * 2 > letters.length
    ? languagesByScript.find(([, script]) => script.test(foreign))?.[0]
    : undefined;
}
