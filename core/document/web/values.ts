// Shows what a designer shapes freely: the fields of a record, a direction entry, a test's extras.

import { cite, prose } from "./citations";
import { data, type Field, type Free, isGroup, memberOf, membersOf, textOf } from "./data";
import { bullets, commas, type Content, element, type Fact, facts, separated } from "./elements";
import { records } from "./names";
import { inFull, titleOf, wordsOf } from "./words";

const pictures = new Map(data.pictures.map((picture) => [picture.path, picture]));

/** The `data:` address of one that is embedded. */
export function sourceOf(path: string): string | undefined {
  return pictures.get(path)?.source;
}

const firstShown = new Map<string, HTMLElement>();

/** Where the page first shows a picture, or links to it. */
export function shownPicture(path: string): HTMLElement | null {
  const shown = firstShown.get(path) ?? null;
  if (shown) shown.id ||= `pictures/${path.replace(/\s/g, "-")}`;
  return shown;
}

export function showing(path: string, shown: HTMLElement): HTMLElement {
  if (!firstShown.has(path)) firstShown.set(path, shown);
  return shown;
}

/** One that is not embedded is named, and never fetched. */
export function picture(path: string, description: string): HTMLElement {
  const { source, failure = "it is not a picture inside the package" } = pictures.get(path) ?? {};
  if (source) return showing(path, element("img", { src: source, alt: description }));
  return element("span", "left-out", `The picture “${description || path}” is left out, because ${failure}.`);
}

function plain(value: null | boolean | number): string {
  if (typeof value === "number") return inFull(value);
  if (value === null) return "none";
  return value ? "yes" : "no";
}

/** `showText` is `prose`, unless backticks mean nothing in this value. */
export function free(value: Free, showText: (text: string) => Content = prose): Content {
  if (typeof value === "string") return showText(value);
  if (isGroup(value)) return facts(membersOf(value).map(([name, inner]) => [titleOf(name), free(inner, showText)]));
  if (!Array.isArray(value)) return plain(value);
  const items = value.map((item) => free(item, showText));
  const isBrief = value.every((item) => (typeof item === "string" ? !item.includes(" ") : typeof item !== "object"));
  return isBrief || items.length === 1 ? separated(items, ", ") : bullets(items);
}

const gridTones = 8;
const mostGridCells = 10_000;
const tonesByField = new Map<Field, Map<string, number>>();

/** A mark has one tone in every grid of a field, and none if it is a blank or a dot. */
function toneOf(field: Field, mark: string): string {
  if (" .·_".includes(mark)) return "";
  const tones = tonesByField.get(field) ?? new Map<string, number>();
  tonesByField.set(field, tones);
  if (!tones.has(mark)) tones.set(mark, tones.size % gridTones);
  return `tone-${tones.get(mark) ?? 0}`;
}

function grid(lines: string[], field: Field): HTMLElement {
  const rows = lines.map((line) => Array.from(line));
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 1);
  if (width * rows.length > mostGridCells) return element("pre", "", lines.join("\n"));
  const drawnRow = (row: string[]) => row.map((mark) => element("span", toneOf(field, mark), mark));
  const label = `A grid of ${width} by ${rows.length}: ${lines.join(" ")}`;
  const drawn = element("div", { class: "grid", role: "img", "aria-label": label });
  for (const row of rows) drawn.append(element("div", "", drawnRow(row)));
  drawn.style.setProperty("--columns", String(width));
  return drawn;
}

/** As "2 × Twine" where that is all that it holds. */
function listItem(item: Free, fields: Field[]): Content {
  const members = membersOf(item).map(([name, value]) => ({
    name,
    value,
    field: fields.find((each) => each.name === name),
  }));
  const count = members.find(({ name }) => ["count", "amount", "quantity"].includes(name));
  const link = members.find(({ field }) => field?.type === "link");
  if (members.length === 2 && typeof count?.value === "number" && link) {
    return element("span", "whole", `${inFull(count.value)} × `, fieldValue(link.value, link.field));
  }
  const shown = members.map(({ name, value, field }) => [
    element("span", "label", wordsOf(name)),
    " ",
    fieldValue(value, field),
  ]);
  return isGroup(item) ? separated(shown, ", ") : fieldValue(item, undefined);
}

export function fieldValue(value: Free, field: Field | undefined): Content {
  if (field?.type === "link" && typeof value === "string") return cite(`collections.${field.to}.${value}`);
  if (!field || !Array.isArray(value)) return free(value, (text) => text);
  if (field.type === "grid") return grid(value.map(textOf), field);
  if (field.type === "link") return commas(value, (id) => fieldValue(id, field));
  const items = value.map((item) => listItem(item, field.of ?? []));
  return bullets(items, "plain");
}

/** What a column of such values is sorted by. */
export function sortKeyOf(value: Free | undefined, field: Field | undefined): number | string | undefined {
  if (Array.isArray(value)) return value.length;
  if (typeof value === "string")
    return (field?.to ? records.get(`collections.${field.to}.${value}`)?.name : value) ?? value;
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : undefined;
}

/** The members of a group but those named. */
export function otherFacts(group: Free | undefined, ...known: string[]): Fact[] {
  return membersOf(group)
    .filter(([name]) => !known.includes(name))
    .map(([name, value]) => [titleOf(name), free(value)]);
}

export function freeMember(group: Free | undefined, name: string): Content {
  const value = memberOf(group, name);
  return value !== undefined && free(value);
}
