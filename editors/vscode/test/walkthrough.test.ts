// Does what the walkthrough says, with the very lines that it shows.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import * as path from "node:path";
import { rule, slider } from "./balance-view";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import { eventually, type Workbench } from "./workbench";

function openEmptyFolder(editor: Editor) {
  const folder = editor.folder("games", []);
  mkdirSync(folder);
  return editor.open(folder);
}

/** Shows a step, and returns the lines that it says to type. */
async function read(window: Workbench, title: string, heading: string): Promise<string[]> {
  // In a new profile, VS Code shows its own walkthrough first.
  await eventually(async () => {
    await window.command("OpenGDD: Get Started");
    await window.page.locator(".getting-started-step .step-title", { hasText: title }).click({ timeout: 5000 });
  });
  await window.webview.getByRole("heading", { name: heading }).waitFor();
  return (await window.webview.locator("pre").allInnerTexts()).map((text) => text.trim());
}

async function pressButton(window: Workbench, name: string): Promise<void> {
  await window.page.locator(".getting-started-step.expanded .monaco-button", { hasText: name }).click();
}

sitting("a first design", openEmptyFolder, (step) => {
  step("starts a package", async (window) => {
    await window.press("Control+b");
    await read(window, "Start a package", "A design is a folder");
    await pressButton(window, "New Package");
    await window.page.locator(".quick-input-widget", { hasText: "What is the game called?" }).waitFor();
    await window.type("Wolf\n");
    const dialog = window.page.locator(".quick-input-widget", { hasText: "where to make the folder" });
    await eventually(async () =>
      assert.equal(await dialog.locator("input[type=text]").inputValue(), path.join(window.folder, "/")),
    );
    await window.confirm(dialog, "Create Package");
    await window.verdictIs("PASS");
  });

  step("cites a number", async (window) => {
    const [sentence = ""] = await read(window, "Cite a number", "Name a number");
    await window.openFile("02-mechanics.md");
    await window.append(sentence);
    await window.goTo("wolf.speed");
    await window.quickFix("Create missing value");
    await window.page.locator(".statusbar-item", { hasText: "(1 selected)" }).waitFor();
    await window.sees(/"wolf.speed":\s0/);
    await window.type("4");
    await window.openFile("02-mechanics.md");
    await window.sees(/wolf\.speed`\W*4/);
  });

  step("writes a rule", async (window) => {
    const [line = ""] = await read(window, "Write a rule", "Say what must stay true");
    await window.openFile("tuning.json");
    await window.goTo('"rules"');
    await window.press("End", "Enter");
    await window.page.locator(".statusbar-item", { hasText: "Ln 10, Col 5" }).waitFor();
    await window.page.keyboard.insertText(line);
    await window.sees(/wolf\.speed"\W*5\W+4/);
    await read(window, "Write a rule", "Say what must stay true");
    await pressButton(window, "Show Balance");
    await window.tab("Balance").waitFor();
    await window.command("View: Join All Editor Groups");
    await window.tab("Balance").click();
    await slider(window, "player.speed").press("Home");
    await rule(window, "player-can-escape", "fails").waitFor();
    await window.press("Control+z");
    await window.verdictIs("PASS");
  });
});
