// A list in a cell, as a small table.

import type { CellDetails, Column, ListEntry } from "../../src/table/protocol";
import { element } from "../elements";
import { button, Dialog } from "./controls";
import { call } from "./extension";

function suggestionsFor(field: Column, index: number, records: CellDetails["records"]): HTMLDataListElement {
  const choices = field.options?.map((id) => ({ id, name: "" })) ?? records[field.to ?? ""] ?? [];
  const options = choices.map(({ id, name = "" }) => new Option(name, id));
  return Object.assign(element("datalist", "", ...options), { id: `field-${index}` });
}

export async function openList(row: string, { name: column, fields = [] }: Column): Promise<void> {
  const { entries, records } = await call("cell", row, column);
  const body = element("tbody", "");
  const readers = new Map<HTMLElement, () => ListEntry>();

  const addEntry = (cells: string[], was: number | null) => {
    const boxes = fields.map(({ name }, index) => {
      const box = Object.assign(element("input", ""), { ariaLabel: name, value: cells[index] ?? "" });
      box.setAttribute("list", `field-${index}`);
      return box;
    });
    // A box drops line breaks, so one that was left alone gives the text that it was given.
    const shown = boxes.map((box) => box.value);
    const texts = () => boxes.map(({ value }, index) => (value === shown[index] ? (cells[index] ?? "") : value));
    const remove = button("Remove", () => {
      readers.delete(line);
      line.remove();
      add.focus();
    });
    const line = element("tr", "", ...[...boxes, remove].map((control) => element("td", "", control)));
    readers.set(line, () => ({ was, cells: texts() }));
    body.append(line);
    return boxes[0];
  };
  const add = button("Add entry", () => addEntry([], null)?.focus());
  entries.forEach(addEntry);

  const head = element("thead", "", element("tr", "", ...fields.map(({ name }) => element("th", "", name))));
  const suggestions = fields.map((field, index) => suggestionsFor(field, index, records));
  const content = [element("div", "scrolling", element("table", "", head, body)), add, ...suggestions];
  new Dialog(`${column} of ${row}`, content, "Apply", () =>
    call("gesture", { kind: "list", row, column, entries: [...readers.values()].map((read) => read()) }),
  );
}
