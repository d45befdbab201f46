import assert from "node:assert/strict";
import * as path from "node:path";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import type { Workbench } from "./workbench";

function openUnrelatedProject(editor: Editor) {
  return editor.open(editor.folder("web-app", ["tests/editors/unrelated"], { "design/notes.txt": "" }));
}

async function newPackageIn(window: Workbench, folder: string): Promise<void> {
  await window.command("OpenGDD: New Package...");
  const dialog = window.page.locator(".quick-input-widget", { hasText: "folder for the new game" });
  await dialog.locator(".monaco-list-row", { hasText: "design" }).waitFor();
  await dialog.locator("input[type=text]").fill(path.join(window.folder, folder, "/"));
  await dialog.getByRole("button", { name: "Create Package" }).click();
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

  step("starts one for a new package", async (window, editor) => {
    await newPackageIn(window, "design");
    await window.sees("```fantasy");
    await window.verdictIs("PASS");
    assert.equal(editor.languageServers().length, 1);
  });

  step("does not write over a package", async (window) => {
    await newPackageIn(window, "design");
    await window.notifies("No package was created");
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
});
