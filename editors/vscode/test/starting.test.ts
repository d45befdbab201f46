import assert from "node:assert/strict";
import { mkdirSync, readdirSync } from "node:fs";
import * as path from "node:path";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import { eventually, Workbench } from "./workbench";

function openUnrelatedProject(editor: Editor) {
  return editor.open(editor.folder("web-app", ["tests/editors/unrelated"], { "design/notes.txt": "" }));
}

/** Checks which place is `offered`, if the test knows, and then chooses `place`. */
async function newPackage(window: Workbench, game: string, offered: string | null, place: string): Promise<void> {
  await window.command("OpenGDD: New Package...");
  const prompt = window.page.locator(".quick-input-widget", { hasText: "What is the game called?" });
  await prompt.locator("input[type=text]").fill(game);
  await window.press("Enter");
  const dialog = window.page.locator(".quick-input-widget", { hasText: "where to make the folder" });
  const address = dialog.locator("input[type=text]");
  await dialog.locator(".monaco-list-row").first().waitFor();
  // The dialog fills in its first place late, over whatever has been typed by then.
  await eventually(async () => assert.match(await address.inputValue(), /\/$/));
  if (offered) await eventually(async () => assert.equal(await address.inputValue(), path.join(offered, "/")));
  await address.fill(path.join(place, "/"));
  await window.confirm(dialog, "Create Package");
}

async function showsFirstChapterOf(window: Workbench, title: RegExp): Promise<void> {
  await window.sees(title);
  await window.sees("```fantasy");
}

/** The window that opens for a game outside the workspace. */
async function newPackageWindow(window: Workbench, game: string, offered: string, place: string): Promise<Workbench> {
  const [page] = await Promise.all([
    window.page.context().waitForEvent("page"),
    newPackage(window, game, offered, place),
  ]);
  return new Workbench(page, path.join(place, game));
}

sitting("starting the server", openUnrelatedProject, (step) => {
  step("starts none for an unrelated project", async (window, editor) => {
    await window.openFile("manifest.json");
    await window.openFile("01-notes.md");
    // The log opens only once the extension is active and has seen both files.
    await window.command("OpenGDD: Show Log");
    await window.page.locator(".panel .output-view").waitFor();
    await window.command("View: Toggle Panel Visibility");
    assert.deepEqual(editor.languageServers(), []);
    assert.equal(await window.page.locator(".statusbar-item", { hasText: "OpenGDD" }).count(), 0);
  });

  step("starts one for a new package, which gets a folder of its own", async (window, editor) => {
    const before = readdirSync(window.folder);
    await newPackage(window, "Fox & Hound: $1 a Day?", window.folder, window.folder);
    await showsFirstChapterOf(window, /#\sFox\s&\sHound:\s\$1\sa\sDay\?/);
    await window.verdictIs("PASS");
    assert.equal(editor.languageServers().length, 1);
    assert.deepEqual(readdirSync(window.folder).sort(), [...before, "Fox & Hound $1 a Day"].sort());
    assert.match(window.onDisk("Fox & Hound $1 a Day/manifest.json"), /"title": "Fox & Hound: \$1 a Day\?"/);
  });

  step("offers that package to the editor's agents", async (window, editor) => {
    const row = (text: string) => window.page.locator(".quick-input-widget .monaco-list-row", { hasText: text });
    editor.configure({ "chat.disableAIFeatures": false });
    await window.command("MCP: List Servers");
    await row("OpenGDD Fox & Hound").click();
    await row("Start Server").click();
    await window.page.locator(".panel .output-view", { hasText: /Discovered\s\d+\stools/ }).waitFor();
    editor.configure({});
    await window.command("View: Toggle Panel Visibility");
  });

  step("does not write over a package, or into a folder that is in use", async (window) => {
    for (const taken of ["Fox & Hound $1 a Day", "design"]) {
      await newPackage(window, taken, window.folder, window.folder);
      await window.notifies(`No package was created. ${path.join(window.folder, taken)} already exists`);
    }
    assert.deepEqual(readdirSync(path.join(window.folder, "design")), ["notes.txt"]);
  });

  step(
    "says what to do when the program is missing, and recovers when the setting is mended",
    async (window, editor) => {
      editor.configure({ "opengdd.server.path": path.join(window.folder, "no-such-program") });
      await window.notifies(/could not be run.*no-such-program.*opengdd\.server\.path/);
      editor.configure({});
      await window.verdictIs("PASS");
    },
  );

  step("uses an empty folder that was made for the game", async (window) => {
    mkdirSync(path.join(window.folder, "owl"));
    await newPackage(window, "Owl", window.folder, path.join(window.folder, "owl"));
    await showsFirstChapterOf(window, /#\sOwl/);
    assert.match(window.onDisk("owl/manifest.json"), /"title": "Owl"/);
  });

  step("opens a game elsewhere in a new window, and offers to put the next one beside it", async (window) => {
    const outside = path.dirname(window.folder);
    const first = await newPackageWindow(window, "Moth", window.folder, outside);
    await showsFirstChapterOf(first, /#\sMoth/);
    await first.verdictIs("PASS");
    const second = await newPackageWindow(first, "Newt", outside, outside);
    await showsFirstChapterOf(second, /#\sNewt/);
    await Promise.all([first.page.close(), second.page.close()]);
  });

  step("opens the game in this window when it has no folder", async (window) => {
    await window.command("Workspaces: Close Workspace");
    await window.page.waitForURL(/ew=true/);
    await newPackage(window, "Wren", null, path.dirname(window.folder));
    await showsFirstChapterOf(window, /#\sWren/);
    await window.verdictIs("PASS");
  });
});
