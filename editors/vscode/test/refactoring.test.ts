// Changes that span files: each is on the disk whole or not at all, and what is shown is what `validate` says.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import * as path from "node:path";
import { box } from "./balance-view";
import { type Editor, writeText } from "./editor";
import { showsWhatValidateSays } from "./problems";
import { sitting } from "./sitting";
import { click, enter, pressButton, shows, showsRows } from "./table-view";
import { eventually, type Workbench } from "./workbench";

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
const files = {
  "03-content.md":
    "# Content\n\nBurn `collections.items.peat` for `collections.recipes`. See [how](02-mechanics.md).\n",
  "collections/items/_collection.json": json({
    record: {
      price: { type: "number", required: true },
      made_by: { type: "link", to: "recipes", mirrored_by: "makes" },
      digs: { type: "link", to: "items" },
    },
  }),
  "collections/items/peat.json": json({ price: 15 }),
  "collections/items/pie.json": json({ price: 260, made_by: "bake" }),
  "collections/items/spade.json": json({ price: 24, digs: "peat" }),
  "collections/recipes/_collection.json": json({
    record: {
      fuel: { type: "link", to: "items", required: true },
      makes: { type: "link", to: "items", many: true },
    },
  }),
  "collections/recipes/bake.json": json({ fuel: "peat", makes: ["pie"] }),
};

function openBog(editor: Editor) {
  const folder = editor.folder("games", [], Object.fromEntries(Object.entries(files).map(([f, t]) => [`bog/${f}`, t])));
  editor.copy("examples/dash", path.join(folder, "bog"));
  const tuning = path.join(folder, "bog/tuning.json");
  const formula = '"rules": {\n    "spade-price": "collections.items.spade.price == dash.speed * 2",';
  writeText(tuning, readFileSync(tuning, "utf8").replace('"rules": {', formula));
  return editor.open(folder, { "files.hotExit": "onExitAndWindowClose", "explorer.confirmDragAndDrop": false });
}

const inBog = (window: Workbench, file = "") => path.join(window.folder, "bog", file);

/** The text of each file of the package. */
function disk(window: Workbench): Record<string, string> {
  const names = readdirSync(inBog(window), { recursive: true, encoding: "utf8" }).filter((name) => name.includes("."));
  return Object.fromEntries(names.map((name) => [name, window.onDisk(`bog/${name}`)]));
}

/** Waits, without saving anything, for the disk to hold these files, with a word replaced in their names and texts. */
async function diskHolds(window: Workbench, texts: Record<string, string>, old = "", word = ""): Promise<void> {
  const renamed = JSON.parse(JSON.stringify(texts).replace(new RegExp(`\\b${old}\\b`, "g"), word)) as object;
  await eventually(() => assert.deepEqual(disk(window), renamed));
  await window.unsavedTabs.first().waitFor({ state: "detached" });
  // It must stay so once the last saves have ended. VS Code does not wait for those before it moves a file again.
  await window.page.waitForTimeout(750);
  assert.deepEqual(disk(window), renamed);
}

async function closeAll(window: Workbench): Promise<void> {
  await window.command("View: Close All Editors");
  await window.page.locator(".tab").first().waitFor({ state: "detached" });
}

