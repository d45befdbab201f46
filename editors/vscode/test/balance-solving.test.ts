import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import * as path from "node:path";
import { box, lineOfFile, movePointerAlong, rule, slider } from "./balance-view";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import { eventually, type Workbench } from "./workbench";

const wolf = "collections/foes/wolf.json";
const wolfSpeed = "collections.foes.wolf.speed";

const files = {
  "tuning.json": `{
  "values": {
    "dash.speed": 12,
    "dash.duration": 0.15,
    "dash.cooldown": 0.6,
    "gap.width": 1.5,
    "walk.speed": 4
  },
  "open": {
    "breath.refill": 3
  },
  "ranges": {
    "dash.speed": [6, 18],
    "dash.duration": [0.1, 0.3],
    "gap.width": [1, 3]
  },
  "rules": {
    "walking-pace":
      "walk.speed == dash.speed / 3",
    "refill-time":
      "breath.refill == dash.speed / 4",
    "wolf-leap":
      "collections.foes.wolf.leap == walk.speed * 2",
    "wolves-can-be-outrun":
      "${wolfSpeed} < dash.speed",
    "dash-covers-the-gap":
      "dash.speed * dash.duration >= gap.width"
  }
}
`,
  "03-content.md": "# Foes\n\nBeware of `collections.foes`.\n",
  "collections/foes/_collection.json": JSON.stringify({
    record: { speed: { type: "integer", open: true }, leap: { type: "number" } },
    _checks: { "leaps-are-quick": "leap > speed" },
  }),
  [wolf]: '{ "speed": 5, "leap": 8 }\n',
  "personalization.json": JSON.stringify({
    questions: [
      {
        id: "gaps",
        prompt: "How wide are the gaps?",
        type: "choice",
        default: "usual",
        options: [
          { id: "usual", label: "Usual" },
          { id: "wide", label: "Wide", sets: { "gap.width": 3 } },
        ],
      },
    ],
  }),
};

function openExample(editor: Editor) {
  return editor.open(editor.folder("dash", ["examples/dash"], files), { "editor.inlayHints.enabled": "off" });
}

async function boxShows(window: Workbench, key: string, text: string): Promise<void> {
  await eventually(async () => assert.equal(await box(window, key).inputValue(), text));
}

async function typeInto(window: Workbench, key: string, text: string): Promise<void> {
  await box(window, key).fill(text);
  await window.press("Enter");
}

async function savedWolfIs(window: Workbench, record: { speed: number; leap: number }): Promise<void> {
  await window.press("Control+s");
  await eventually(() => assert.deepEqual(JSON.parse(window.onDisk(wolf)), record));
}

function lock(window: Workbench, key: string) {
  return window.webview.getByRole("checkbox", { name: `Lock ${key}` });
}

async function solveSays(window: Workbench, text: string | RegExp): Promise<void> {
  await window.webview.getByRole("button", { name: "Solve" }).click();
  await window.webview.locator(".outcome", { hasText: text }).waitFor();
}

