import assert from "node:assert/strict";
import * as path from "node:path";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import { eventually, type Workbench } from "./workbench";

function openExample(editor: Editor) {
  return editor.open(editor.folder("tower", ["examples/tower-rooms"], {}));
}

async function exportPage(window: Workbench, name: string): Promise<void> {
  await window.command("OpenGDD: Export as Web Page");
  const dialog = window.page.locator(".quick-input-widget", { hasText: "Export as Web Page" });
  const address = dialog.locator("input[type=text]");
  await eventually(async () => assert.equal(await address.inputValue(), path.join(window.folder, "tower.html")));
  await address.fill(path.join(window.folder, name));
  await window.confirm(dialog, "OK");
}

sitting("exporting a page", openExample, (step) => {
  step("saves the design with its picture, with no file open", async (window) => {
    await window.verdictIs("PASS");
    await exportPage(window, "first.html");
    await window.notifies("Saved first.html.");
    assert.match(window.onDisk("first.html"), /<title>Tower Rooms<\/title>.*data:image\/svg\+xml;base64,/s);
  });

  step("takes unsaved text, and warns of its error", async (window) => {
    await window.openFile("03-content.md");
    await window.append("Owls roost at `no.such`.");
    await window.verdictIs("FAIL");
    await exportPage(window, "second.html");
    await window.notifies("Saved second.html. The design has 1 error");
    assert.match(window.onDisk("second.html"), /Owls roost/);
  });
});
