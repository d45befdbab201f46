import { writeFileSync } from "node:fs";
import * as path from "node:path";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import type { Workbench } from "./workbench";

function openExample(editor: Editor) {
  return editor.open(editor.folder("dash", ["examples/dash"], { "03-content.md": "# Content\n\nAt `walk.speed`.\n" }));
}

async function previewShows(window: Workbench, key: string, value: string): Promise<void> {
  await window.webview.locator(`code:text-is("${key}") + .opengdd-value:text-is("${value}")`).first().waitFor();
}

sitting("previewing chapters", openExample, (step) => {
  step("shows values in a preview that is opened from the Explorer, each time", async (window) => {
    await window.verdictIs("PASS");
    for (const chapter of ["02-mechanics.md", "03-content.md", "02-mechanics.md"]) {
      await window.explorerMenu(chapter, "Open Preview");
      await previewShows(window, "walk.speed", "4");
      await window.command("View: Close All Editors");
      await window.page.locator("iframe.webview").waitFor({ state: "detached" });
    }
  });

  step("follows tuning.json after the chapter's tab has closed", async (window) => {
    // A chapter that no preview has opened, because VS Code holds on to such a document for minutes.
    writeFileSync(path.join(window.folder, "04-style.md"), "# Style\n\nAt `walk.speed`.\n");
    await window.openFile("04-style.md");
    await window.command("Markdown: Open Preview to the Side");
    await previewShows(window, "walk.speed", "4");
    await window.command("View: Focus First Editor Group");
    await window.openFile("tuning.json");
    await window.tab("04-style.md").first().click({ button: "middle" });
    await window.select('"walk.speed": 4');
    await window.press("ArrowRight");
    await window.type(".5");
    await previewShows(window, "walk.speed", "4.5");
    await window.type("5");
    await previewShows(window, "walk.speed", "4.55");
  });

  step("goes back to the saved number when the change is thrown away", async (window) => {
    await window.command("View: Revert and Close Editor");
    await previewShows(window, "walk.speed", "4");
  });

  step("follows a change on disk", async (window) => {
    const tuning = window.onDisk("tuning.json").replace('"walk.speed": 4', '"walk.speed": 6');
    writeFileSync(path.join(window.folder, "tuning.json"), tuning);
    await previewShows(window, "walk.speed", "6");
  });

  step("shows the preset that is chosen in the status bar, also after a restart", async (window, editor) => {
    const options = [
      { id: "usual", label: "Usual" },
      { id: "slow", label: "Slow", sets: { "dash.cooldown": 1.25 } },
    ];
    const question = { id: "pace", prompt: "How often?", type: "choice", default: "usual", options };
    writeFileSync(path.join(window.folder, "personalization.json"), JSON.stringify({ questions: [question] }));
    writeFileSync(path.join(window.folder, "04-style.md"), "# Style\n\nAfter `dash.cooldown`.\n");
    await previewShows(window, "dash.cooldown", "0.6");
    const choose = async (shown: string, ...rows: string[]) => {
      await window.page.locator(".statusbar-item", { hasText: shown }).click();
      for (const row of rows) await window.page.locator(".quick-input-list .monaco-list-row", { hasText: row }).click();
    };
    await choose("Preset", "How often?", "Slow");
    await previewShows(window, "dash.cooldown", "1.25");
    await window.restartServer(editor);
    await choose("pace=slow", "default answers");
    await previewShows(window, "dash.cooldown", "0.6");
  });
});
