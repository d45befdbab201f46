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

/** The same as format_readable in core/text/numbers.hpp, for the numbers that are computed here. */
export function rounded(number: number): string {
  if (Number.isInteger(number)) return String(number);
  if (Math.abs(number) >= 1000) return String(Math.sign(number) * Math.round(Math.abs(number)));
  // An exact tie goes to the even digit, where toPrecision would round up.
  const tie = /^(-?\d\.\d\d[02468])50*(e.*)$/.exec(number.toExponential(40));
  return String(Number(tie ? tie.slice(1).join("") : number.toPrecision(4)));
}

/** Rounded, unless that would hide that they differ. */
export function distinctWords(a: number, b: number): [string, string] {
  const show = a !== b && rounded(a) === rounded(b) ? String : rounded;
  return [show(a), show(b)];
}

export function rangeWords([low, high]: [number, number]): string {
  return `${rounded(low)} to ${rounded(high)}`;
}

/** Without case and accents, for matching. */
export function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
