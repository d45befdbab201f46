// A small tower defence is balanced by its formulas alone.

import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { box, lineOfFile, movePointerAlong, rule } from "./balance-view";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import { eventually, type Workbench } from "./workbench";

const chapter = `# Waves

Each wave of creeps has \`wave.growth\` times the health of the last.
The hero buys \`collections.towers\` with their bounty.

\`\`\`formulas
health(n) = wave.health * wave.growth ^ (n - 1)
gold(n) = if(n == 1, purse.start,
    gold(n - 1) + health(n - 1) * purse.bounty)
best = first(collections.towers by -value)
damage(n) = floor(gold(n) / best.price) * best.dps * 20
margin = min(n in 1 to 15, damage(n) / health(n))
last_wave = health(15)
check can-be-held: margin >= 1
plot n in 1 to 15: health(n), damage(n)
table t in collections.towers, n in 1 to 5: ceil(health(n) / t.dps)
\`\`\`
`;

const options = [
  { id: "calm", label: "Calm" },
  { id: "siege", label: "Siege", sets: { "wave.health": 300 } },
];

const files = {
  "02-mechanics.md": chapter,
  "05-build-plan.md": "# Build plan\n",
  "tuning.json": `{
  "values": {
    "wave.health": 200,
    "wave.growth": 1.3,
    "purse.start": 100,
    "purse.bounty": 0.12
  },
  "ranges": {
    "wave.health": [100, 400],
    "wave.growth": [1.1, 1.9],
    "purse.bounty": [0.05, 0.3]
  }
}
`,
  "collections/towers/_collection.json": JSON.stringify({
    record: { price: { type: "integer" }, dps: { type: "number" } },
    _columns: { value: "dps / price" },
  }),
  "collections/towers/arrow.json": '{ "price": 20, "dps": 4 }\n',
  "collections/towers/cannon.json": '{ "price": 70, "dps": 12 }\n',
  "personalization.json": JSON.stringify({
    questions: [{ id: "pace", prompt: "How hard are the waves?", type: "choice", default: "calm", options }],
  }),
};

function figure(window: Workbench, name: string) {
  return window.webview.locator(".figure", { has: window.webview.locator(".key", { hasText: name }) });
}

async function figureIs(window: Workbench, name: string, text: string): Promise<void> {
  await eventually(async () => assert.equal(await figure(window, name).locator(".value").textContent(), text));
}

/** The tests are checked without the types of a browser. */
function backgroundOf(cell: Locator): Promise<string> {
  return cell.evaluate((own: { computedStyleMap(): Map<string, { toString(): string }> }) =>
    String(own.computedStyleMap().get("background-color")),
  );
}

function openGame(editor: Editor) {
  return editor.open(editor.folder("towers", ["examples/dash"], files));
}

sitting("balancing with formulas", openGame, (step) => {
  step("draws results, plots and grids in the preview, and follows the typing", async (window) => {
    await window.openFile("02-mechanics.md");
    await window.press("Control+b");
    await window.sees(/last_wave.*7874\.8/);
    await window.command("Markdown: Open Preview to the Side");
    await window.webview.locator("pre .opengdd-value", { hasText: /7874\.8/ }).waitFor();
    await window.webview.locator(".opengdd-chart svg", { hasText: "damage(n)" }).waitFor();
    const shaded = window.webview.locator(".opengdd-chart td.shade-8");
    assert.equal(await shaded.textContent(), "143");
    assert.notEqual(await backgroundOf(shaded), "rgba(0, 0, 0, 0)");
    if (process.env.SCREENSHOT) {
      await window.page.setViewportSize({ width: 1440, height: 980 });
      await eventually(async () => assert.ok(((await shaded.boundingBox())?.x ?? 0) > 760));
      await window.page.screenshot({ path: process.env.SCREENSHOT });
    }
    await window.command("View: Focus First Editor Group");
    await window.select("1 to 5");
    await window.type("1 to 6");
    await shaded.getByText("186").waitFor();
    await window.command("View: Close Editors in Other Groups");
  });

  step("has figures, plots and checks that follow a drag", async (window) => {
    await window.openFile("tuning.json");
    await window.command("OpenGDD: Show Balance");
    await figureIs(window, "best", "arrow");
    await rule(window, "can-be-held", "holds").waitFor();
    const plot = window.webview.locator(".plot svg");
    const before = await plot.innerHTML();
    await movePointerAlong(window, "wave.growth", 0.25);
    await window.page.mouse.down();
    await movePointerAlong(window, "wave.growth", 1);
    await rule(window, "can-be-held", "fails").waitFor();
    assert.notEqual(await plot.innerHTML(), before);
    await window.press("Escape");
    await window.page.mouse.up();
    await rule(window, "can-be-held", "holds").waitFor();
    assert.equal(await plot.innerHTML(), before);
  });

  step("shows the presets side by side", async (window) => {
    const cells = window.webview.locator(".presets tr", { hasText: "last_wave" }).locator("td");
    assert.deepEqual(await cells.allTextContents(), ["7874.8", "11812.1"]);
  });

  step("says what moves a figure most, and seeks a goal for it, twice", async (window) => {
    const lastWave = figure(window, "last_wave");
    await lastWave.locator("summary").click();
    await lastWave.locator("tr", { hasText: "wave.growth" }).getByText("+280%").waitFor();
    for (const [goal, growth] of [
      ["20000", "1.39"],
      ["50000", "1.484"],
    ] as const) {
      await lastWave.getByRole("textbox").fill(goal);
      await window.press("Enter");
      await lastWave.getByRole("button", { name: `Set wave.growth to ${growth}` }).click();
      await lineOfFile(window, new RegExp(`"wave.growth":\\s${growth}`)).waitFor();
      await eventually(async () => assert.equal(await box(window, "wave.growth").inputValue(), growth));
    }
  });
});
