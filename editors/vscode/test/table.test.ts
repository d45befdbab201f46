import assert from "node:assert/strict";
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import { answer, cell, click, ids, enter, pressButton, refuses, shows, showsRows } from "./table-view";
import { eventually, type Workbench } from "./workbench";

const markup = "<img src=x><b>Pie</b>";
const records: Record<string, object> = {
  "items/_collection": {
    record: {
      name: { type: "string", required: true, unique: true },
      kind: { type: "string", options: ["food", "material", "tool"] },
      price: { type: "integer", required: true },
      weight: { type: "number" },
      made_by: { type: "link", to: "recipes", mirrored_by: "makes" },
    },
    _columns: { worth: "price / weight" },
    _checks: { "can-be-carried": "weight < 10" },
  },
  "items/peat": { name: "=Peat", kind: "material", price: 15, weight: 0.1 },
  "items/pie": { name: markup, kind: "food", price: 260, weight: 2, made_by: "bake" },
  "items/spade": { name: "Spade", kind: "tool", price: 40, weight: 4 },
  "recipes/_collection": {
    record: {
      makes: { type: "link", to: "items", many: true },
      inputs: { type: "list", of: { item: { type: "link", to: "items" }, count: { type: "integer" } } },
    },
  },
  "recipes/bake": { makes: ["pie"], inputs: [{ item: "peat", count: 2, _why: "heat" }] },
  "recipes/forge": { makes: [] },
};
/** A list of one word stays on its line, as a designer writes it. */
const textOf = (record: object | undefined) =>
  `${JSON.stringify(record, null, 2).replace(/\[\s+("\w+")\s+\]/g, "[$1]")}\n`;
const fileOf = (record: string) => `collections/${record}.json`;

function openShop(editor: Editor) {
  const files = Object.fromEntries(Object.entries(records).map(([name, record]) => [fileOf(name), textOf(record)]));
  files["03-content.md"] = "# Content\n\nA pie costs `collections.items.pie.price`.\n";
  files["foes.csv"] = "\ufeffName;HP\r\nRat;12\r\nBât;3\r\n";
  return editor.open(editor.folder("shop", ["examples/dash"], files));
}

/** After Ctrl+S, each record is as it began, byte for byte, but for these fields. */
async function saves(window: Workbench, changes: Record<string, object>): Promise<void> {
  await window.press("Control+s");
  for (const [name, record] of Object.entries(records))
    await eventually(() => assert.equal(window.onDisk(fileOf(name)), textOf({ ...record, ...changes[name] })));
}

async function exists(window: Workbench, file: string, wanted: boolean): Promise<void> {
  await eventually(() => assert.equal(existsSync(path.join(window.folder, file)), wanted));
}

