// A view writes only what the user saw and changed, and only what the design allows.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as path from "node:path";
import { type Editor, writeText } from "./editor";
import { sitting } from "./sitting";
import { answer, cell, click, enter, pressButton, refuses, shows, showsRows } from "./table-view";
import { eventually, type Workbench } from "./workbench";

const item = {
  name: { type: "string", required: true, unique: true },
  price: { type: "integer" },
  kind: { type: "string", options: ["food", "tool"], required: true },
  rare: { type: "string", options: ["true", "false"] },
  shape: { type: "grid" },
  inputs: { type: "list", of: { item: { type: "link", to: "items" }, count: { type: "integer" } } },
};
const items = {
  _collection: { record: item },
  eel: { name: "Eel", price: 1, kind: "food", rare: "false", shape: ["i.", "WW"] },
  peat: { name: "Peat", price: 2, kind: "tool" },
  pie: { name: "Pie", price: 3, kind: "food", inputs: [{ item: "peat", count: 2 }] },
};
const fileOf = (id: string) => `shop/collections/items/${id}.json`;

function openTwoPackages(editor: Editor) {
  const files = Object.fromEntries(Object.entries(items).map(([id, record]) => [fileOf(id), JSON.stringify(record)]));
  files["shop/03-content.md"] = "# Content\n\nSee `collections.items`.\n";
  files["shop/items.csv"] = "id,price\neel,7\npeat,8\npie,9\n";
  const folder = editor.folder("games", [], files);
  for (const name of ["shop", "dash"]) editor.copy("examples/dash", path.join(folder, name));
  return editor.open(folder);
}

function put(window: Workbench, id: string, record: object): void {
  writeText(path.join(window.folder, fileOf(id)), JSON.stringify(record));
}

/** Changes a record on disk, and waits until the server has read it: its missing `kind` is an error. */
async function changeBehind(window: Workbench, id: string, record: object): Promise<void> {
  put(window, id, { ...record, kind: undefined });
  await window.verdictIs("FAIL.*");
}

async function mend(window: Workbench, id: string, record: object): Promise<void> {
  put(window, id, record);
  await window.verdictIs("PASS.*");
}

async function saves(window: Workbench, id: string, record: object): Promise<void> {
  await window.press("Control+s");
  await eventually(() => assert.deepEqual(JSON.parse(window.onDisk(fileOf(id))), record));
}

