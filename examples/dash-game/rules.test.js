import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { advance, dash, newFox, roofAt, roofWidth } from "./rules.js";

const tuning = JSON.parse(readFileSync(new URL("numbers.json", import.meta.url), "utf8")).values;

function play(fox, direction, seconds, frameRate = 60) {
  for (let frame = 0; frame < seconds * frameRate; frame++) advance(fox, direction, 1 / frameRate, tuning);
}

for (const frameRate of [30, 144]) {
  test(`AT-1: one dash clears a gap, at ${frameRate} frames a second`, () => {
    const fox = newFox(roofWidth);
    dash(fox, tuning);
    play(fox, 0, 1, frameRate);
    assert.equal(fox.hasFallen, false);
    assert.equal(roofAt(fox.x, tuning), 1);
  });
}

test("a fox that walks over the edge falls", () => {
  const fox = newFox(roofWidth);
  play(fox, 1, 1);
  assert.equal(fox.hasFallen, true);
});
