export type TypedNumber = { value: number } | { problem: string };

const decimal = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const thousandsOrDecimal = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** Takes a comma as a decimal point, except where it could as well mark thousands. */
export function readTypedNumber(typed: string): TypedNumber {
  const text = typed.normalize("NFKC").replace("−", "-").trim();
  const value = Number(text.replace(",", "."));
  if (!decimal.test(text) || !Number.isFinite(value)) return { problem: "Type a number, such as 12 or 2.5." };
  if (thousandsOrDecimal.test(text)) {
    return { problem: `${text} could mean ${text.replace(",", "")} or ${value}. Type the one that you mean.` };
  }
  return { value };
}
