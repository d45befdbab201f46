// What the design names, by address. The element that shows a thing has its address for an id.

import { type Collection, data, type Free, memberOf, membersOf, type Palette, textOf } from "./data";
import { titleOf } from "./words";

export interface NamedRecord {
  address: string;
  name: string;
  /** The field that gave the name. */
  nameField?: string;
  fields: Free | undefined;
  collection: Collection;
}

export const records = new Map<string, NamedRecord>();
for (const collection of data.collections) {
  for (const { id, fields, nameField } of collection.records) {
    const address = `collections.${collection.id}.${id}`;
    const name = nameField === undefined ? titleOf(id) : textOf(memberOf(fields, nameField));
    records.set(address, { address, name, nameField, fields, collection });
  }
}

export const rules = new Map(data.rules.map((rule) => [`rules.${rule.name}`, rule]));
export const palettes = new Map(data.palettes.map((palette) => [`palette.${palette.id}`, palette]));

export const colors = new Map<string, Palette["colors"][number]>(
  data.palettes.flatMap((palette) =>
    palette.colors.map((color) => [`palette.${palette.id}.${color.id}`, color] as const),
  ),
);

export const directionGroups = ["pillars", "mood", "must_keep", "anti", "colors", "contrast", "timing"] as const;

/** Things that are cited by their own words, each with a sentence about it, or none. */
export const entries = new Map<string, string>();
for (const { id } of data.collections) entries.set(`collections.${id}`, "");
for (const { id, summary } of data.contracts) entries.set(`contracts.${id}`, summary);
for (const [id] of membersOf(data.clocks)) entries.set(`clocks.${id}`, "");
for (const group of directionGroups) {
  for (const [id, entry] of membersOf(memberOf(data.direction, group))) {
    entries.set(`${group}.${id}`, textOf(entry) || textOf(memberOf(entry, "intent") ?? memberOf(entry, "not")));
  }
}

/** An address without its last part, and that part. */
export function splitAddress(address: string): [string, string] {
  const dot = address.lastIndexOf(".");
  return [address.slice(0, Math.max(dot, 0)), address.slice(dot + 1)];
}

/** A reader needs no `collections.` in front of a record's name. */
export function withShortNames(text: string): string {
  return text.replace(/(?<![\w.])collections\./g, "");
}

/** The id of the element that shows a number. */
export function homeOfNumber(address: string): string {
  return /^(collections|contracts)\./.test(address) ? splitAddress(address)[0] : `values.${address}`;
}

/** The id of the element that shows a check's verdict. */
export function checkId(collection: Collection, name: string): string {
  return `collections.${collection.id}/${name.replace(/\s/g, "-")}`;
}
