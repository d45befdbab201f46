import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFile, rmSync, watch } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import * as path from "node:path";
import type { Page } from "playwright-core";
import { box, lineOfFile, movePointerAlong, slider } from "./balance-view";
import { type Editor, writeText } from "./editor";
import { sitting } from "./sitting";
import { eventually, type Workbench } from "./workbench";

const exported = "game/numbers.json";

function openStudio(editor: Editor) {
  const folder = editor.folder("dash", ["examples/dash"]);
  editor.copy("examples/dash-game", path.join(folder, "game"));
  rmSync(path.join(folder, exported));
  return editor.open(folder);
}

/** In a browser window of its own, from a web server that ends with the test. */
async function openGame(window: Workbench): Promise<Page> {
  const server = createServer((request, response) => {
    const name = path.basename(request.url ?? "");
    readFile(path.join(window.folder, "game", name), (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "Content-Type": name.endsWith(".js") ? "text/javascript" : "text/html" });
      response.end(bytes);
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const page = await window.page.context().browser()?.newPage();
  assert.ok(page);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`);
  return page;
}

async function startLiveExport(window: Workbench, file: string): Promise<void> {
  await window.command("OpenGDD: Start Live Export");
  const dialog = window.page.locator(".quick-input-widget", { hasText: "the file that your game loads" });
  const input = dialog.locator("input[type=text]");
  await eventually(async () => assert.match(await input.inputValue(), /numbers\.json$/));
  const target = path.join(window.folder, file);
  const isThere = existsSync(target);
  await input.fill(target);
  await window.page.waitForTimeout(500);
  await window.confirm(dialog);
  if (isThere) await window.confirm(window.page.locator(".quick-input-widget", { hasText: "already exists" }));
}

async function drag(window: Workbench, key: string, from: number, to: number): Promise<void> {
  await movePointerAlong(window, key, from);
  await window.page.mouse.down();
  await movePointerAlong(window, key, to);
  await window.page.mouse.up();
}

function statusItem(window: Workbench, text: string | RegExp) {
  return window.page.locator(".statusbar-item", { hasText: text });
}

function hasExported(window: Workbench, text: RegExp): Promise<void> {
  return eventually(() => assert.match(window.onDisk(exported), text));
}

async function pickFromMenu(window: Workbench, ...entries: string[]): Promise<void> {
  await statusItem(window, "numbers.json").click();
  for (const entry of entries) await window.page.locator(".quick-input-list-row", { hasText: entry }).first().click();
}

sitting("tuning a running game", openStudio, (step) => {
  let game: Page;

  step("writes nothing until the user starts it, and then the chosen file", async (window) => {
    await window.verdictIs("PASS");
    await window.openFile("tuning.json");
    game = await openGame(window);
    await game.getByText("Waiting for numbers.json").waitFor();
    assert.ok(!existsSync(path.join(window.folder, exported)));
    await startLiveExport(window, exported);
    await statusItem(window, "Live: numbers.json").waitFor();
    await game.getByText("A dash covers 1.8 tiles. The fox is at 2.").waitFor();
  });

  step("lengthens the fox's dash when a slider is dragged, with nothing saved", async (window) => {
    await window.press("Control+b");
    await window.command("OpenGDD: Show Balance");
    await slider(window, "dash.speed").waitFor();
    await drag(window, "dash.speed", 4 / 12, 5 / 12);
    await game.getByText("A dash covers 1.95 tiles").waitFor();
    await game.keyboard.press("Space");
    await game.getByText("The fox is at 3.95.").waitFor();
    if (process.env.GAME_SCREENSHOT) await game.screenshot({ path: process.env.GAME_SCREENSHOT });
    assert.match(window.onDisk("tuning.json"), /"dash.speed": 12,/);
  });

  step("holds the file back while a rule is false, and says why", async (window) => {
    await drag(window, "dash.speed", 5 / 12, 0);
    await lineOfFile(window, /"dash.speed":\s8,/).waitFor();
    await statusItem(window, /numbers\.json held back: .*dash-covers-the-gap/).waitFor();
    assert.match(window.onDisk(exported), /"dash.speed": 13,/);
    await drag(window, "dash.speed", 0, 1);
    await game.getByText("A dash covers 3 tiles").waitFor();
    await statusItem(window, "Live: numbers.json").waitFor();
  });

  step("follows files on the disk, and takes answers and open numbers from its menu", async (window) => {
    const options = [10, 15].map((speed) => ({
      id: `at-${speed}`,
      label: `At ${speed}`,
      sets: { "dash.speed": speed },
    }));
    const question = { id: "pace", prompt: "How fast?", type: "choice", options, default: "at-10" };
    writeText(path.join(window.folder, "personalization.json"), JSON.stringify({ questions: [question] }));
    await hasExported(window, /"dash.speed": 10,/);
    await pickFromMenu(window, "How fast?", "At 15");
    await hasExported(window, /"dash.speed": 15,/);
    await eventually(async () => assert.equal(await window.webview.getByRole("combobox").inputValue(), "at-15"));
    await window.webview.getByRole("combobox").selectOption("At 10");
    await hasExported(window, /"dash.speed": 10,/);

    const crow = path.join(window.folder, "collections/foes/crow.json");
    writeText(crow, '{ "speed": null }');
    writeText(path.join(crow, "../_collection.json"), '{ "record": { "speed": { "type": "number", "open": true } } }');
    await statusItem(window, /held back: .*crow\.speed/).waitFor();
    await pickFromMenu(window, "Choose collections.foes.crow.speed");
    await window.page.getByText("is open and has no guess. Which number").waitFor();
    await window.type("7");
    await window.press("Enter");
    await hasExported(window, /"crow": {"speed": 7}/);
    writeText(crow, '{ "speed": 2 }');
    await hasExported(window, /"crow": {"speed": 2}/);
  });

  step("never lets the game find its file missing", async (window) => {
    const events: string[] = [];
    const file = path.join(window.folder, exported);
    const watcher = watch(path.dirname(file), (event, name) => {
      if (name === path.basename(file)) events.push(event);
    });
    await box(window, "dash.duration").fill("0.25");
    await window.press("Enter");
    await hasExported(window, /"dash.duration": 0.25,/);
    await eventually(() => assert.notEqual(events.length, 0));
    watcher.close();
    // A deletion would be one more.
    assert.deepEqual(events, ["rename"]);
  });

  step("puts the saved numbers back when it stops, also with its window", async (window) => {
    await pickFromMenu(window, "Stop Live Export");
    await statusItem(window, "numbers.json").waitFor({ state: "hidden" });
    await hasExported(window, /"dash.duration": 0.15,/);
    assert.match(window.onDisk(exported), /"crow": {"speed": 2}/);
    await startLiveExport(window, exported);
    await hasExported(window, /"dash.duration": 0.25,/);
    await window.reload();
    await hasExported(window, /"dash.duration": 0.15,/);
  });

  step("never writes over the design, or a file that somebody wrote", async (window) => {
    const last = window.onDisk(exported);
    writeText(path.join(window.folder, "collections/foes/crow.json"), '{ "speed": 3 }');
    await startLiveExport(window, "clocks.json");
    await window.page.getByText("belongs to the design itself").waitFor();
    assert.ok(!existsSync(path.join(window.folder, "clocks.json")));
    await window.page.getByRole("button", { name: "OK" }).last().click();
    writeText(path.join(window.folder, "game/own.lua"), "return { speed = 3 }\n");
    await startLiveExport(window, "game/own.lua");
    await window.page.getByText("Live Export cannot write there.").waitFor();
    assert.equal(window.onDisk("game/own.lua"), "return { speed = 3 }\n");
    assert.equal(window.onDisk(exported), last);
  });
});
