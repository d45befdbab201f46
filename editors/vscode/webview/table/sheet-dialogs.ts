// The previews of an import and of an export.

import type { ExportChoices, ImportPreview } from "../../src/table/protocol";
import { countOf } from "../../src/words";
import { element, sentence } from "../elements";
import { checkbox, Dialog, select } from "./controls";
import { call } from "./extension";
import { idOf, type Rows } from "./rows";

const mostLines = 1000;

function changeLine({ id, fate, cells }: ImportPreview["rows"][0]): HTMLElement {
  const changes = cells.map((cell) => {
    const old = cell.old === "" ? [] : [element("del", "", cell.old), " "];
    return element("span", "change", `${cell.column} `, ...old, element("ins", "", cell.new || "(empty)"), " ");
  });
  return element("tr", fate, element("td", "fate", fate), element("th", "", id), element("td", "", ...changes));
}

function importParts({ rows, unchanged, newFields, mirroredPaths, notes, newErrors }: ImportPreview): HTMLElement[] {
  const counts = ["added", "changed", "deleted"].map(
    (fate) => `${rows.filter((row) => row.fate === fate).length} ${fate}`,
  );
  const listOf = (title: string, items: string[]) =>
    items.length === 0
      ? []
      : [element("h3", "", title), element("ul", "", ...items.map((item) => element("li", "", ...sentence(item))))];
  const rest =
    rows.length > mostLines ? [element("p", "", `… and ${countOf(rows.length - mostLines, "more row")}`)] : [];
  return [
    element("p", "", `${counts.join(", ")}, ${unchanged} unchanged.`),
    ...listOf("It brings these errors", newErrors),
    ...listOf("Notes", notes),
    ...listOf(
      "New fields",
      newFields.map(([name, shape]) => `\`${name}\`: ${shape}`),
    ),
    element("table", "changes", ...rows.slice(0, mostLines).map(changeLine)),
    ...rest,
    ...listOf("Mirrored links follow in", mirroredPaths),
  ];
}

export function openImport(table: string, sheet: string, packageName: string): void {
  const [label, prune] = checkbox("Delete the rows that the sheet does not have");
  const offered = element("span", "");
  const [addLabel, addFields] = checkbox("Add the new columns as fields: ");
  Object.assign(addLabel, { hidden: true }).append(offered);
  const choices = () => ({ prune: prune.checked, addFields: addFields.checked });
  const preview = Object.assign(element("div", "scrolling"), { tabIndex: 0 });
  const dialog = new Dialog(
    `Import ${sheet} into ${table}, in ${packageName}`,
    [preview, addLabel, label],
    "Import",
    () =>
      call("import", choices()).catch(async (refusal: unknown) => {
        await update();
        throw refusal;
      }),
  );
  const update = async () => {
    dialog.confirmButton.disabled = true;
    preview.replaceChildren();
    const plan = await call("previewImport", choices());
    offered.textContent = plan.newColumns.join(", ");
    addLabel.hidden = plan.newColumns.length === 0;
    preview.replaceChildren(...importParts(plan));
    dialog.confirmButton.disabled = plan.rows.length + plan.newFields.length === 0;
  };
  for (const box of [prune, addFields]) box.addEventListener("change", () => void dialog.unlessRefused(update()));
  void dialog.unlessRefused(update());
}

export function openExport(table: string, rows: Rows): void {
  const format = select("Format", ["csv", "tsv", "xlsx"] satisfies ExportChoices["format"][]);
  const [shownLabel, asShown] = checkbox(`As shown: ${countOf(rows.shown.length, "row")}, in the view's order`);
  const [allLabel, allTables] = checkbox("A workbook with a tab for every table");
  const preview = Object.assign(element("pre", "scrolling"), { tabIndex: 0 });
  const show = (text: string) => (preview.textContent = text.split("\n", mostLines).join("\n"));
  const choices = (): ExportChoices => ({
    format: format.value as ExportChoices["format"],
    rows: asShown.checked && !allTables.checked ? rows.shown.map(idOf) : undefined,
    allTables: allTables.checked,
  });
  const controls = element("div", "controls", format, shownLabel, allLabel);
  const dialog = new Dialog(`Export ${table}`, [controls, preview], "Save…", () => call("saveExport", choices()));
  const update = () => {
    if (allTables.checked) format.value = "xlsx";
    format.disabled = asShown.disabled = allTables.checked;
    void dialog.unlessRefused(call("previewExport", choices()).then(show));
  };
  controls.addEventListener("change", update);
  update();
}
