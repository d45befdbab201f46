import { changesTo } from "./changes";
import { citeNumber, prose } from "./citations";
import { type Collection, data, type Field, memberOf, membersOf } from "./data";
import { type Content, element, facts, part } from "./elements";
import { type NamedRecord, records } from "./names";
import { numberOf, quantities, rulesReading } from "./numbers";
import { type Column, table } from "./table";
import { fieldValue, sortKeyOf } from "./values";
import { countOf, rounded, titleOf } from "./words";

function cell(record: NamedRecord, name: string, field: Field | undefined): Content {
  const address = `${record.address}.${name}`;
  const quantity = quantities.get(address);
  const value = memberOf(record.fields, name);
  const isChanged = changesTo(address).length > 0;
  if (!quantity) return value !== undefined && element("div", isChanged ? "changed" : "", fieldValue(value, field));
  // A button in every cell would make a table a long way to go by keyboard.
  const hasMoreToTell = isChanged || quantity.isOpen === true || rulesReading(address).length > 0;
  return typeof value === "number" && !hasMoreToTell && Number(rounded(value)) === value
    ? String(value)
    : citeNumber(quantity);
}

/** Those that any of `rows` holds: the schema's in its order, and then the others. */
function fieldNames(collection: Collection, rows: NamedRecord[]): string[] {
  const held = new Set(
    rows.flatMap((row) => membersOf(row.fields).flatMap(([name]) => (name === row.nameField ? [] : [name]))),
  );
  return [...new Set([...collection.fields.map(({ name }) => name).filter((name) => held.has(name)), ...held])];
}

function fieldColumn(collection: Collection, name: string, rows: NamedRecord[]): Column<NamedRecord> {
  const field = collection.fields.find((each) => each.name === name);
  return {
    title: titleOf(name),
    isNumeric: rows.some((row) => quantities.has(`${row.address}.${name}`)),
    cell: (row) => cell(row, name, field),
    sortKey: (row) => numberOf(`${row.address}.${name}`) ?? sortKeyOf(memberOf(row.fields, name), field),
  };
}

function collectionSection(collection: Collection): HTMLElement {
  const address = `collections.${collection.id}`;
  const rows = collection.records.flatMap(({ id }) => records.get(`${address}.${id}`) ?? []);
  const columns: Column<NamedRecord>[] = [
    { title: "Name", cell: (row) => row.name, sortKey: (row) => row.name },
    ...fieldNames(collection, rows).map((name) => fieldColumn(collection, name, rows)),
  ];
  const attributesOf = (row: NamedRecord) => ({
    id: row.address,
    class: changesTo(row.address).length > 0 ? "changed" : undefined,
  });
  return element(
    "section",
    "",
    element("h3", { id: address }, titleOf(collection.id)),
    element("p", "note", countOf(rows.length, "record")),
    rows.length > 0 && table(titleOf(collection.id), columns, rows, attributesOf),
    facts(
      collection.fields.map(({ name, description }) => [titleOf(name), description && prose(description)]),
      "facts note",
    ),
  );
}

export function collectionsPart(): Content {
  return (
    data.collections.length > 0 && part("collections", "Collections", false, data.collections.map(collectionSection))
  );
}

export function recordFacts(record: NamedRecord): Content {
  const shown = (name: string) => {
    const number = numberOf(`${record.address}.${name}`);
    const field = record.collection.fields.find((each) => each.name === name);
    if (number === undefined) return fieldValue(memberOf(record.fields, name) ?? null, field);
    return (quantities.get(`${record.address}.${name}`)?.isOpen ? "≈" : "") + rounded(number);
  };
  return facts(fieldNames(record.collection, [record]).map((name) => [titleOf(name), shown(name)]));
}
