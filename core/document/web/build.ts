// The numbers that a design gives under some answers, as core/compute/build.hpp has them. A reader may type any
// number as an answer, so the page repeats the rules' arithmetic. A test holds it to `export`.

import { addressesIn, evaluate } from "./arithmetic";
import { membersOf, type Quantity, type Question, type Tuning } from "./data";

export interface Reading {
  number?: number;
  /** The question whose answer set it. */
  question?: Question;
  isComputed?: boolean;
  /** It is a guess, or is computed from one. */
  isGuess?: boolean;
  /** It has no number because a formula divides by zero or overflows, and not for lack of a guess. */
  hasFault?: boolean;
}

/** For a number that is left to the builder without a guess, or that does not exist. */
export function isWaiting({ number, hasFault }: Reading): boolean {
  return number === undefined && !hasFault;
}

/** By address, with the records' numbers and computed columns. */
export function quantitiesOf({ numbers, collections }: Tuning): Map<string, Quantity> {
  const quantities = new Map<string, Quantity>();
  for (const collection of collections) {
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
  for (const quantity of numbers) quantities.set(quantity.address, quantity);
  return quantities;
}

export class Build {
  private readonly readings = new Map<string, Reading>();

  constructor(
    private readonly quantities: Map<string, Quantity>,
    answers: Iterable<[Question, string]>,
  ) {
    for (const [question, answer] of answers) {
      if (question.key && answer) this.readings.set(question.key, { number: Number(answer), question });
      const sets = question.options.find((option) => option.id === answer)?.sets ?? [];
      for (const [key, number] of sets) this.readings.set(key, { number, question });
    }
  }

  readingOf(address: string): Reading {
    // A chain of formulas may be longer than the call stack.
    const pending = this.readings.has(address) ? [] : [address];
    const visited = new Set<string>();
    for (let next = pending.at(-1); next !== undefined; next = pending.at(-1)) {
      const quantity = this.quantities.get(next);
      if (!this.readings.has(next) && !visited.has(next)) {
        visited.add(next);
        for (const input of addressesIn(quantity?.formula?.steps ?? [])) pending.push(input);
        continue;
      }
      if (!this.readings.has(next)) this.readings.set(next, this.read(quantity));
      pending.pop();
    }
    return this.readings.get(address) ?? {};
  }

  /** The inputs of its formula have been read. */
  private read(quantity: Quantity | undefined): Reading {
    if (!quantity?.formula) return { number: quantity?.written, isGuess: quantity?.isOpen };
    const { steps } = quantity.formula;
    const number = evaluate(steps, (input) => this.readings.get(input)?.number);
    const inputs = addressesIn(steps).map((input) => this.readings.get(input) ?? {});
    return {
      number,
      isComputed: true,
      isGuess: inputs.some((input) => input.isGuess),
      hasFault: number === undefined && !inputs.some(isWaiting),
    };
  }
}
