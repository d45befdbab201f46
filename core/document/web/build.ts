// The numbers that a design gives under some answers, as core/compute/build.hpp has them. A reader may type any
// number as an answer, so the page repeats the rules' arithmetic, and a test holds it to `export`. What any other
// formula gives is looked up.

import { addressesIn, evaluate } from "./arithmetic";
import { type Answer, type Cases, membersOf, type Quantity, type Question, type Reading, type Tuning } from "./data";

/** For a number that is left to the builder without a guess, or that does not exist. */
export function isWaiting({ number, words, hasFault }: Reading): boolean {
  return number === undefined && words === undefined && !hasFault;
}

/** By address, with the records' numbers and computed columns. */
export function quantitiesOf({ numbers, collections }: Tuning): Map<string, Quantity> {
  const quantities = new Map<string, Quantity>();
  for (const collection of collections) {
    for (const [index, record] of collection.records.entries()) {
      for (const [field, written] of membersOf(record.fields)) {
        const address = `collections.${collection.id}.${record.id}.${field}`;
        if (typeof written === "number") quantities.set(address, { address, written });
      }
      for (const { name, line, cases } of collection.columns) {
        const address = `collections.${collection.id}.${record.id}.${name}`;
        const held = cases?.some(({ result }) => result[index] !== null) ? { cases, index } : undefined;
        if (held ?? quantities.has(address))
          quantities.set(address, { ...quantities.get(address), address, line, held });
      }
    }
  }
  for (const quantity of numbers)
    quantities.set(quantity.address, { ...quantities.get(quantity.address), ...quantity });
  return quantities;
}

export class Build {
  private readonly readings = new Map<string, Reading>();
  private readonly answers = new Map<string, string>();
  private readonly numberQuestions = new Set<string>();
  private readonly chosenCases = new Map<Cases<unknown>, unknown>();

  constructor(
    private readonly quantities: Map<string, Quantity>,
    answers: Iterable<[Question, string]>,
  ) {
    for (const [question, answer] of answers) {
      this.answers.set(question.id, answer);
      if (question.type === "number") this.numberQuestions.add(question.id);
      if (question.key && answer) this.readings.set(question.key, { number: Number(answer), question });
      const sets = question.options.find((option) => option.id === answer)?.sets ?? [];
      for (const [key, number] of sets) this.readings.set(key, { number, question });
    }
  }

  /** The case for these answers, or else the nearest, with those of its answers that are others. */
  resultOf<Result>(cases: Cases<Result>): { result?: Result; computedFor?: Answer[] } {
    if (!this.chosenCases.has(cases)) {
      const [nearest] = cases
        .map(({ answers, result }) => ({ result, others: answers.filter((answer) => !this.gives(answer)) }))
        .sort((a, b) => a.others.length - b.others.length);
      this.chosenCases.set(cases, nearest?.others.length ? { ...nearest, computedFor: nearest.others } : nearest);
    }
    return this.chosenCases.get(cases) ?? {};
  }

  private gives([question, answer]: Answer): boolean {
    const given = this.answers.get(question);
    return given === answer || (this.numberQuestions.has(question) && Number(given) === Number(answer));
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
    if (quantity?.held) {
      const { result, computedFor } = this.resultOf(quantity.held.cases);
      const held = result?.[quantity.held.index];
      return { ...(typeof held === "number" ? { number: held } : held), isComputed: true, computedFor };
    }
    if (!quantity?.formula) return { number: quantity?.written, isGuess: quantity?.isOpen };
    const { steps } = quantity.formula;
    const number = evaluate(steps, (input) => this.readings.get(input)?.number);
    const inputs = addressesIn(steps).map((input) => this.readings.get(input) ?? {});
    return {
      number,
      isComputed: true,
      isGuess: inputs.some((input) => input.isGuess),
      hasFault: number === undefined && !inputs.some(isWaiting),
      computedFor: inputs.find((input) => input.computedFor)?.computedFor,
    };
  }
}
