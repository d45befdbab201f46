// The numbers and rules of the build that the reader's answers describe.

import { comparisons, evaluate } from "./arithmetic";
import { changeAddress } from "./history";
import { Build, isWaiting, quantitiesOf } from "./build";
import {
  type Cases,
  type Comparison,
  data,
  type Quantity,
  type Question,
  type Reading,
  type Rule,
  type Sides,
} from "./data";

export const quantities = quantitiesOf(data);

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
  const { formula, held } = quantities.get(address) ?? {};
  return personalized.has(address) || formula !== undefined || Boolean(held?.cases[0]?.answers.length);
}

/** Whether a build would take it. */
export function isAnswer(question: Question, answer: string): boolean {
  if (question.type !== "number") return question.options.some(({ id }) => id === answer);
  const [low, high] = quantities.get(question.key)?.range ?? [-Number.MAX_VALUE, Number.MAX_VALUE];
  return /^-?\d*\.?\d+(e[+-]?\d+)?$/i.test(answer) && low <= Number(answer) && Number(answer) <= high;
}

/** Those that have a switch. */
export const switched = data.questions.filter(({ type }) => type !== "text");

const answers = new Map(data.questions.map((question) => [question, question.given ?? question.usual]));

/** Those for which the address has an answer that the design does not offer, until the reader gives one. */
export const misanswered = new Set<Question>();
for (const question of switched) {
  const answer = new URLSearchParams(location.search).get(question.id);
  if (answer === null) continue;
  if (isAnswer(question, answer)) answers.set(question, answer);
  else misanswered.add(question);
}

/** So that a reload keeps the answers, and so does a link that the reader sends. */
function writeAddress(): void {
  const address = new URL(location.href);
  for (const question of switched) address.searchParams.set(question.id, answerTo(question));
  changeAddress("replaceState", address);
}

const listeners: (() => void)[] = [];
const lastListeners: (() => void)[] = [];
let build = new Build(quantities, answers);

export function readingOf(address: string): Reading {
  return build.readingOf(address);
}

export function resultOf<Result>(cases: Cases<Result>) {
  return build.resultOf(cases);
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
export function trialOf(sides: Sides | undefined, read = numberOf): Trial | undefined {
  if (!sides) return undefined;
  const left = evaluate(sides.left, read);
  const right = evaluate(sides.right, read);
  if (left === undefined || right === undefined) return undefined;
  return { left, right, comparison: sides.comparison, holds: comparisons[sides.comparison](left, right) };
}

export function lacksNumber(rule: Rule): boolean {
  return addressesOf(rule).map(readingOf).some(isWaiting);
}

/** Whether it has a number that no build may give it. */
export function isMisfit({ address, range, isWhole }: Quantity): boolean {
  const number = numberOf(address);
  if (number === undefined) return false;
  return (
    (isWhole === true && !Number.isInteger(number)) || (range !== undefined && (number < range[0] || number > range[1]))
  );
}

export function answerTo(question: Question): string {
  return answers.get(question) ?? "";
}

export function setAnswer(question: Question, answer: string): void {
  answers.set(question, answer);
  build = new Build(quantities, answers);
  misanswered.clear();
  for (const listener of [...listeners, ...lastListeners]) listener();
  writeAddress();
  // Back returns to a place, and not to the answers of that time.
  addEventListener("popstate", writeAddress);
}

/** Calls `show` now, and again after each new answer. */
export function followAnswers(show: () => void): void {
  show();
  listeners.push(show);
}

/** Calls `update` after each new answer, once all that follows the answers shows it. */
export function afterAnswers(update: () => void): void {
  lastListeners.push(update);
}
