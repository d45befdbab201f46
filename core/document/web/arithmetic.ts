// §4 Arithmetic: binary64, and every step must be finite. core/syntax/rule_arithmetic.cpp does the same.

import type { Comparison, Operation, Steps } from "./data";

const operations: Record<Operation, (...operands: number[]) => number> = {
  negate: (a) => -a,
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  min: Math.min,
  max: Math.max,
  floor: Math.floor,
};

export const comparisons: Record<Comparison, (left: number, right: number) => boolean> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** Nothing when a name has no number, or a step has no finite result. */
export function evaluate(steps: Steps, numberOf: (address: string) => number | undefined): number | undefined {
  const stack: number[] = [];
  for (const step of steps) {
    let result: number | undefined;
    if (typeof step === "number") result = step;
    else if (typeof step === "string") result = numberOf(step);
    else result = operations[step[0]](...stack.splice(-step[1]));
    if (result === undefined || !Number.isFinite(result)) return undefined;
    stack.push(result);
  }
  return stack.pop();
}

export function addressesIn(steps: Steps): string[] {
  return steps.filter((step) => typeof step === "string");
}

const signs: Record<string, string> = { "==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "*": "×", "/": "÷", "-": "−" };

/** With the signs of print. A hyphen inside a name or an exponent stays. */
export function typeset(text: string): string {
  return text.replace(/[=!<>]=|[*/]|\w(?:-\w)+|-/g, (sign) => signs[sign] ?? sign);
}
