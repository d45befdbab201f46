// The extension that carries the WebAssembly build does the main job twice: under Node.js, and in a browser's worker.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import * as path from "node:path";
import { lineOfFile, movePointerAlong, rule } from "./balance-view";
import { type Editor, writeText } from "./editor";
import { sitting, type Step } from "./sitting";
import { answer, click, enter, pressButton, shows, showsRows } from "./table-view";
import { eventually, type Workbench } from "./workbench";

/** Below the top of the workspace, so that the server has to search for it. */
const game = "design/Füchse 狐";

/** More records than an edit leaves unsaved, so that it writes them itself. */
const crowd = Array.from({ length: 60 }, (_, index) => `wisp-${index + 10}`);

function pictureIn(repository: string): string {
  return path.join(repository, game, "icon.png");
}

function repositoryIn(editor: Editor): string {
  const folder = editor.folder("repository", [], { "README.md": "# A game\n" });
  for (const source of ["examples/dash", "tests/editors/roofs"]) editor.copy(source, path.join(folder, game));
  editor.copy("editors/vscode/media/icon.png", pictureIn(folder));
  writeText(path.join(folder, game, "04-presentation.md"), "# Presentation\n\n![The icon](icon.png)\n");
  for (const id of crowd) writeText(path.join(folder, game, `collections/unwatched/${id}.json`), '{ "hp": 10 }\n');
  writeText(path.join(folder, game, "07-wisps.md"), "# Wisps\n\nSee `collections.unwatched`.\n");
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

  step("follows the links to a chapter that is renamed in the Explorer", async (window) => {
    writeText(path.join(window.folder, game, "06-walls.md"), "# Walls\n\nSee [the wisps](07-wisps.md).\n");
    await open(window, "06-walls.md");
    await window.sees("07-wisps.md");
    await window.renameInExplorer("07-wisps.md", "07-lights.md");
    await window.acceptRefactoring();
    await eventually(() => assert.match(window.onDisk(`${game}/06-walls.md`), /\(07-lights\.md\)/));
  });

  step("finds the package for each command, with no file open and no search", async (window) => {
    const widget = window.page.locator(".quick-input-widget");
    await window.command("View: Close All Editors");
    await window.reload();
    await window.command("OpenGDD: Show Balance");
    await window.webview.getByText("2 rules, none broken.").waitFor();
    await window.command("View: Close All Editors");
    await window.page.locator("iframe.webview").waitFor({ state: "detached" });
    await window.reload();
    await window.command("OpenGDD: Export as Web Page");
    await widget.locator(".monaco-list-row", { hasText: "collections" }).waitFor();
    await window.command("OpenGDD: Restart Server");
    await window.command("OpenGDD: Open Table");
    await answer(window, "Table", "unwatched");
    await shows(window, "hp", { "wisp-10": "10" });
    await window.verdictIs("PASS");
  });

  step("knows what it has written itself, where no watcher tells", async (window) => {
    await click(window, "wisp-10", "hp");
    await window.press("Control+Space");
    await enter(window, "*2");
    await shows(window, "hp", { "wisp-10": "20", "wisp-11": "20" });
    await click(window, "wisp-11", "hp");
    await enter(window, "+1");
    await window.press("Control+s");
    const file = `${game}/collections/unwatched/wisp-11.json`;
    await eventually(() => assert.equal(window.onDisk(file), '{ "hp": 21 }\n'));
  });

  step("edits a file as it is now, though its change went unheard", async (window) => {
    const file = `${game}/collections/unwatched/wisp-12.json`;
    writeText(path.join(window.folder, file), '{ "_note": "theirs", "hp": 20 }\n');
    await click(window, "wisp-12", "hp");
    await enter(window, "+2");
    await window.press("Control+s");
    await eventually(() => assert.equal(window.onDisk(file), '{ "_note": "theirs", "hp": 22 }\n'));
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

  step("keeps its problems beside those of VS Code's JSON extension", async (window) => {
    await window.command("Focus on Problems View");
    await window.page.locator(".markers-panel :focus").waitFor();
    await window.editor.locator(".view-line").first().click();
    // That extension marks a name that comes twice, and then clears the file's marks.
    await window.select('"breath.refill": 3');
    await window.press("ArrowRight");
    await window.page.keyboard.insertText(', "breath.refill": 3');
    const problem = (text: string) => window.page.locator(".markers-panel .monaco-list-row", { hasText: text }).first();
    await problem("Duplicate object key").waitFor();
    await problem("dash-covers-the-gap").waitFor();
    await window.select(', "breath.refill": 3');
    await window.press("Delete");
    await problem("Duplicate object key").waitFor({ state: "detached" });
    await problem("dash-covers-the-gap").waitFor();
    await window.command("View: Toggle Panel Visibility");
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
