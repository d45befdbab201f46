import { typeset } from "./arithmetic";
import { hasChanged } from "./changes";
import { cite, citeNumber, prose } from "./citations";
import { type CheckVerdict, type Collection, data, type Field, memberOf, membersOf } from "./data";
import { type Content, element, type Fact, facts, fill, part, separated, verdict, withCode } from "./elements";
import { checkId, type NamedRecord, records } from "./names";
import { followAnswers, mayChange, numberOf, quantities, readingOf, resultOf, rulesReading } from "./numbers";
import { formulaLine } from "./rules";
import { type Column, table } from "./table";
import { fieldValue, sortKeyOf } from "./values";
import { countOf, rounded, titleOf } from "./words";

function cell(record: NamedRecord, name: string, field: Field | undefined): Content {
  const address = `${record.address}.${name}`;
  const quantity = quantities.get(address);
  const value = memberOf(record.fields, name);
  const isChanged = hasChanged(address);
  if (!quantity) return value !== undefined && element("div", isChanged ? "changed" : "", fieldValue(value, field));
  // A button in every cell would make a table a long way to go by keyboard.
  const number = numberOf(address);
  const isPlain =
    !isChanged &&
    !(data.since && quantity.held) &&
    (!quantity.isOpen || quantity.held !== undefined) &&
    !mayChange(address) &&
    !readingOf(address).isGuess &&
    rulesReading(address).length === 0;
  return isPlain && number !== undefined && Number(rounded(number)) === number ? rounded(number) : citeNumber(quantity);
}

/** Those that any of `rows` holds: the schema's in its order, then the others, and then the computed columns. */
function fieldNames(collection: Collection, rows: NamedRecord[]): string[] {
  const held = new Set(
    rows.flatMap((row) => membersOf(row.fields).flatMap(([name]) => (name === row.nameField ? [] : [name]))),
  );
  const computed = collection.columns
    .map(({ name }) => name)
    .filter((name) => rows.some((row) => quantities.has(`${row.address}.${name}`)));
  return [
    ...new Set([...collection.fields.map(({ name }) => name).filter((name) => held.has(name)), ...held, ...computed]),
  ];
}

function fieldColumn(collection: Collection, name: string, rows: NamedRecord[]): Column<NamedRecord> {
  const field = collection.fields.find((each) => each.name === name);
  return {
    title: titleOf(name),
    isNumeric: rows.some((row) => quantities.has(`${row.address}.${name}`)),
    cell: (row) => cell(row, name, field),
    sortKey: (row) =>
      numberOf(`${row.address}.${name}`) ??
      readingOf(`${row.address}.${name}`).words ??
      sortKeyOf(memberOf(row.fields, name), field),
  };
}

function checkVerdict(collection: Collection, result: CheckVerdict): Content {
  const { holds = 0, skipped = 0, fails, unknown } = result.counts;
  const listing = (state: "fails" | "unknown", opening: string) => {
    const listed: Content[] = result[state].map(([id, reason]) => [
      cite(`collections.${collection.id}.${id}`),
      [" (", reason ? withCode(typeset(reason)) : "cannot be worked out", ")"],
    ]);
    const more = (result.counts[state] ?? 0) - listed.length;
    return (
      listed.length > 0 &&
      element("div", `verdict ${state}`, opening, separated(listed, ", "), more > 0 && `, and ${more} more`)
    );
  };
  if (fails ?? unknown) return [listing("fails", "Fails for "), listing("unknown", "Unknown for ")];
  if (holds === 0) return verdict("unknown", "Applies to no record");
  return verdict("holds", `Holds for ${countOf(holds, "record")}`, skipped > 0 && `, and does not apply to ${skipped}`);
}

/** What the fields mean, how the columns are computed, and what holds of every record. */
function notesOn(collection: Collection): Content {
  const checks = collection.checks.map(({ name, line, cases }): Fact => {
    const holder = element("div", { id: checkId(collection, name) });
    followAnswers(() => {
      const { result, computedFor } = resultOf(cases);
      holder.classList.toggle("for-others", computedFor !== undefined);
      fill(holder, result && checkVerdict(collection, result));
    });
    return [titleOf(name), [formulaLine(line), holder]];
  });
  const fields = collection.fields.map(({ name, description }): Fact => [
    titleOf(name),
    description && prose(description),
  ]);
  const columns = collection.columns.map(({ name, line, outdated = 0 }): Fact => {
    const warning = outdated > 0 && element("div", "verdict fails", `Out of date in ${countOf(outdated, "record")}`);
    return [titleOf(name), ["Computed as ", formulaLine(line), warning]];
  });
  return facts([...fields, ...columns, ...checks], "facts note");
}

function collectionSection(collection: Collection): HTMLElement {
  const address = `collections.${collection.id}`;
  const rows = collection.records.flatMap(({ id }) => records.get(`${address}.${id}`) ?? []);
  const columns: Column<NamedRecord>[] = [
    { title: "Name", cell: (row) => row.name, sortKey: (row) => row.name },
    ...fieldNames(collection, rows).map((name) => fieldColumn(collection, name, rows)),
  ];

  return element(
    "section",
    "",
    element("h3", { id: address }, titleOf(collection.id)),
    element("p", "note", countOf(rows.length, "record")),
    rows.length > 0 && table(titleOf(collection.id), columns, rows, (row) => ({ id: row.address })),
    notesOn(collection),
  );
}

export function collectionsPart(): Content {
  return (
    data.collections.length > 0 && part("collections", "Collections", false, data.collections.map(collectionSection))
  );
}

export function recordFacts(record: NamedRecord): Content {
  const shown = (name: string) => {
    const { number, words, isGuess, computedFor } = readingOf(`${record.address}.${name}`);
    const field = record.collection.fields.find((each) => each.name === name);
    if (number === undefined) return words ?? fieldValue(memberOf(record.fields, name) ?? null, field);
    return (isGuess ? "≈" : "") + rounded(number) + (computedFor ? "*" : "");
  };
  return facts(fieldNames(record.collection, [record]).map((name) => [titleOf(name), shown(name)]));
}
