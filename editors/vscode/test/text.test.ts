// The corners of what the extension computes by itself. These need no editor.

import assert from "node:assert/strict";
import { it } from "node:test";
import { folderNameFor } from "../src/folder-name";
import { applyPatches, inverseOf, patchFor } from "../src/patch";
import { nearestStop, stopForKey } from "../webview/stops";
import { readTypedNumber } from "../webview/typed-number";

it("takes back a change to one of many equal lines, after lines were added above", () => {
  const text = `[\r\n${"  1,\r\n".repeat(40)}  2\r\n]`;
  const place = text.indexOf("1", 100);
  const [patch, changed] = patchFor(text, place, place + 1, "7");
  assert.equal(applyPatches(`\r\n${changed}`, inverseOf([patch])), `\r\n${text}`);
  assert.equal(applyPatches(changed.replace("7", "75"), inverseOf([patch])), undefined);
});

it("takes back two changes to one line", () => {
  const text = '{"a":1,"b":1}';
  const [first, between] = patchFor(text, 11, 12, "22");
  const [second, changed] = patchFor(between, 5, 6, "33");
  assert.equal(changed, '{"a":33,"b":22}');
  assert.equal(applyPatches(changed, inverseOf([first, second])), text);
});

it("reads a typed number only where it has one meaning", () => {
  for (const [typed, value] of Object.entries({
    "0,125": 0.125,
    " −,5 ": -0.5,
    "1.500": 1.5,
    "１２": 12,
    "1e3": 1000,
  })) {
    assert.deepEqual(readTypedNumber(typed), { value }, typed);
  }
  for (const typed of ["", "12,000", "1,000.5", "1 500", "0x10", "1e999", "2*3"]) {
    assert.ok("problem" in readTypedNumber(typed), typed);
  }
});

it("walks a slider through every short decimal, from end to end and back", () => {
  const scale = { low: -0.305, high: 0.705, step: 0.01 };
  const stops = [-0.305, ...Array.from({ length: 101 }, (_, index) => (index - 30) / 100), 0.705];
  stops.forEach((stop, index) => {
    assert.equal(stopForKey(scale, stop, "ArrowRight"), stops[index + 1] ?? stop);
    assert.equal(stopForKey(scale, stop, "ArrowLeft"), stops[index - 1] ?? stop);
    assert.equal(nearestStop(scale, stop + 0.001), stop);
  });
});

it("makes a folder name that Windows allows", () => {
  const names = { "Füchse 狐": "Füchse 狐", "../A/B: C?": "A B C", "Wait...": "Wait", Con: "Con game", "???": "" };
  for (const [game, folder] of Object.entries(names)) assert.equal(folderNameFor(game), folder);
});
