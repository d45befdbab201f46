// A list in a cell, as a small table.

import type { Choice, Column, ListEntry } from "../../src/protocol";
import { element } from "../elements";
import { button, Dialog } from "./controls";
import { call } from "./extension";
import { Picker } from "./picker";

/** The choices open on a click, on typing and on the down arrow. Enter and Tab take the one that is marked. */
function offerChoices(box: HTMLInputElement, choices: Choice[], isMany: boolean): void {
  let picker: Picker | undefined;
  const close = () => {
    picker?.accept();
    picker?.remove();
    picker = undefined;
  };
  const open = () => {
    if (picker) return picker;
    picker = new Picker(box, isMany, close);
    picker.offer(choices);
    return picker;
  };
  box.addEventListener("click", open);
  box.addEventListener("beforeinput", open);
  box.addEventListener("blur", close);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") close();
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    open().move(event.key === "ArrowDown" ? 1 : -1);
  });
}

export async function openList(row: string, { name: column, fields = [] }: Column): Promise<void> {
  const { text, entries, records } = await call("cell", row, column);
  const body = element("tbody", "");
  const readers = new Map<HTMLElement, () => ListEntry>();

  const addEntry = (cells: string[], was: number | null) => {
    const boxes = fields.map(({ name, options, to, isMany = false }, index) => {
      const box = Object.assign(element("input", ""), { ariaLabel: name, value: cells[index] ?? "" });
      const choices = to === undefined ? options?.map((id) => ({ id })) : records[to];
      if (choices) offerChoices(box, choices, isMany);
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
  const content = [element("div", "scrolling", element("table", "", head, body)), add];
  const apply = () => {
    const typed = [...readers.values()].map((read) => read());
    return call("gesture", { kind: "list", row, column, entries: typed }, { [row]: { [column]: text } });
  };
  new Dialog(`${column} of ${row}`, content, "Apply", apply);
}
