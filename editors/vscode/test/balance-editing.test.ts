import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import * as path from "node:path";
import { box, lineOfFile, movePointerAlong, rule, slider } from "./balance-view";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import { eventually, type Workbench } from "./workbench";

/** Two packages, so that the status bar has to choose. The second one fails. */
function openTwoGames(editor: Editor) {
  const folder = editor.folder("games", [], { "moth/03-content.md": "# Content\n\nAt `no.such`.\n" });
  for (const game of ["dash", "moth"]) editor.copy("examples/dash", path.join(folder, game));
  const tuning = {
    values: { "dash.speed": 12, "dash.duration": 0.15, "dash.cooldown": 0.6, "gap.width": 1.5, "walk.speed": 2.5 },
    open: { "breath.refill": null },
    ranges: { "dash.speed": [8, 20], "dash.cooldown": [0.25, 20.01], "walk.speed": [1, 5] },
    rules: { "dash-covers-the-gap": "dash.speed * dash.duration >= gap.width" },
  };
  writeFileSync(path.join(folder, "dash/tuning.json"), JSON.stringify(tuning, null, 2));
  return editor.open(folder);
}

async function boxShows(window: Workbench, key: string, text: string): Promise<void> {
  await eventually(async () => assert.equal(await box(window, key).inputValue(), text));
}

/** The file and the view agree on the number. */
async function holds(window: Workbench, key: string, value: number | null): Promise<void> {
  await lineOfFile(window, new RegExp(`"${key}":\\s${String(value)}(?![\\d.])`)).waitFor();
  await boxShows(window, key, String(value ?? ""));
}

async function typeInto(window: Workbench, key: string, text: string): Promise<void> {
  await box(window, key).click();
  await box(window, key).selectText();
  await window.type(text);
}

async function savedSpeedIs(window: Workbench, value: number): Promise<void> {
  await eventually(() => assert.match(window.onDisk("dash/tuning.json"), new RegExp(`"dash.speed": ${value},`)));
}

async function showBalance(window: Workbench): Promise<void> {
  await window.command("OpenGDD: Show Balance");
  await slider(window, "dash.speed").waitFor();
}

async function closeBalance(window: Workbench): Promise<void> {
  await window.tab("Balance").click({ button: "middle" });
  await window.page.locator("iframe.webview").waitFor({ state: "detached" });
}

