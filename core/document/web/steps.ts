// A large design is built in steps, between which the browser shows what there is and answers the reader.

import { data } from "./data";

const largeSize = 300_000;
/** A row of a table costs about as much as this many characters of a chapter. */
const sizeOfRow = 100;
const itemsInBatch = 200;
const sliceMilliseconds = 40;

const sizes = [
  ...data.chapters.map(({ markdown }) => markdown.length),
  ...[data.numbers, data.rules, ...data.collections.map(({ records }) => records)].map(
    (rows) => rows.length * sizeOfRow,
  ),
];
const isLarge = sizes.reduce((sum, size) => sum + size) > largeSize;

const steps: (() => void)[] = [];
const lastSteps: (() => void)[] = [];

export function later(step: () => void): void {
  steps.push(step);
}

export function inBatches<Item>(items: Item[], add: (item: Item) => void): void {
  for (let first = 0; first < items.length; first += itemsInBatch)
    later(() => items.slice(first, first + itemsInBatch).forEach(add));
}

/** For a step that needs all else to be in the document. */
export function atLast(step: () => void): void {
  lastSteps.push(step);
}

/** False when none was left. */
function takeStep(): boolean {
  const step = steps.shift() ?? lastSteps.shift();
  if (step) step();
  else document.body.removeAttribute("aria-busy");
  return step !== undefined;
}

/** Whatever needs the whole page calls this first. */
export function finishSteps(): void {
  while (takeStep());
}

function takeSlice(): void {
  const end = performance.now() + sliceMilliseconds;
  while (performance.now() < end) if (!takeStep()) return;
  setTimeout(takeSlice);
}

export function startSteps(): void {
  document.body.classList.toggle("large", isLarge);
  document.body.setAttribute("aria-busy", "true");
  // The browser can scroll only to a place that is there.
  if (!isLarge || location.hash) finishSteps();
  else setTimeout(takeSlice, sliceMilliseconds);
  document.addEventListener("click", finishSteps, { capture: true });
}
