// A designer builds a table from nothing, and never opens its JSON.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as path from "node:path";
import { type Editor, writeText } from "./editor";
import { sitting } from "./sitting";
import { answer, click, columnNames, enter, pressButton, refuses, shows, showsRows } from "./table-view";
import { eventually, type Workbench } from "./workbench";

const schemaFile = "collections/marsh-foes/_collection.json";

function openEmptyGame(editor: Editor) {
  const wisps = Array.from({ length: 300 }, (_, n) => `Wisp ${n},${n}\n`).join("");
  return editor.open(
    editor.folder("game", ["examples/dash"], {
      "marsh-foes.csv": "id,Wings\nbat,2\n",
      "sheet.csv": `Name,HP\n${wisps}`,
    }),
  );
}

async function showsColumns(window: Workbench, names: string[]): Promise<void> {
  await eventually(async () => assert.deepEqual(await columnNames(window), names));
}

async function openForm(window: Workbench, button: string): Promise<void> {
  await pressButton(window, "Columns…");
  await pressButton(window, button);
}

/** Sets the dialog's controls by their labels. */
async function fillIn(window: Workbench, values: Record<string, string | boolean>): Promise<void> {
  for (const [label, value] of Object.entries(values)) {
    const control = window.webview.getByRole("dialog").getByLabel(label, { exact: true });
    if (typeof value === "boolean") await control.setChecked(value);
    else if (label === "Holds") await control.selectOption(value);
    else await control.fill(value);
  }
}

async function finish(window: Workbench, name: string): Promise<void> {
  await window.webview.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await window.webview.locator("dialog").waitFor({ state: "detached" });
}

async function exists(window: Workbench, file: string, wanted: boolean): Promise<void> {
  await eventually(() => assert.equal(existsSync(path.join(window.folder, file)), wanted));
}