sitting("editing from the Balance view", openTwoGames, (step) => {
  step("names its package, and has that package's verdict in the status bar", async (window) => {
    await window.openFile("dash/tuning.json");
    await window.verdictIs("PASS.* \\(dash\\)");
    await showBalance(window);
    await window.webview.getByRole("heading", { name: "games/dash" }).waitFor();
    await window.command("View: Focus First Editor Group");
    await window.openFile("moth/03-content.md");
    await window.verdictIs("FAIL \\(moth\\)");
    await box(window, "dash.speed").click();
    await window.verdictIs("PASS.* \\(dash\\)");
    await window.tab("03-content.md").click();
    await window.verdictIs("FAIL \\(moth\\)");
    await window.openFile("dash/tuning.json");
  });

  step("undoes and redoes step after step, however fast the keys come", async (window) => {
    await slider(window, "dash.speed").focus();
    await window.press("ArrowRight", "ArrowRight", "End");
    await holds(window, "dash.speed", 20);
    for (const [keys, value] of [
      [["Control+z"], 14],
      [["Control+z"], 13],
      [["Control+y"], 14],
      [["Control+Shift+z"], 20],
      [["Control+z", "Control+z", "Control+z"], 12],
      [["ArrowLeft", "Control+z", "Control+y"], 11],
      [["Meta+z"], 12],
    ] as const) {
      await window.press(...keys);
      await holds(window, "dash.speed", value);
    }
  });

  step("undoes typed values in the file and in the box alike, back to no guess", async (window) => {
    await typeInto(window, "breath.refill", "7\n");
    await typeInto(window, "dash.speed", "15\n");
    await holds(window, "dash.speed", 15);
    await window.type("99");
    await window.press("Control+z");
    await holds(window, "dash.speed", 15);
    await window.press("Control+z");
    await holds(window, "dash.speed", 12);
    await holds(window, "breath.refill", 7);
    await window.press("Control+z");
    await holds(window, "breath.refill", null);
  });

  step("keeps the file's number in the box under the Undo command", async (window) => {
    await typeInto(window, "dash.speed", "16\n");
    await holds(window, "dash.speed", 16);
    // This is what the Edit menu has the page do.
    await box(window, "dash.speed").evaluate("document.execCommand('undo')");
    assert.equal(await box(window, "dash.speed").inputValue(), "16");
  });

  step("passes over a step that was undone in the file, and keeps what was typed there", async (window) => {
    await typeInto(window, "dash.speed", "17\n");
    await holds(window, "dash.speed", 17);
    await lineOfFile(window, /gap.width/).click();
    await window.press("Control+z");
    await holds(window, "dash.speed", 16);
    await window.select('"gap.width": 1.5');
    await window.press("ArrowRight");
    await window.type("5");
    await box(window, "dash.speed").click();
    await window.press("Control+z");
    await holds(window, "dash.speed", 12);
    await lineOfFile(window, /"gap.width":\s1.55/).waitFor();
  });

  step("does not undo over a number that was typed in the file", async (window) => {
    await typeInto(window, "dash.speed", "13\n");
    await holds(window, "dash.speed", 13);
    await lineOfFile(window, /gap.width/).click();
    await window.select('"dash.speed": 13');
    await window.press("ArrowRight", "Backspace");
    await window.type("4");
    await box(window, "dash.speed").click();
    await window.press("Control+z");
    await window.notifies("Cannot undo that change");
    await holds(window, "dash.speed", 14);
    await window.command("Notifications: Clear All Notifications");
  });

  step("gives up typing and a drag on Escape", async (window) => {
    await typeInto(window, "dash.speed", "9");
    await window.press("Escape");
    await boxShows(window, "dash.speed", "14");
    await movePointerAlong(window, "dash.speed", 0.5);
    await window.page.mouse.down();
    await movePointerAlong(window, "dash.speed", 0);
    await rule(window, "dash-covers-the-gap", "fails").waitFor();
    await window.press("Escape");
    await rule(window, "dash-covers-the-gap", "holds").waitFor();
    await movePointerAlong(window, "dash.speed", 1);
    await window.page.mouse.up();
    await window.press("ArrowRight");
    await holds(window, "dash.speed", 15);
  });

  step("saves with Ctrl+S, the number being typed included", async (window) => {
    await window.press("Control+s");
    await savedSpeedIs(window, 15);
    await typeInto(window, "dash.speed", "18");
    await window.press("Control+s");
    await savedSpeedIs(window, 18);
  });

  step("takes a decimal comma, and says why it does not take a value", async (window) => {
    await typeInto(window, "breath.refill", "2,5\n");
    await holds(window, "breath.refill", 2.5);
    for (const [key, typed, reason, kept] of [
      ["breath.refill", "1,500", "could mean 1500 or 1.5", 2.5],
      ["breath.refill", "fast", "Type a number", 2.5],
      ["dash.speed", "25", "outside the range, 8 to 20", 18],
    ] as const) {
      await typeInto(window, key, `${typed}\n`);
      await window.webview.getByRole("alert").getByText(reason).waitFor();
      await window.press("Tab");
      await holds(window, key, kept);
    }
  });

  step("reaches both ends of a range, and round numbers between them", async (window) => {
    await movePointerAlong(window, "dash.cooldown", 0.5);
    await window.page.mouse.down();
    await movePointerAlong(window, "dash.cooldown", 1.02);
    await window.page.mouse.up();
    await holds(window, "dash.cooldown", 20.01);
    for (const [key, value] of [
      ["ArrowLeft", 20],
      ["Home", 0.25],
      ["ArrowRight", 0.3],
      ["End", 20.01],
    ] as const) {
      await window.press(key);
      await holds(window, "dash.cooldown", value);
    }
  });

  step("keeps a slider's fractions at a whole number, also in a reopened view", async (window) => {
    await slider(window, "walk.speed").press("Home");
    await holds(window, "walk.speed", 1);
    await closeBalance(window);
    await showBalance(window);
    await slider(window, "walk.speed").press("ArrowRight");
    await holds(window, "walk.speed", 1.01);
  });

  step("undoes what the earlier view did", async (window) => {
    await window.press("Control+z", "Control+z");
    await holds(window, "walk.speed", 2.5);
  });

  step("edits, undoes and saves with tuning.json closed", async (window) => {
    await window.press("Control+s");
    await window.tab("tuning.json").and(window.page.locator(":not(.dirty)")).click({ button: "middle" });
    await window.tab("tuning.json").waitFor({ state: "detached" });
    await typeInto(window, "dash.speed", "19\n");
    await typeInto(window, "dash.speed", "20\n");
    await window.press("Control+z", "Control+s");
    await savedSpeedIs(window, 19);
  });

  step("comes back after each reload, with its filter, and works", async (window) => {
    await window.webview.getByRole("searchbox").fill("speed");
    for (const value of [11, 13]) {
      await window.reload();
      await window.webview.getByText("2 of 4 numbers").waitFor();
      await window.webview.getByRole("heading", { name: "games/dash" }).waitFor();
      await typeInto(window, "dash.speed", String(value));
      await window.press("Control+s");
      await savedSpeedIs(window, value);
      await window.verdictIs("PASS.* \\(dash\\)");
    }
    await showBalance(window);
    assert.equal(await window.tab("Balance: dash").count(), 1);
  });

  step("has the verdict of a preview's package in the status bar", async (window) => {
    await window.command("View: Close All Editors");
    await window.command("Collapse Folders in Explorer");
    await window.page.getByRole("treeitem", { name: "moth" }).click();
    await window.explorerMenu("02-mechanics.md", "Open Preview");
    await window.verdictIs("FAIL \\(moth\\)");
  });
});
