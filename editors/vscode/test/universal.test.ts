// The extension that carries the WebAssembly build does the main job twice: under Node.js, and in a browser's worker.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import * as path from "node:path";
import { lineOfFile, movePointerAlong, rule } from "./balance-view";
import { type Editor, writeText } from "./editor";
import { sitting, type Step } from "./sitting";
import { answer, click, pressButton, shows, showsRows } from "./table-view";
import { eventually, type Workbench } from "./workbench";

/** Below the top of the workspace, so that the server has to search for it. */
const game = "design/Füchse 狐";

function pictureIn(repository: string): string {
  return path.join(repository, game, "icon.png");
}

function repositoryIn(editor: Editor): string {
  const folder = editor.folder("repository", [], { "README.md": "# A game\n" });
  for (const source of ["examples/dash", "tests/editors/roofs"]) editor.copy(source, path.join(folder, game));
  editor.copy("editors/vscode/media/icon.png", pictureIn(folder));
  writeText(path.join(folder, game, "04-presentation.md"), "# Presentation\n\n![The icon](icon.png)\n");
  return folder;
}

/** A virtual workspace has no search by name, so this goes by the Explorer. */
async function open(window: Workbench, file: string): Promise<void> {
  await window.page.getByRole("treeitem", { name: file }).first().dblclick();
  await window.editor.and(window.page.locator(`[data-uri$="${file}"]`)).waitFor();
}

function mainJob(step: Step, host: "node" | "worker"): void {
  step("finds the package, and shows a citation's number", async (window, editor) => {
    await window.page.getByRole("treeitem", { name: "design" }).first().click();
    await open(window, "02-mechanics.md");
    await window.verdictIs("PASS");
    assert.equal(editor.languageServers().length, host === "node" ? 1 : 0);
    await window.sees(/dash\.speed`\W*12/);
    await window.goTo("dash.speed");
    await window.hoverShows(/12[^]*dash-covers-the-gap/);
  });

  step("underlines a dangling citation, and creates its value", async (window) => {
    await window.append("A dash costs `dash.cost` breath.");
    await window.editor.locator(".squiggly-error").waitFor();
    await window.verdictIs("FAIL");
    await window.goTo("dash.cost");
    await window.quickFix("Create missing value");
    await window.sees(/"dash.cost":\s0/);
    await window.verdictIs("PASS");
  });

  step("renames a key in files that are not open", async (window) => {
    await window.goTo("gap.width");
    await window.rename("gap.span");
    await window.confirmEdit("a gap of");
    await open(window, "tuning.json");
    await window.sees('"gap.span"');
    await eventually(async () => {
      await window.command("File: Save All");
      assert.match(window.onDisk(`${game}/05-build-plan.md`), /of gap\.span tiles/);
      assert.equal(await window.page.locator(".tab.dirty").count(), 0);
    });
    await window.command("View: Close All Editors");
    await window.verdictIs("PASS");
  });

  step("follows files that come, change and go outside the editor", async (window) => {
    const folder = path.join(window.folder, game, "collections/walls");
    writeText(path.join(window.folder, game, "06-walls.md"), "# Walls\n\nMind `collections.walls.brick`.\n");
    for (let round = 0; round < 2; round++) {
      await window.verdictIs("FAIL");
      writeText(path.join(folder, "brick.json"), "{}");
      await window.verdictIs("PASS");
      rmSync(folder, { recursive: true });
    }
    await window.verdictIs("FAIL");
    writeText(path.join(window.folder, game, "06-walls.md"), "# Walls\n");
    await window.verdictIs("PASS");
  });

  // code-server has no browser build of the Markdown extension, so its preview cannot meet a plugin in a worker.
  if (host === "node") {
    step("shows values in the Markdown preview", async (window) => {
      await open(window, "02-mechanics.md");
      await window.command("Markdown: Open Preview to the Side");
      await window.webview.locator('code:text-is("walk.speed") + .opengdd-value:text-is("4")').waitFor();
      await window.command("View: Close All Editors");
      await window.page.locator("iframe.webview").waitFor({ state: "detached" });
    });
  }

  step("edits a cell of a table, and adds a record and takes it back", async (window) => {
    await open(window, "03-content.md");
    await window.goTo("roofs.bakery");
    await window.command("OpenGDD: Open Table");
    await shows(window, "height", { bakery: "3" });
    await click(window, "bakery", "height");
    await window.type("5");
    await window.press("Enter");
    await shows(window, "height", { bakery: "5" });
    await window.press("Control+s");
    await eventually(() => assert.equal(window.onDisk(`${game}/collections/roofs/bakery.json`), '{ "height": 5 }\n'));
    await pressButton(window, "Add");
    await answer(window, "Add to roofs", "mill");
    await showsRows(window, ["bakery", "mill"]);
    await click(window, "bakery", "id");
    await window.press("Control+z");
    await showsRows(window, ["bakery"]);
    await window.command("View: Close All Editors");
    await window.page.locator("iframe.webview").waitFor({ state: "detached" });
  });

  step("breaks a rule with a slider, and still knows it after a restart", async (window) => {
    await open(window, "tuning.json");
    await window.command("OpenGDD: Show Balance");
    await window.webview.getByText("2 rules, none broken.").waitFor();
    await movePointerAlong(window, "dash.speed", 4 / 12);
    await window.page.mouse.down();
    await movePointerAlong(window, "dash.speed", 0);
    await window.page.mouse.up();
    await lineOfFile(window, /"dash.speed":\s8,/).waitFor();
    await rule(window, "dash-covers-the-gap", "fails").waitFor();
    await lineOfFile(window, /"dash.speed":\s8,/).click();
    await window.command("OpenGDD: Restart Server");
    await window.goTo("dash.speed * dash.duration");
    await window.hoverShows("8 * 0.15 = 1.2");
    await window.verdictIs("FAIL");
  });

  step("exports a page with a picture that no check has read", async (window) => {
    await window.command("OpenGDD: Export as Web Page");
    await window.page.locator(".quick-input-widget .monaco-list-row", { hasText: "collections" }).waitFor();
    await window.confirm(window.page.locator(".quick-input-widget"), "OK");
    await window.notifies("Saved Füchse 狐.html.");
    assert.ok(window.onDisk(`${game}/Füchse 狐.html`).includes(readFileSync(pictureIn(window.folder), "base64")));
  });

  step("runs a command that writes: New Package", async (window) => {
    await window.command("OpenGDD: New Package...");
    const widget = window.page.locator(".quick-input-widget");
    await widget.filter({ hasText: "What is the game called?" }).locator("input[type=text]").fill("Owl");
    await window.press("Enter");
    await widget.locator(".monaco-list-row", { hasText: "design" }).waitFor();
    await window.confirm(widget, "Create Package");
    await window.sees(/#\sOwl/);
    await window.page.locator(".statusbar-item", { hasText: /OpenGDD: PASS.*\(Owl\)/ }).waitFor();
    assert.match(window.onDisk("Owl/manifest.json"), /"title": "Owl"/);
  });
}

sitting(
  "the universal extension under Node.js",
  (editor) => editor.open(repositoryIn(editor)),
  (step) => mainJob(step, "node"),
  "UNIVERSAL_VSIX",
);

sitting(
  "the universal extension in a browser's worker, on a virtual file system",
  (editor) => editor.openVirtual(repositoryIn(editor)),
  (step) => mainJob(step, "worker"),
  "UNIVERSAL_VSIX",
);