sitting("changes across files", openBog, (step) => {
  let start: Record<string, string>;

  step("saves all of a collection's rename, and of each undo and redo", async (window) => {
    start = disk(window);
    await window.verdictIs("PASS.*");
    await window.openFile("items/spade.json");
    await window.openFile("03-content.md");
    for (const keys of [["Control+z"], ["Control+z", "Control+y", "Control+z"]]) {
      await window.goTo("items.peat");
      await window.rename("goods");
      await diskHolds(window, start, "items", "goods");
      for (const key of keys) {
        await window.press(key);
        await diskHolds(window, start, "items", key === "Control+z" ? "items" : "goods");
      }
    }
    await window.verdictIs("PASS.*");
  });

  step("undoes and redoes a rename from the schema that it moves", async (window) => {
    const isAt = (name: string) => window.editor.and(window.page.locator(`[data-uri*="/${name}/"]`)).waitFor();
    await window.openFile("items/_collection.json");
    for (const keys of [["Control+z"], ["Control+z", "Control+y", "Control+z"]]) {
      await window.goTo("items");
      await window.rename("goods");
      await diskHolds(window, start, "items", "goods");
      await isAt("goods");
      for (const key of keys) {
        const name = key === "Control+z" ? "items" : "goods";
        await window.press(key);
        await diskHolds(window, start, "items", name);
        await isAt(name);
      }
    }
  });

  step("saves all that follows a rename in the Explorer, and its undo", async (window) => {
    for (const [file, old, word] of [
      ["peat.json", "peat", "turf"],
      ["02-mechanics.md", "mechanics", "play"],
      ["recipes", "recipes", "crafts"],
    ] as const) {
      const name = file.replace(old, word);
      await window.renameInExplorer(file, name);
      await window.acceptRefactoring();
      await diskHolds(window, start, old, word);
      await window.explorerItem(name).click();
      await window.command("Focus on Files Explorer");
      await window.press("Control+z");
      await diskHolds(window, start);
    }
  });

  step("follows a record that is dragged into another collection", async (window) => {
    await window.explorerItem("peat.json").dragTo(window.explorerItem("recipes"));
    await window.acceptRefactoring();
    await eventually(() => assert.match(window.onDisk("bog/03-content.md"), /`collections\.recipes\.peat`/));
    await window.command("Focus on Files Explorer");
    await window.press("Control+z");
    await diskHolds(window, start);
  });

  step(
    "saves a record that a fix creates, with its link left to choose, also after an undo",
    async (window, editor) => {
      const stew = "bog/collections/recipes/stew.json";
      await closeAll(window);
      await window.openFile("03-content.md");
      await window.append("Then `collections.recipes.stew`.");
      await window.goTo("stew");
      await window.quickFix("Create record");
      await window.sees('"fuel": ""');
      await eventually(() => assert.deepEqual(JSON.parse(window.onDisk(stew)), { fuel: "" }));
      await window.press("Control+z");
      await eventually(() => assert.equal(existsSync(path.join(window.folder, stew)), false));
      await window.openFile("03-content.md");
      await window.goTo("stew");
      await window.quickFix("Create record");
      await eventually(() => assert.deepEqual(JSON.parse(window.onDisk(stew)), { fuel: "" }));
      await window.sees('"fuel": ""');
      await window.editor.locator(".squiggly-error").waitFor();
      await window.type("pe");
      await window.press("Control+Space");
      await window.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "peat" }).waitFor();
      await window.press("Enter");
      await window.type(', "makes": [');
      await window.saveAll(() => assert.deepEqual(JSON.parse(window.onDisk(stew)), { fuel: "peat", makes: [] }));
      assert.deepEqual(await showsWhatValidateSays(window, editor, inBog(window)), []);
    },
  );

  step("selects the number that was asked for, when it creates all missing values", async (window) => {
    await window.openFile("03-content.md");
    await window.append("It takes `stew.water` and `stew.salt`.");
    await window.goTo("stew.salt");
    await window.quickFix("Create all 2 missing values");
    await window.page.locator(".statusbar-item", { hasText: "(1 selected)" }).waitFor();
    await window.type("7");
    await window.saveAll(() => assert.match(window.onDisk("bog/tuning.json"), /"stew.salt": 7/));
    assert.match(window.onDisk("bog/03-content.md"), /`stew.water` and `stew.salt`/);
  });

  step("saves all of a rename and of a deletion in the Table view, and of their undoing", async (window) => {
    start = disk(window);
    await closeAll(window);
    await window.explorerMenu("items", "Open Table");
    await click(window, "peat", "id");
    await window.press("F2");
    await enter(window, "turf");
    await diskHolds(window, start, "peat", "turf");
    await window.press("Control+z");
    await diskHolds(window, start);
    await showsRows(window, ["peat", "pie", "spade"]);
    await click(window, "pie", "id");
    await pressButton(window, "Delete");
    await window.page.locator(".monaco-dialog-box").getByRole("button", { name: "Delete" }).click();
    await eventually(() => assert.doesNotMatch(window.onDisk("bog/collections/recipes/bake.json"), /pie/));
    await showsRows(window, ["peat", "spade"]);
    await window.press("Control+z");
    await diskHolds(window, start);
    assert.deepEqual(
      (await window.pastNotifications()).filter((text) => text.includes("save")),
      [],
    );
    await window.command("Notifications: Clear All Notifications");
  });

  step("takes a rename back when one of its files cannot be saved", async (window) => {
    await click(window, "spade", "made_by");
    await enter(window, "bake");
    await window.unsavedTabs.filter({ hasText: "bake.json" }).waitFor();
    const theirs = json({ fuel: "peat", makes: ["pie"], _note: "saved by somebody else" });
    writeText(inBog(window, "collections/recipes/bake.json"), theirs);
    await click(window, "peat", "id");
    await window.press("F2");
    await enter(window, "turf");
    await window.notifies("Nothing was changed, because bake.json could not be saved.");
    assert.doesNotMatch(JSON.stringify(disk(window)), /turf/);
    assert.equal(window.onDisk("bog/collections/recipes/bake.json"), theirs);
    await window.tab("bake.json").click();
    await window.command("View: Revert and Close Editor");
    await window.command("Notifications: Clear All Notifications");
    for (const [file, text] of Object.entries(start)) writeText(inBog(window, file), text);
    await shows(window, "made_by", { spade: "" });
  });

  step("saves a follower's record from the Balance view after a reload", async (window) => {
    await closeAll(window);
    await window.command("OpenGDD: Show Balance");
    await box(window, "dash.speed").fill("14");
    await window.press("Enter");
    await window.unsavedTabs.nth(1).waitFor();
    await window.reload();
    await eventually(async () => assert.equal(await box(window, "dash.speed").inputValue(), "14"));
    await box(window, "dash.speed").press("Control+s");
    await eventually(() => assert.match(window.onDisk("bog/collections/items/spade.json"), /"price": 28/));
    await eventually(() => assert.match(window.onDisk("bog/tuning.json"), /"dash.speed": 14/));
  });

  step(
    "counts a deleted record only while its tab has unsaved changes, also after a restart",
    async (window, editor) => {
      // The last step's files are on disk a moment before their tabs know it.
      await window.unsavedTabs.first().waitFor({ state: "detached" });
      await closeAll(window);
      await window.openFile("items/peat.json");
      rmSync(inBog(window, "collections/items/peat.json"));
      await window.verdictIs("FAIL");
      await window.restartServer(editor);
      assert.equal((await showsWhatValidateSays(window, editor, inBog(window))).length, 4);
      await window.editor.locator(".view-line").first().click();
      await window.append(" ");
      await window.verdictIs("PASS.*");
      await window.restartServer(editor);
      await window.verdictIs("PASS.*");
      await window.saveAll(() => assert.ok(existsSync(inBog(window, "collections/items/peat.json"))));
    },
  );

  step("forgets a package whose folder has moved while files were unsaved", async (window, editor) => {
    for (const file of ["tuning.json", "03-content.md"]) {
      await window.openFile(file);
      await window.append(" ");
    }
    await window.renameInExplorer("bog", "fen");
    await eventually(() => assert.ok(existsSync(path.join(window.folder, "fen"))));
    assert.deepEqual(await showsWhatValidateSays(window, editor, path.join(window.folder, "fen")), []);
    await eventually(async () => assert.equal(await window.unsavedTabs.count(), 2));
    renameSync(path.join(window.folder, "fen"), inBog(window));
    await window.explorerItem("bog").waitFor();
    await window.restartServer(editor);
    assert.deepEqual(await showsWhatValidateSays(window, editor, inBog(window)), []);
  });

  step("switches off the advice that the setting gives as its example", async (window, editor) => {
    const manifest = readFileSync(path.join(process.env.PROJECT ?? "", "editors/vscode/package.json"), "utf8");
    const example = /such as `(ADVICE_\w+)`/.exec(manifest)?.[1] ?? "no example";
    const problem = window.page.locator(".markers-panel .monaco-list-row", { hasText: example }).first();
    await problem.waitFor();
    editor.configure({ "opengdd.disabledAdvice": [example] });
    await problem.waitFor({ state: "detached" });
  });
});
