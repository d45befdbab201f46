import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import * as path from "node:path";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import { eventually, type Workbench } from "./workbench";

function openExample(editor: Editor) {
  return editor.open(editor.folder("tower", ["examples/tower-rooms"]));
}

async function savedAs(window: Workbench, collection: string): Promise<void> {
  await window.sees(`\`collections.${collection}.spring-rat\``);
  // Save All passes over a changed file until that has been given a tab.
  await eventually(async () => {
    await window.command("File: Save All");
    const collections = readdirSync(path.join(window.folder, "collections")).sort();
    assert.deepEqual(collections, ["cards", "rooms", collection].sort());
    for (const file of ["02-mechanics.md", "03-content.md", "tuning.json"]) {
      assert.ok(window.onDisk(file).includes(`collections.${collection}.`), file);
    }
    assert.ok(window.onDisk(`collections/${collection}/_collection.json`).includes(`"to": "${collection}"`));
  });
  await window.verdictIs("PASS");
}

sitting("renaming across files", openExample, (step) => {
  step("frees a collection's new name each time that its rename is undone", async (window) => {
    await window.verdictIs("PASS");
    await window.openFile("collections/foes/tin-mouse.json");
    await window.openFile("03-content.md");
    for (let round = 0; round < 3; round++) {
      await window.goTo("foes.spring-rat");
      await window.rename("vermin");
      await window.page.getByRole("treeitem", { name: "vermin" }).waitFor();
      await window.verdictIs("PASS");
      if (round === 2) break;
      await window.press("Control+z");
      await window.page.getByRole("treeitem", { name: "foes" }).waitFor();
      await savedAs(window, "foes");
    }
    await savedAs(window, "vermin");
  });
});