sitting("the Table view's columns", openEmptyGame, (step) => {
  step("starts the package's first collection, as one step", async (window) => {
    await window.openFile("tuning.json");
    await window.verdictIs("PASS.*");
    await window.command("OpenGDD: Open Table");
    await pressButton(window, "New table…");
    await answer(window, "New collection", "Marsh Foes");
    await window.tab("Table: marsh-foes").waitFor();
    await window.tab("Table: tuning").click({ button: "middle" });
    await showsColumns(window, ["id", "name"]);
    await window.webview.getByRole("contentinfo").click();
    await window.press("Control+z");
    await exists(window, "collections", false);
    await window.press("Control+y");
    await exists(window, schemaFile, true);
    for (const name of ["Rat", "Bat"]) {
      await pressButton(window, "Add");
      await answer(window, "Add to marsh-foes", name);
      await shows(window, "name", { [name.toLowerCase()]: name });
    }
  });

  step("adds fields, and takes a percentage as a spreadsheet does", async (window) => {
    await openForm(window, "Add field…");
    await fillIn(window, { Name: "Hit Points", Holds: "Whole number", "Every row needs a value": true });
    await window.press("Enter");
    await refuses(window, "empty in bat and rat");
    await fillIn(window, { "Value for the empty cells": "10" });
    await window.press("Enter");
    await shows(window, "hit_points", { bat: "10", rat: "10" });
    await openForm(window, "Add field…");
    await fillIn(window, { Name: "dodge", Holds: "Number", "Show as a percentage": true });
    await window.press("Enter");
    await showsColumns(window, ["id", "name", "hit_points", "dodge"]);
    await click(window, "bat", "dodge");
    await enter(window, "25");
    await enter(window, "5%");
    await shows(window, "dodge", { bat: "25%", rat: "5%" });
    await window.press("Control+s");
    await eventually(() => assert.match(window.onDisk("collections/marsh-foes/bat.json"), /"dodge": 0.25/));
  });

  step("adds a computed column and a check", async (window) => {
    await openForm(window, "Add computed column…");
    await fillIn(window, { Name: "toughness", Formula: "" });
    await window.type("hit_p");
    await window.webview.getByRole("option", { name: "hit_points", selected: true }).waitFor();
    await window.press("Enter");
    await window.type(" / (1 - dogde)");
    await window.webview.getByRole("dialog").getByRole("status").filter({ hasText: "dogde" }).waitFor();
    await window.press(...Array<string>(4).fill("Backspace"));
    await enter(window, "dge)");
    await window.webview.locator("dialog").waitFor({ state: "detached" });
    await click(window, "bat", "toughness");
    await window.type("1");
    await refuses(window, "computed by the formula hit_points / (1 - dodge)");
    await shows(window, "toughness", { bat: "≈13.3333" });
    await openForm(window, "Add check…");
    await fillIn(window, { Name: "Not too tough", Formula: "toughness < 12" });
    await finish(window, "Add");
    await window.webview.locator(".value.advice").waitFor();
  });

  step("renames and retypes as one step, twice over, and loses no value", async (window) => {
    await window.press("Control+s");
    await eventually(() => assert.match(window.onDisk(schemaFile), /not-too-tough/));
    const before = window.onDisk(schemaFile);
    await window.webview.getByRole("columnheader", { name: "dodge" }).click({ button: "right" });
    await fillIn(window, { Holds: "Whole number" });
    await pressButton(window, "Apply");
    await refuses(window, "in bat and rat");
    await finish(window, "Cancel");
    await openForm(window, "Edit hit_points");
    await fillIn(window, { Name: "hp", Holds: "Number" });
    await finish(window, "Apply");
    for (const key of ["", "Control+y"]) {
      if (key) await window.press(key);
      await showsColumns(window, ["id", "name", "hp", "dodge", "toughness"]);
      await shows(window, "toughness", { bat: "≈13.3333" });
      await window.press("Control+z");
      await showsColumns(window, ["id", "name", "hit_points", "dodge", "toughness"]);
    }
    await window.press("Control+s");
    await window.unsavedTabs.first().waitFor({ state: "detached" });
    assert.equal(window.onDisk(schemaFile), before);
  });

  step("says what reads a field before it deletes it", async (window) => {
    await openForm(window, "Edit dodge");
    await pressButton(window, "Delete column");
    const question = window.page.locator(".monaco-dialog-box", { hasText: "(1 - dodge)" });
    await question.getByRole("button", { name: "Delete" }).click();
    await showsColumns(window, ["id", "name", "hit_points", "toughness"]);
    await window.webview.locator("dialog").waitFor({ state: "detached" });
    await window.press("Control+z");
    await shows(window, "dodge", { bat: "25%" });
  });

  step("hides a column, also in the next view, and pastes a row onto another", async (window) => {
    await pressButton(window, "Columns…");
    await fillIn(window, { "Show name": false });
    await finish(window, "Done");
    await window.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await click(window, "bat", "id");
    await window.press("Shift+Space", "Control+c");
    await click(window, "rat", "id");
    await window.press("Control+v");
    await shows(window, "dodge", { bat: "25%", rat: "25%" });
    await window.press("Control+s");
    await window.unsavedTabs.first().waitFor({ state: "detached" });
    await window.command("View: Close All Editors");
    await window.openFile(schemaFile);
    await window.command("OpenGDD: Open Table");
    await showsColumns(window, ["id", "hit_points", "dodge", "toughness"]);
    await click(window, "rat", "id");
    await pressButton(window, "Delete");
    await showsRows(window, ["bat"]);
  });

  step("offers a pasted column, and a sheet's, as a field", async (window) => {
    await window.page.evaluate(String.raw`navigator.clipboard.writeText("id\tspeed\nbat\t7\n")`);
    await click(window, "bat", "id");
    await window.press("Control+v");
    const question = window.page.locator(".monaco-dialog-box", { hasText: "speed: integer" });
    await question.getByRole("button", { name: "Add and Paste" }).click();
    await shows(window, "speed", { bat: "7" });
    await window.press("Control+z", "Control+s");
    await showsColumns(window, ["id", "hit_points", "dodge", "toughness"]);
    await window.unsavedTabs.first().waitFor({ state: "detached" });
    await window.explorerMenu("marsh-foes.csv", "Import Sheet");
    await answer(window, "Import marsh-foes.csv into", "marsh-foes");
    await window.webview.getByRole("checkbox", { name: "as fields: Wings" }).check();
    await window.webview.getByText("wings: integer").waitFor();
    await finish(window, "Import");
    await shows(window, "wings", { bat: "2" });
    await window.press("Control+s");
    await window.unsavedTabs.first().waitFor({ state: "detached" });
  });

  step("shows the numbers under a preset", async (window) => {
    const hard = { id: "hard", label: "Hard", sets: { "dash.speed": 20 } };
    const options = [{ id: "normal", label: "Normal", sets: { "dash.speed": 12 } }, hard];
    const question = { id: "level", prompt: "How hard?", type: "choice", default: "normal", options };
    writeText(path.join(window.folder, "personalization.json"), JSON.stringify({ questions: [question] }));
    await openForm(window, "Edit toughness");
    await fillIn(window, { Formula: "hit_points * dash.speed" });
    await finish(window, "Apply");
    await shows(window, "toughness", { bat: "120" });
    await pressButton(window, "Preset: default");
    await window.page.getByRole("option", { name: "How hard?" }).click();
    await window.page.getByRole("option", { name: /^Hard/ }).click();
    await window.webview.getByRole("button", { name: "Preset: level=hard" }).waitFor();
    await shows(window, "toughness", { bat: "200" });
    await window.webview.getByRole("contentinfo").click();
    await window.press("Control+s");
    await window.unsavedTabs.first().waitFor({ state: "detached" });
  });

  step("names a collection that is being imported, and undoes 300 rows", async (window) => {
    await window.command("View: Close All Editors");
    await window.explorerMenu("sheet.csv", "Import Sheet");
    await window.page.getByRole("option", { name: "New collection…" }).click();
    await answer(window, "New collection", "Wisps");
    await window.webview.locator("dialog .added").first().waitFor();
    await finish(window, "Import");
    for (const key of ["Control+z", "Control+y", "Control+z"]) {
      await window.press(key);
      await exists(
        window,
        key === "Control+y" ? "collections/wisps/wisp-99.json" : "collections/wisps",
        key === "Control+y",
      );
    }
  });
});