sitting("the Table view", openShop, (step) => {
  step("opens from a citation at its cell, and shows text as text", async (window) => {
    await window.openFile("03-content.md");
    await window.verdictIs("PASS.*");
    await window.goTo("pie.price");
    await window.command("OpenGDD: Open Table");
    await window.webview.locator(".slick-cell.active", { hasText: "260" }).waitFor();
    await shows(window, "name", { pie: markup });
    await shows(window, "worth", { peat: "150", pie: "130", spade: "10" });
    const width = async (row: string) =>
      (await (await cell(window, row, "price")).locator(".bar").boundingBox())?.width;
    assert.equal(Math.round(((await width("pie")) ?? 0) / ((await width("peat")) ?? 0)), 17);
  });

  step("takes cell after cell from the keyboard, and undoes, redoes and saves each", async (window) => {
    await enter(window, "26");
    await enter(window, "41");
    await shows(window, "worth", { pie: "13", spade: "10.25" });
    assert.equal(window.onDisk(fileOf("items/pie")), textOf(records["items/pie"]));
    await saves(window, { "items/pie": { price: 26 }, "items/spade": { price: 41 } });
    await window.press("Control+z", "Control+z", "Control+y");
    await saves(window, { "items/pie": { price: 26 } });
    await window.press("Control+z");
    await saves(window, {});
  });

  step("changes a selection by arithmetic, as one step", async (window) => {
    await click(window, "peat", "price");
    await window.press("Shift+ArrowDown", "Shift+ArrowRight");
    await enter(window, "*1.1");
    await saves(window, { "items/peat": { price: 17, weight: 0.11 }, "items/pie": { price: 286, weight: 2.2 } });
    await window.press("Control+z");
    await saves(window, {});
  });

  step("says why it refuses a value, and gives up an edit on Escape", async (window) => {
    await click(window, "spade", "price");
    await enter(window, "lots");
    await refuses(window, "lots");
    await window.type("7");
    await window.press("Escape");
    await shows(window, "price", { spade: "40" });
  });

  step("follows the files, and marks findings and false checks in their cells", async (window) => {
    const file = path.join(window.folder, fileOf("items/spade"));
    writeFileSync(file, textOf({ ...records["items/spade"], kind: "toll", weight: 20 }));
    await (await cell(window, "spade", "kind")).locator(".error").click();
    await window.press("Control+.");
    await answer(window, "Fix kind of spade", "tool");
    await shows(window, "kind", { spade: "tool" });
    await window.press("Control+z", "Control+s");
    await window.tab("spade.json").waitFor({ state: "detached" });
    await shows(window, "kind", { spade: "toll" });
    await (await cell(window, "spade", "weight")).locator(".advice").click();
    await window.webview.getByRole("status").filter({ hasText: "can-be-carried" }).waitFor();
    writeFileSync(file, textOf(records["items/spade"]));
    await window.webview.locator(".value.error").waitFor({ state: "detached" });
  });

  step("picks an option and a link, and the link's other end follows", async (window) => {
    await click(window, "spade", "kind");
    await enter(window, "ma");
    await window.press("End", "ArrowLeft", "Enter");
    await window.webview.getByRole("option", { name: "forge" }).click();
    await shows(window, "made_by", { spade: "forge" });
    await saves(window, {
      "items/spade": { kind: "material", made_by: "forge" },
      "recipes/forge": { makes: ["spade"] },
    });
    await window.press("Control+z", "Control+z");
    await saves(window, {});
  });

  step("copies a range as a spreadsheet reads it, and pastes one over rows", async (window) => {
    await window.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await (await cell(window, "peat", "id")).dragTo(await cell(window, "peat", "price"));
    await window.press("Control+c");
    assert.equal(await window.page.evaluate("navigator.clipboard.readText()"), "peat\t'=Peat\tmaterial\t15\n");
    await window.page.evaluate(String.raw`navigator.clipboard.writeText("7\t0,5\r\n8\t1\r\n")`);
    await click(window, "pie", "price");
    await window.press("Control+v");
    await saves(window, { "items/pie": { price: 7, weight: 0.5 }, "items/spade": { price: 8, weight: 1 } });
    await window.press("Control+z");
    await saves(window, {});
  });

  step("sorts, filters and plots", async (window) => {
    const header = window.webview.getByRole("columnheader", { name: "price" });
    await header.click();
    await showsRows(window, ["peat", "spade", "pie"]);
    await header.click();
    await window.webview.getByRole("searchbox").fill("price>15");
    await showsRows(window, ["pie", "spade"]);
    await pressButton(window, "Plot");
    await window.webview.locator("circle", { hasText: "spade" }).click();
    await window.webview.getByRole("status").filter({ hasText: "spade" }).waitFor();
    assert.equal(await window.webview.locator("circle").count(), 2);
    await pressButton(window, "Plot");
    await header.click();
    await window.webview.getByRole("searchbox").fill("");
    await showsRows(window, ["peat", "pie", "spade"]);
  });

  step("adds, duplicates, renames and deletes, and undoes it all", async (window) => {
    await pressButton(window, "Add");
    await answer(window, "Add to items", "Bog Iron");
    await shows(window, "name", { "bog-iron": "Bog Iron" });
    await pressButton(window, "Duplicate");
    await shows(window, "name", { "bog-iron-2": "Bog Iron 2" });
    await click(window, "pie", "id");
    await enter(window, "x");
    await refuses(window, "F2");
    await window.press("F2");
    await enter(window, "tart");
    await showsRows(window, ["bog-iron", "bog-iron-2", "peat", "spade", "tart"]);
    await window.press("Control+s");
    await eventually(() => assert.match(window.onDisk("03-content.md"), /items\.tart\.price/));
    await pressButton(window, "Delete");
    const question = window.page.locator(".monaco-dialog-box", { hasText: /03-content.md, line 3[^]*bake.json/ });
    await question.getByRole("button", { name: "Delete" }).click();
    await exists(window, fileOf("items/tart"), false);
    await showsRows(window, ["bog-iron", "bog-iron-2", "peat", "spade"]);
    await window.press("Control+z", "Control+z", "Control+z", "Control+z");
    await showsRows(window, ["peat", "pie", "spade"]);
    await window.press("Control+y", "Control+y", "Control+y");
    await showsRows(window, ["bog-iron", "bog-iron-2", "peat", "spade", "tart"]);
    await window.press("Control+z", "Control+z", "Control+z");
    await showsRows(window, ["peat", "pie", "spade"]);
    await saves(window, {});
    await window.verdictIs("PASS.*");
  });

  step("exports after a preview", async (window) => {
    await window.command("OpenGDD: Export Table");
    await window.webview.locator("dialog pre", { hasText: "spade,Spade,tool,40,4,,10" }).waitFor();
    await pressButton(window, "Save…");
    const dialog = window.page.locator(".quick-input-widget", { hasText: "Export a Table" });
    await eventually(async () => assert.match(await dialog.locator("input[type=text]").inputValue(), /items\.csv$/));
    await window.confirm(dialog, "OK");
    await eventually(() => assert.match(window.onDisk("../items.csv"), /^\ufeffid,name,kind/));
  });

  step("opens from a folder, and edits a list as a small table", async (window) => {
    await window.command("View: Close All Editors");
    await window.openFile(fileOf("recipes/bake"));
    await window.explorerMenu("recipes", "Open Table");
    await (await cell(window, "bake", "inputs")).dblclick();
    await window.webview.getByRole("textbox", { name: "count" }).fill("3");
    await pressButton(window, "Add entry");
    await window.type("sp");
    await window.webview.getByRole("option", { name: "Spade" }).click();
    await pressButton(window, "Apply");
    await window.webview.locator("dialog").waitFor({ state: "detached" });
    await window.press("Control+s");
    const inputs = [{ item: "peat", count: 3, _why: "heat" }, { item: "spade" }];
    await eventually(() =>
      assert.deepEqual(JSON.parse(window.onDisk(fileOf("recipes/bake"))), { makes: ["pie"], inputs }),
    );
  });

  step("imports a new collection after a preview, and undoes that", async (window) => {
    await window.command("View: Close All Editors");
    await window.explorerMenu("foes.csv", "Import Sheet");
    await answer(window, "Import foes.csv into", "foes");
    await window.webview.locator("dialog .added", { hasText: "rat" }).waitFor();
    await exists(window, "collections/foes", false);
    await pressButton(window, "Import");
    await shows(window, "name", { bat: "Bât", rat: "Rat" });
    await window.press("Control+z");
    await exists(window, "collections/foes", false);
    await window.press("Control+y");
    await exists(window, fileOf("foes/rat"), true);
  });

  step("exports every table as a workbook, and imports its tabs", async (window) => {
    await window.command("OpenGDD: Export Table");
    await window.webview.getByRole("checkbox", { name: "A workbook with a tab for every table" }).check();
    await window.webview.locator("dialog pre", { hasText: "recipes" }).waitFor();
    await pressButton(window, "Save…");
    const dialog = window.page.locator(".quick-input-widget", { hasText: "Export a Table" });
    await eventually(async () => assert.match(await dialog.locator("input[type=text]").inputValue(), /shop\.xlsx$/));
    await window.confirm(dialog, "OK");
    await window.notifies("to shop.xlsx");
    renameSync(path.join(window.folder, "../shop.xlsx"), path.join(window.folder, "all.xlsx"));
    await window.command("View: Close All Editors");
    // To another package, the workbook is one from elsewhere, so it brings the collection back.
    rmSync(path.join(window.folder, "collections/foes"), { recursive: true });
    writeFileSync(
      path.join(window.folder, "manifest.json"),
      window.onDisk("manifest.json").replace(/"id": "/, "$&new-"),
    );
    await window.command("OpenGDD: Import Sheet...");
    await window.page.locator(".quick-input-widget .monaco-list-row", { hasText: "all.xlsx" }).click();
    await answer(window, "Import all.xlsx into", "Every tab");
    await window.webview.locator("dialog .added", { hasText: "foes.rat" }).waitFor();
    await pressButton(window, "Import");
    await exists(window, fileOf("foes/rat"), true);
    await window.command("View: Close All Editors");
    await window.command("OpenGDD: Open Table");
    await answer(window, "Table", "foes");
    await shows(window, "name", { bat: "Bât", rat: "Rat" });
  });

  step("draws only the rows in sight of 5,000, and edits the last", async (window) => {
    for (let n = 1000; n < 5998; n++)
      writeFileSync(path.join(window.folder, fileOf(`foes/wisp-${n}`)), textOf({ name: `Wisp ${n}`, hp: n }));
    await window.webview.getByText("5000 rows").waitFor();
    await click(window, "bat", "hp");
    await window.press("Control+ArrowDown");
    await enter(window, "+3");
    await shows(window, "hp", { "wisp-5997": "6000" });
    assert.ok((await ids(window)).length < 100);
    await window.press("Control+s");
    await eventually(() => assert.match(window.onDisk(fileOf("foes/wisp-5997")), /6000/));
  });

  step("changes more files than VS Code keeps open, and takes that back", async (window) => {
    const wisp = fileOf("foes/wisp-1001");
    const saved = (hp: number) => `\ufeff{\r\n  "name": "Irrlicht ☆",\r\n  "hp": ${hp}\r\n}`;
    writeFileSync(path.join(window.folder, wisp), saved(1001));
    await window.webview.getByRole("searchbox").fill("hp<1100");
    await shows(window, "name", { "wisp-1001": "Irrlicht ☆" });
    await click(window, "bat", "hp");
    await window.press("Control+Space");
    await enter(window, "*2");
    await shows(window, "hp", { bat: "6", "wisp-1001": "2002" });
    assert.equal(window.onDisk(wisp), saved(2002));
    await window.press("Control+z");
    await shows(window, "hp", { bat: "3", "wisp-1001": "1001" });
    assert.equal(window.onDisk(wisp), saved(1001));
  });

  step("comes back after a reload, with its filter", async (window) => {
    await window.webview.getByRole("searchbox").fill("hp<100");
    await showsRows(window, ["bat", "rat"]);
    await window.reload();
    await showsRows(window, ["bat", "rat"]);
  });
});