sitting("solving in the Balance view", openExample, (step) => {
  step("shows what follows a drag", async (window) => {
    await window.verdictIs("PASS.*");
    await window.openFile("tuning.json");
    await window.press("Control+b");
    await window.command("OpenGDD: Show Balance");
    await movePointerAlong(window, "dash.speed", 0.5);
    await window.page.mouse.down();
    await movePointerAlong(window, "dash.speed", 1);
    await window.webview.getByText(/Moves along:.*wolf\.leap = 12.*walk\.speed = 6/).waitFor();
    await boxShows(window, "breath.refill", "4.5");
    await window.webview.getByText("none broken").waitFor();
  });

  step("writes the followers across files, and takes them all back with one Undo, twice", async (window) => {
    await window.page.mouse.up();
    for (let round = 0; round < 2; round++) {
      await lineOfFile(window, /"walk.speed":\s6/).waitFor();
      await savedWolfIs(window, { speed: 5, leap: 12 });
      await window.press("Control+z");
      await lineOfFile(window, /"walk.speed":\s4/).waitFor();
      await boxShows(window, "dash.speed", "12");
      await boxShows(window, "breath.refill", "3");
      await savedWolfIs(window, { speed: 5, leap: 8 });
      if (round === 0) await window.press("Control+y");
    }
  });

  step("edits an open record field in its record, and shows the check that it makes false", async (window) => {
    await typeInto(window, wolfSpeed, "5.5");
    await window.webview.getByRole("alert").getByText("whole number").waitFor();
    await typeInto(window, wolfSpeed, "9");
    await rule(window, "leaps-are-quick", "fails").waitFor();
    await savedWolfIs(window, { speed: 9, leap: 8 });
    await window.press("Control+z");
    await rule(window, "leaps-are-quick", "fails").waitFor({ state: "detached" });
    await savedWolfIs(window, { speed: 5, leap: 8 });
  });

  step("solves around the locks, as one step of Undo", async (window) => {
    await solveSays(window, "Every rule holds under these answers. Still broken: dash-covers-the-gap with gaps=wide.");
    assert.equal(await window.webview.locator(".outcome .holds").count(), 0);
    await typeInto(window, "dash.speed", "6");
    await window.verdictIs("FAIL");
    await window.webview.getByText("Every rule holds").waitFor({ state: "detached" });
    await lock(window, "dash.duration").check();
    await lock(window, "gap.width").check();
    if (process.env.SCREENSHOT) await window.page.screenshot({ path: process.env.SCREENSHOT });
    await solveSays(window, /4 numbers changed.*dash\.speed = 10/);
    await window.verdictIs("PASS.*");
    await window.press("Control+z");
    await boxShows(window, "dash.speed", "6");
    await savedWolfIs(window, { speed: 5, leap: 4 });
    await lock(window, "dash.duration").uncheck();
    await lock(window, "dash.speed").check();
    // The wolf's leap has followed down to 4, so its check needs mending too.
    await solveSays(window, /2 numbers changed.*wolf\.speed = 3.*dash\.duration = 0\.25/);
    await lineOfFile(window, /"dash.duration":\s0.25/).waitFor();
  });

  step("judges a chosen answer, and names the rule that no numbers can then satisfy", async (window) => {
    await window.webview.getByRole("combobox").selectOption("Wide");
    await rule(window, "dash-covers-the-gap", "fails").waitFor();
    await window.verdictIs("PASS.*");
    await solveSays(window, /No numbers.*dash-covers-the-gap/);
  });

  step("keeps its locks and answers over a reload", async (window) => {
    await window.press("Control+s");
    await eventually(() => assert.match(window.onDisk("tuning.json"), /"dash.duration": 0.25/));
    await window.reload();
    await rule(window, "dash-covers-the-gap", "fails").waitFor();
    assert.equal(await window.webview.getByRole("combobox").inputValue(), "wide");
    await lock(window, "dash.speed").uncheck();
    assert.ok(await lock(window, "gap.width").isChecked());
    await lock(window, "dash.duration").check();
    await solveSays(window, /dash\.speed = 12/);
    await lineOfFile(window, /"dash.speed":\s12/).waitFor();
  });

  step("returns to the defaults when the chosen answer is gone", async (window) => {
    writeFileSync(
      path.join(window.folder, "personalization.json"),
      files["personalization.json"].replace('"wide"', '"vast"'),
    );
    await window.webview.getByText("The default answers apply again.").waitFor();
    await eventually(async () => assert.equal(await window.webview.getByRole("combobox").inputValue(), ""));
  });

  step("offers the same as a quick fix, worked out on demand among many rules", async (window) => {
    const crowd = Array.from({ length: 100 }, (_, n) => `"fox-walks-${n}": "walk.speed > 0",`).join("");
    await window.command("View: Focus First Editor Group");
    await window.select('"dash.duration": 0.25');
    await window.press("ArrowRight", "Backspace", "Backspace");
    await window.type("1");
    await window.goTo('"rules"');
    await window.press("End");
    await window.page.keyboard.insertText(crowd);
    await window.verdictIs("FAIL");
    await window.goTo("dash.speed * dash.duration");
    await window.quickFix("Change numbers so that every rule holds");
    await window.verdictIs("PASS.*");
  });
});

