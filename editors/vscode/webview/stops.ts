// Where a slider can rest: at both ends, and at each multiple of the step between them. A range input's own steps
// count from its low end, and so can miss the round numbers and the high end.

import type { BalanceNumber } from "../src/protocol";

export type Scale = BalanceNumber["scale"];

function withoutRoundingError(number: number): number {
  return Number(number.toPrecision(15));
}

function within({ low, high }: Scale, number: number): number {
  return Math.min(Math.max(number, low), high);
}

function multiple(scale: Scale, count: number): number {
  return within(scale, withoutRoundingError(count * scale.step));
}

export function nearestStop(scale: Scale, number: number): number {
  const wanted = within(scale, number);
  return [scale.low, scale.high, multiple(scale, Math.round(wanted / scale.step))].reduce((nearest, stop) =>
    Math.abs(stop - wanted) < Math.abs(nearest - wanted) ? stop : nearest,
  );
}

/** Where a key takes a slider that is at `number`, if it is a key that moves sliders. */
export function stopForKey(scale: Scale, number: number, key: string): number | undefined {
  const count = withoutRoundingError(number / scale.step);
  const page = Math.max(Math.round((scale.high - scale.low) / scale.step / 10), 1);
  switch (key) {
    case "ArrowRight":
    case "ArrowUp":
      return multiple(scale, Math.floor(count) + 1);
    case "ArrowLeft":
    case "ArrowDown":
      return multiple(scale, Math.ceil(count) - 1);
    case "PageUp":
      return multiple(scale, Math.floor(count) + page);
    case "PageDown":
      return multiple(scale, Math.ceil(count) - page);
    case "Home":
      return scale.low;
    case "End":
      return scale.high;
    default:
      return undefined;
  }
}
