// A table's columns and checks: the list of them, and the forms that add, change and delete one.

import type { Column, RecordCheck } from "../../src/protocol";
import type { Gesture } from "../../src/table/protocol";
import { element } from "../elements";
import { button, checkbox, Dialog, labelled, select } from "./controls";
import { call, savedState } from "./extension";
import { FormulaBox } from "./formula-box";
import type { Rows } from "./rows";

/** What a column can hold, in a designer's words. */
const kinds = {
  Text: "text",
  "Whole number": "integer",
  Number: "number",
  Choice: "text",
  "True or false": "boolean",
  Link: "link",
  "List of links with counts": "list",
  "Grid of characters": "grid",
  Computed: "computed",
  "Several kinds": "any",
} as const;

type Kind = keyof typeof kinds;

const mostOptionsOffered = 30;

function kindOf({ type, options }: Pick<Column, "type" | "options">): Kind {
  if (type === "text" && options) return "Choice";
  return (Object.keys(kinds) as Kind[]).find((kind) => kinds[kind] === type) ?? "Text";
}

const make = (gesture: Gesture) => call("gesture", gesture, {});
const textBox = (value = "") => Object.assign(element("input", ""), { value, spellcheck: false });

/** A column's own options, or else its different texts if they are few. */
function likelyOptions(rows: Rows, column: Column): string[] {
  const texts = [...new Set(rows.textsIn(rows.columns.findIndex(({ name }) => name === column.name)))].filter(Boolean);
  return column.options ?? (texts.length <= mostOptionsOffered ? texts : []);
}

/** `old` has no name when it is to be added. */
export function openColumnForm(rows: Rows, old: Column): void {
  const isNew = old.name === "";
  const name = textBox(old.name);
  const kind = select(
    "Holds",
    Object.keys(kinds).filter((each) => each !== "Several kinds" || old.type === "any"),
  );
  kind.value = kindOf(old);
  const options = Object.assign(element("textarea", ""), { rows: 4, value: likelyOptions(rows, old).join("\n") });
  const to = select("Links to", []);
  const formula = new FormulaBox(old.formula ?? "");
  const description = textBox(old.description);
  const fill = textBox();
  const [manyLabel, isMany] = checkbox("Can hold several links", old.isMany);
  const [percentLabel, isPercent] = checkbox("Show as a percentage", old.isPercent);
  const [requiredLabel, isRequired] = checkbox("Every row needs a value", old.isRequired);

  const is = (...wanted: Kind[]) => wanted.includes(kind.value as Kind);
  // A formula never takes the place of values that were typed.
  const mayStore = isNew || old.formula !== undefined;
  const formulaPart = element("div", "", labelled("Formula", formula.box), formula.faults);
  const storing = element("span", "faint", "With a formula, the field stores its results, for the game and for prose.");
  const parts: [HTMLElement, () => boolean][] = [
    [labelled("Options", options, "one on each line"), () => is("Choice")],
    [labelled("Links to", to), () => is("Link") || (is("List of links with counts") && old.type !== "list")],
    [manyLabel, () => is("Link")],
    [formulaPart, () => is("Computed") || (mayStore && is("Number", "Whole number"))],
    [storing, () => mayStore && is("Number", "Whole number")],
    [percentLabel, () => is("Number", "Computed")],
    [labelled("Description", description, "what it means, and its unit"), () => !is("Computed")],
    [requiredLabel, () => !is("Computed")],
    [
      labelled("Value for the empty cells", fill, "optional"),
      () => !is("Computed") && (isNew || (isRequired.checked && !old.isRequired)),
    ],
  ];
  const form = element("div", "form", labelled("Name", name), labelled("Holds", kind), ...parts.map(([part]) => part));
  const showParts = () => parts.forEach(([part, applies]) => (part.hidden = !applies()));
  form.addEventListener("change", showParts);
  showParts();

  const textIn = (control: HTMLElement & { value: string }) => (control.closest("[hidden]") ? "" : control.value);
  const apply = () => {
    const chosen = textIn(options)
      .split(/[\n;,]/)
      .filter((option) => option.trim() !== "");
    if (is("Choice") && chosen.length === 0) return Promise.reject(new Error("Write at least one option."));
    return make({
      kind: "column",
      column: old.name,
      name: name.value,
      type: kinds[kind.value as Kind],
      options: chosen,
      to: to.value,
      isMany: isMany.checked,
      isRequired: isRequired.checked,
      isPercent: isPercent.checked,
      description: description.value,
      formula: textIn(formula.box),
      fill: textIn(fill),
    });
  };
  const dialog = new Dialog(isNew ? "New column" : `Column ${old.name}`, [form], isNew ? "Add" : "Apply", apply);
  if (!isNew) dialog.addAction("Delete column", () => make({ kind: "deleteColumn", column: old.name }));
  const offer = (ids: string[]) => to.replaceChildren(...ids.map((id) => new Option(id, id, false, id === old.to)));
  offer(old.to === undefined ? [] : [old.to]);
  void dialog.unlessRefused(call("collections").then(offer));
}

function openCheckForm(old: RecordCheck): void {
  const name = textBox(old.name);
  const formula = new FormulaBox(old.formula);
  const hint = "what must be true of every row, as in price > cost";
  const form = element(
    "div",
    "form",
    labelled("Name", name),
    element("div", "", labelled("Formula", formula.box, hint), formula.faults),
  );
  const apply = () => make({ kind: "check", check: old.name, name: name.value, formula: formula.box.value });
  const dialog = new Dialog(old.name ? `Check ${old.name}` : "New check", [form], old.name ? "Apply" : "Add", apply);
  if (old.name) dialog.addAction("Delete check", () => make({ kind: "deleteCheck", check: old.name }));
}

export function openColumnList(rows: Rows, setShown: (column: string, isShown: boolean) => void): void {
  const { table = "" } = savedState();
  const isCollection = table !== "tuning";
  const line = (name: string, head: Node | string, about: string, edit: () => void) => {
    const change = Object.assign(button("Edit…", edit), { ariaLabel: `Edit ${name}`, hidden: !isCollection });
    const heading = Object.assign(element("th", "", head), { scope: "row" });
    return element("tr", "", heading, element("td", "faint", about), element("td", "", change));
  };
  const columns = rows.columns.slice(1).map((column) => {
    const [label, box] = checkbox(column.name, !rows.hidden.has(column.name));
    box.ariaLabel = `Show ${column.name}`;
    box.addEventListener("change", () => setShown(column.name, box.checked));
    const kind = column.type === "list" ? "List" : kindOf(column) + (column.to === undefined ? "" : ` to ${column.to}`);
    return line(column.name, label, column.formula === undefined ? kind : `= ${column.formula}`, () =>
      openColumnForm(rows, column),
    );
  });
  const checks = rows.checks.map((check) => line(check.name, check.name, check.formula, () => openCheckForm(check)));
  const checksHeading = Object.assign(element("td", "", element("h3", "", "Checks")), { colSpan: 3 });
  const list = element(
    "table",
    "columns",
    ...columns,
    ...(checks.length > 0 ? [element("tr", "", checksHeading), ...checks] : []),
  );
  new Dialog(
    `Columns of ${table}`,
    [
      element("div", "scrolling", list),
      Object.assign(
        element(
          "div",
          "controls",
          button("Add field…", () => openColumnForm(rows, { name: "", type: "text" })),
          button("Add computed column…", () => openColumnForm(rows, { name: "", type: "computed" })),
          button("Add check…", () => openCheckForm({ name: "", formula: "" })),
        ),
        { hidden: !isCollection },
      ),
    ],
    "Done",
  );
}
