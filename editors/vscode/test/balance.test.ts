import assert from "node:assert/strict";
import { lineOfFile, movePointerAlong, rule, slider } from "./balance-view";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import { eventually, type Workbench } from "./workbench";

const markup = "<img src=x onerror=alert(1)>";

function openExample(editor: Editor) {
  return editor.open(editor.folder("dash", ["examples/dash"]));
}

async function replaceTuning(window: Workbench, text: string): Promise<void> {
  await lineOfFile(window, /./).click();
  await window.press("Control+a");
  await window.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await window.page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
  await window.press("Control+v");
}

sitting("balancing with sliders", openExample, (step) => {
  step("opens beside the editor, with the safe part of each slider shaded", async (window) => {
    await window.verdictIs("PASS");
    await window.openFile("tuning.json");
    await window.press("Control+b");
    await window.command("OpenGDD: Show Balance");
    await window.webview.getByText("4 numbers, 2 rules, none broken.").waitFor();
    const speed = window.webview.locator(".number").first();
    assert.match(await speed.innerText(), /Safe: 10 to 20/);
    assert.match((await speed.locator(".safe").getAttribute("style")) ?? "", /left: 16\.6+7%; width: 83\.3+%/);
  });

  step("turns a rule red and green during a drag, and edits nothing yet", async (window) => {
    await movePointerAlong(window, "dash.speed", 4 / 12);
    await window.page.mouse.down();
    await movePointerAlong(window, "dash.speed", 0);
    await rule(window, "dash-covers-the-gap", "fails").waitFor();
    await window.webview.getByText("Safe: 0.1875 to 0.3").waitFor();
    await movePointerAlong(window, "dash.speed", 1);
    await rule(window, "dash-covers-the-gap", "holds").waitFor();
    assert.ok(await lineOfFile(window, /"dash.speed":\s12,/).isVisible());
  });

  step("writes the number on release, without saving", async (window) => {
    await movePointerAlong(window, "dash.speed", 1 / 12);
    await window.page.mouse.up();
    await lineOfFile(window, /"dash.speed":\s9,/).waitFor();
    await window.verdictIs("FAIL");
    await rule(window, "dash-covers-the-gap", "fails").waitFor();
    assert.match(window.onDisk("tuning.json"), /"dash.speed": 12,/);
  });

  step("unfolds a broken rule's arithmetic from its badge, and keeps it current", async (window) => {
    const speed = window.webview.locator(".number").first();
    const badge = speed.getByRole("button", { name: "dash-covers-the-gap" });
    const arithmetic = speed.getByText("9 * 0.15 = 1.3");
    assert.equal(await arithmetic.count(), 0);
    await badge.click();
    await arithmetic.waitFor();
    await slider(window, "dash.speed").focus();
    await window.page.keyboard.down("Home");
    await speed.getByText("8 * 0.15 = 1.2").waitFor();
    await window.press("Escape");
    await window.page.keyboard.up("Home");
    await arithmetic.waitFor();
    await window.press("Tab", "Enter");
    await arithmetic.waitFor({ state: "detached" });
  });

  step("takes the whole drag back with one Undo", async (window) => {
    await window.press("Control+z");
    await lineOfFile(window, /"dash.speed":\s12,/).waitFor();
    await eventually(async () => assert.equal(await slider(window, "dash.speed").inputValue(), "12"));
    await window.verdictIs("PASS");
  });

  step("works by keyboard, and filters by name", async (window) => {
    await window.webview.getByRole("searchbox").fill("duration");
    await window.webview.getByText("1 of 4 numbers").waitFor();
    await window.press("Tab", "Tab", "Tab", "ArrowRight", "ArrowRight", "ArrowRight");
    await lineOfFile(window, /"dash.duration":\s0.153,/).waitFor();
    await window.press("Shift+Tab");
    await window.type("0.2\n");
    await lineOfFile(window, /"dash.duration":\s0.2,/).waitFor();
    await window.webview.getByRole("searchbox").fill("");
  });

  step("follows the theme", async (window, editor) => {
    const background = () =>
      window.webview.locator("header").evaluate("getComputedStyle(document.querySelector('header')).backgroundColor");
    editor.configure({ "workbench.colorTheme": "Default High Contrast" });
    await eventually(async () => assert.equal(await background(), "rgb(0, 0, 0)"));
  });

  step("says so while the file does not parse", async (window) => {
    await replaceTuning(window, '{ "values": ');
    await window.webview.getByText("cannot be read").waitFor();
  });

  step("shows the package's text as text", async (window) => {
    const tuning = { values: {}, open: { [markup]: null }, rules: { [markup]: markup } };
    await replaceTuning(window, JSON.stringify(tuning));
    await window.webview.locator(".rule .line", { hasText: markup }).waitFor();
    await slider(window, markup).waitFor();
    assert.equal(await window.webview.locator("img").count(), 0);
  });

  step("copes with 1,000 keys", async (window) => {
    const table = (entry: (unit: number) => [string, unknown]) =>
      Object.fromEntries(Array.from({ length: 1000 }, (_, unit) => entry(unit)));
    const values = table((unit) => [`unit${unit}.speed`, 5]);
    const ranges = table((unit) => [`unit${unit}.speed`, [1, 9]]);
    const rules = table((unit) => [`unit${unit}-moves`, `unit${unit}.speed > 2`]);
    await replaceTuning(window, JSON.stringify({ values, ranges, rules }, null, 2));
    await window.webview.getByText("1000 numbers, 1000 rules, none broken.").waitFor();
    await window.webview.getByRole("searchbox").fill("unit987");
    await slider(window, "unit987.speed").press("Home");
    await rule(window, "unit987-moves", "fails").waitFor();
    await window.verdictIs("FAIL");
  });
});
