// The numbers of the build that the reader's answers describe, resolved as core/export/snapshot.cpp does.

import { addressesIn, comparisons, evaluate } from "./arithmetic";
import { type Comparison, data, membersOf, type Quantity, type Question, type Rule, type Sides } from "./data";

export const quantities = new Map<string, Quantity>();
for (const collection of data.collections) {
  for (const record of collection.records) {
    for (const [field, written] of membersOf(record.fields)) {
      const address = `collections.${collection.id}.${record.id}.${field}`;
      if (typeof written === "number") quantities.set(address, { address, written });
    }
    for (const [index, { name }] of collection.columns.entries()) {
      const address = `collections.${collection.id}.${record.id}.${name}`;
      const steps = record.columns[index];
      if (steps) quantities.set(address, { address, formula: { steps } });
    }
  }
}
for (const quantity of data.numbers) quantities.set(quantity.address, quantity);

export function addressesOf(rule: Rule): string[] {
  return rule.parts.filter((_, index) => index % 2 === 1);
}

const readers = new Map<string, Set<Rule>>();
for (const rule of data.rules) {
  for (const address of addressesOf(rule)) readers.set(address, (readers.get(address) ?? new Set<Rule>()).add(rule));
}

export function rulesReading(address: string): Rule[] {
  return [...(readers.get(address) ?? [])];
}

export function keysSetBy(question: Question): string[] {
  return question.key ? [question.key] : [...new Set(question.options.flatMap(({ sets }) => sets.map(([key]) => key)))];
}

const personalized = new Set(data.questions.flatMap(keysSetBy));

/** Whether another answer could change it. */
export function mayChange(address: string): boolean {
  return personalized.has(address) || quantities.get(address)?.formula !== undefined;
}

export interface Reading {
  number?: number;
  /** The question whose answer set it. */
  question?: Question;
  isComputed?: boolean;
  /** It is a guess, or is computed from one. */
  isGuess?: boolean;
}

const answers = new Map(data.questions.map((question) => [question, question.given ?? question.usual]));
const listeners: (() => void)[] = [];
let readings = answeredReadings();

function answeredReadings(): Map<string, Reading> {
  const answered = new Map<string, Reading>();
  for (const [question, answer] of answers) {
    if (question.key && answer) answered.set(question.key, { number: Number(answer), question });
    const sets = question.options.find((option) => option.id === answer)?.sets ?? [];
    for (const [key, number] of sets) answered.set(key, { number, question });
  }
  return answered;
}

/** The inputs of its formula have been read. */
function read(quantity: Quantity | undefined): Reading {
  if (!quantity?.formula) return { number: quantity?.written, isGuess: quantity?.isOpen };
  const { steps } = quantity.formula;
  return {
    number: evaluate(steps, (input) => readings.get(input)?.number),
    isComputed: true,
    isGuess: addressesIn(steps).some((input) => readings.get(input)?.isGuess),
  };
}

export function readingOf(address: string): Reading {
  // A chain of formulas may be longer than the call stack.
  const pending = readings.has(address) ? [] : [address];
  const visited = new Set<string>();
  for (let next = pending.at(-1); next !== undefined; next = pending.at(-1)) {
    const quantity = quantities.get(next);
    if (!readings.has(next) && !visited.has(next)) {
      visited.add(next);
      for (const input of addressesIn(quantity?.formula?.steps ?? [])) pending.push(input);
      continue;
    }
    if (!readings.has(next)) readings.set(next, read(quantity));
    pending.pop();
  }
  return readings.get(address) ?? {};
}

export function numberOf(address: string): number | undefined {
  return readingOf(address).number;
}

export interface Trial {
  left: number;
  right: number;
  comparison: Comparison;
  holds: boolean;
}

/** Nothing when it cannot be worked out. */
export function trialOf(sides: Sides | undefined): Trial | undefined {
  if (!sides) return undefined;
  const left = evaluate(sides.left, numberOf);
  const right = evaluate(sides.right, numberOf);
  if (left === undefined || right === undefined) return undefined;
  return { left, right, comparison: sides.comparison, holds: comparisons[sides.comparison](left, right) };
}

/** Whether it reads a number that is left to the builder without a guess, or that does not exist. */
export function lacksNumber(rule: Rule): boolean {
  return addressesOf(rule).some((address) => numberOf(address) === undefined);
}

export function answerTo(question: Question): string {
  return answers.get(question) ?? "";
}

export function setAnswer(question: Question, answer: string): void {
  answers.set(question, answer);
  readings = answeredReadings();
  for (const listener of listeners) listener();
}

/** Calls `show` now, and again after each new answer. */
export function followAnswers(show: () => void): void {
  show();
  listeners.push(show);
}