sitting("the Table view, while files change", openTwoPackages, (step) => {
  step("imports a sheet into its own package, as its unsaved tab has it, and as previewed", async (window) => {
    await window.openFile("shop/items.csv");
    await window.press("Control+a");
    await window.page.keyboard.insertText("id,price\neel,10\npeat,20\npie,30\n");
    await window.openFile("dash/tuning.json");
    await window.verdictIs("PASS.*");
    await window.explorerMenu("items.csv", "Import Sheet");
    await answer(window, "Import items.csv into the package games/shop", "items");
    const dialog = window.webview.getByRole("dialog", { name: "in games/shop" });
    await dialog.getByRole("checkbox").check();
    await dialog.locator("ins", { hasText: "30" }).waitFor();
    await dialog.getByText("0 deleted").waitFor();

    await changeBehind(window, "reed", { name: "Reed" });
    await pressButton(window, "Import");
    await refuses(window, "Nothing was imported");
    await dialog.getByText("1 deleted").waitFor();
    assert.ok(existsSync(path.join(window.folder, fileOf("reed"))));
    await pressButton(window, "Import");
    await showsRows(window, ["eel", "peat", "pie"]);
    await shows(window, "price", { eel: "10", peat: "20", pie: "30" });
    await window.press("Control+z");
    await shows(window, "price", { eel: "1" });
    await saves(window, "pie", items.pie);
    await mend(window, "reed", { name: "Reed", kind: "tool", price: 4 });
  });

  step("keeps the selection on its records when others arrive", async (window) => {
    await click(window, "peat", "price");
    await window.press("Shift+ArrowDown");
    for (const id of ["axe", "pepper"]) put(window, id, { name: id, kind: "tool", price: 5 });
    await showsRows(window, ["axe", "eel", "peat", "pepper", "pie", "reed"]);
    await enter(window, "*10");
    await shows(window, "price", { peat: "20", pie: "30", axe: "5", eel: "1", pepper: "5", reed: "4" });
    // The second does not wait for the first to be drawn.
    await enter(window, "*2");
    await enter(window, "+1");
    await shows(window, "price", { peat: "41", pie: "61" });
    await window.press("Control+z", "Control+z", "Control+z");
    await saves(window, "pie", items.pie);
  });

  step("does not type over a value that changed during the edit", async (window) => {
    await click(window, "peat", "price");
    await window.type("9");
    await changeBehind(window, "peat", { ...items.peat, price: 77 });
    await window.press("Enter");
    await refuses(window, "price of peat has become 77");
    await shows(window, "price", { peat: "77" });
    await mend(window, "peat", items.peat);
  });

  step("does not apply a list over a change that was saved while it was open", async (window) => {
    await (await cell(window, "pie", "inputs")).dblclick();
    await window.webview.getByRole("textbox", { name: "count" }).fill("3");
    const changed = { ...items.pie, inputs: [...items.pie.inputs, { item: "eel", count: 1 }] };
    await changeBehind(window, "pie", changed);
    await pressButton(window, "Apply");
    await refuses(window, "has become 2 peat; 1 eel");
    await pressButton(window, "Cancel");
    await shows(window, "inputs", { pie: "2 peat; 1 eel" });
    await mend(window, "pie", changed);
  });

  step("keeps a typed value when another tab is clicked, and goes on following", async (window) => {
    await click(window, "eel", "price");
    await window.type("12");
    await window.tab("items.csv").click();
    await window.tab("eel.json").waitFor();
    put(window, "peat", { ...items.peat, price: 6 });
    await window.tab("Table: items").click();
    await shows(window, "price", { eel: "12", peat: "6" });
  });

  step("refuses a repeated unique value and a cleared required field", async (window) => {
    await click(window, "eel", "name");
    await enter(window, "Pie");
    await refuses(window, /Nothing was changed.*name/);
    await click(window, "eel", "kind");
    await window.press("Delete");
    await refuses(window, "required field kind");
    await shows(window, "name", { eel: "Eel" });
    await shows(window, "kind", { eel: "food" });
  });

  step("has checkboxes for true and false, and edits a grid in a fixed-width font", async (window) => {
    await (await cell(window, "eel", "rare")).getByRole("checkbox").click();
    await saves(window, "eel", { ...items.eel, price: 12, rare: "true" });
    await (await cell(window, "eel", "rare")).getByRole("checkbox", { checked: true }).waitFor();
    await window.press("Space");
    await saves(window, "eel", { ...items.eel, price: 12 });
    await window.press("ArrowRight", "F2");
    const font = 'getComputedStyle(document.querySelector(".cell-editor")).fontFamily';
    await window.webview.locator(".cell-editor").waitFor();
    assert.match(await window.webview.locator("body").evaluate(font), /monospace/);
    await window.press("Escape");
  });

  step("filters as --where does, and says why it cannot", async (window) => {
    const filter = window.webview.getByRole("searchbox");
    await filter.fill("price > 5");
    await showsRows(window, ["eel", "peat"]);
    await filter.fill("inputs=peat");
    await showsRows(window, ["pie"]);
    await filter.fill("worth>10");
    await refuses(window, "no column worth");
    await filter.fill("");
  });

  step("chooses no option for a new row, and marks it", async (window) => {
    await pressButton(window, "Add");
    await answer(window, "Add to items", "Salt");
    await (await cell(window, "salt", "kind")).locator(".error").waitFor();
    await shows(window, "kind", { salt: "" });
    await click(window, "salt", "kind");
    await enter(window, "fo");
    await window.verdictIs("PASS.*");
  });

  step("deletes no more than its question said, and undoes that at once", async (window) => {
    const question = window.page.locator(".monaco-dialog-box");
    const user = { name: "Axe", kind: "tool", inputs: [{ item: "peat", count: 1 }] };
    await click(window, "peat", "id");
    await pressButton(window, "Delete");
    await question.waitFor();
    await changeBehind(window, "axe", user);
    await question.getByRole("button", { name: "Delete" }).click();
    await question.getByText("axe.json").waitFor();
    await question.getByRole("button", { name: "Delete" }).click();
    await showsRows(window, ["axe", "eel", "pepper", "pie", "reed", "salt"]);
    await window.press("Control+z");
    await shows(window, "name", { peat: "Peat" });
  });

  step("refuses a number outside its range, and a range that runs backwards", async (window) => {
    await window.command("File: Save All Files");
    await window.command("View: Close All Editors");
    await window.openFile("dash/tuning.json");
    await window.command("OpenGDD: Open Table");
    await click(window, "dash.speed", "value");
    await enter(window, "9000");
    await refuses(window, "outside its range");
    await click(window, "dash.speed", "min");
    await enter(window, "9000");
    await refuses(window, "backwards");
  });
});