function openWithAnswers(editor: Editor) {
  const tuning = {
    values: { "dash.speed": 12, "dash.duration": 0.15, "dash.cooldown": 3, "gap.width": 1.5, "raid.hounds": 2 },
    open: { "dash.length": 24 },
    ranges: { "dash.speed": [8, 20], "gap.width": [1, 3], "raid.hounds": [1, 3], "dash.length": [10, 30] },
    rules: { "rest-by-the-gap": "dash.cooldown == gap.width * 2", length: "dash.length == dash.speed * 2" },
  };
  const options = [
    { id: "usual", label: "Usual", sets: { "gap.width": 1.5, "raid.hounds": 2 } },
    { id: "wide", label: "Wide", sets: { "gap.width": 3, "raid.hounds": 3 } },
  ];
  const questions = [{ id: "gaps", prompt: "How wide?", type: "choice", default: "usual", options }];
  const own = {
    "tuning.json": JSON.stringify(tuning),
    "02-mechanics.md": "# Mechanics\n\nThe fox dashes.\n",
    "personalization.json": JSON.stringify({ questions }),
  };
  return editor.open(editor.folder("dash", ["examples/dash"], own));
}

/** As written, under Usual, and under Wide. */
async function savedHoundsAre(window: Workbench, counts: number[]): Promise<void> {
  await window.press("Control+s");
  await eventually(() => {
    const text = window.onDisk("tuning.json") + window.onDisk("personalization.json");
    assert.deepEqual(
      [...text.matchAll(/"raid.hounds":([\d.]+)/g)].map((match) => Number(match[1])),
      counts,
    );
  });
}

sitting("the Balance view under answers", openWithAnswers, (step) => {
  step("moves a count in whole steps, in the default answer that sets it", async (window) => {
    await window.verdictIs("PASS.*");
    await window.openFile("tuning.json");
    await window.press("Control+b");
    await window.command("OpenGDD: Show Balance");
    await window.webview.getByText("edits the answer usual of gaps").first().waitFor();
    await slider(window, "raid.hounds").press("ArrowLeft");
    await boxShows(window, "raid.hounds", "1");
    await savedHoundsAre(window, [1, 1, 3]);
  });

  step("shows and edits the number of the chosen answer, and undoes that", async (window) => {
    await window.webview.getByRole("combobox").selectOption("Wide");
    await boxShows(window, "raid.hounds", "3");
    await window.webview.getByText("edits the answer wide of gaps").first().waitFor();
    await slider(window, "raid.hounds").press("ArrowLeft");
    await savedHoundsAre(window, [1, 1, 2]);
    await window.press("Control+z");
    await boxShows(window, "raid.hounds", "3");
    await savedHoundsAre(window, [1, 1, 3]);
  });

  step("solves nothing that would break the package without that answer", async (window) => {
    await rule(window, "rest-by-the-gap", "fails").waitFor();
    await solveSays(window, /No numbers.*An answer sets gap\.width.*rest-by-the-gap/);
    await window.press("Control+s");
    assert.match(window.onDisk("tuning.json"), /"dash.cooldown":3/);
  });

  step("tells of a follower that is pushed out of its range", async (window) => {
    await typeInto(window, "dash.speed", "16");
    const warning = "dash.length follows to 32, which is outside its range, 10 to 30.";
    await window.webview.locator(".outcome", { hasText: warning }).waitFor();
  });

  step("keeps a typed value when another tab is clicked, and goes on following", async (window) => {
    await window.openFile("02-mechanics.md");
    for (const speed of [13, 14]) {
      await window.tab("Balance").click();
      await box(window, "dash.speed").fill(String(speed));
      await window.tab("02-mechanics.md").click();
      await lineOfFile(window, new RegExp(`"dash.speed":${speed}`)).waitFor();
    }
    await window.saveAll(() => assert.match(window.onDisk("tuning.json"), /"dash.speed":14/));
    // VS Code takes a write that comes just after its own for its own.
    const changed = window.onDisk("tuning.json").replace('"dash.speed":14', '"dash.speed":9');
    await eventually(async (soon) => {
      writeFileSync(path.join(window.folder, "tuning.json"), changed);
      await lineOfFile(window, /"dash.speed":9/).waitFor(soon);
    });
    await window.tab("Balance").click();
    await boxShows(window, "dash.speed", "9");
  });
});
