// A designer's work in random order. After Save All, Problems says what `validate` does, and every edit is on the disk.
// OPENGDD_WORK_SEED chooses the order, and OPENGDD_WORK_STEPS the length.

import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import * as path from "node:path";
import { type Editor, writeText } from "./editor";
import { showsWhatValidateSays } from "./problems";
import { sitting } from "./sitting";
import { click, enter, pressButton, shows, showsRows } from "./table-view";
import { eventually, type Workbench } from "./workbench";

const seed = Number(process.env.OPENGDD_WORK_SEED ?? 1);
const stepCount = Number(process.env.OPENGDD_WORK_STEPS ?? 18);
const chapter = "03-content.md";
/** So that all the rows are in sight. */
const mostFoes = 7;

let state = seed;
/** From 0 to below `count`, by the minimal standard generator. */
function randomBelow(count: number): number {
  state = (state * 48271) % 2147483647;
  return state % count;
}

function oneOf<Item>(items: Iterable<Item>): Item | undefined {
  const all = [...items];
  return all[randomBelow(all.length)];
}

const addressOf = (foe: string) => `collections.foes.${foe}`;
const fileOf = (foe: string) => `collections/foes/${foe}.json`;
const recordOf = (hp: number) => `{ "hp": ${hp} }\n`;

/** What the design must hold, given all the edits that the editor has accepted. */
class Design {
  foes = new Map([
    ["bat", 3],
    ["rat", 5],
  ]);
  keys = new Map<string, number>();
  /** What each line of the chapter cites. Some of it does not exist. */
  citations = ["collections.foes", addressOf("bat"), addressOf("rat")];

  get chapterText(): string {
    return ["# Content", ...this.citations.map((address) => `See \`${address}\``)].join("\n");
  }

  has(address: string): boolean {
    return this.keys.has(address) || [...this.foes.keys()].some((foe) => addressOf(foe) === address);
  }

  rename(table: Map<string, number>, old: string, name: string): void {
    table.set(name, table.get(old) ?? NaN).delete(old);
    const [from, to] = table === this.foes ? [addressOf(old), addressOf(name)] : [old, name];
    this.citations = this.citations.map((address) => (address === from ? to : address));
  }

  isOnDisk(window: Workbench): void {
    const read = (file: string) => JSON.parse(window.onDisk(file)) as { hp: number; values: Record<string, number> };
    const names = readdirSync(path.join(window.folder, "collections/foes")).filter((name) => !name.startsWith("_"));
    const foes = names.map((name) => path.basename(name, ".json"));
    assert.deepEqual(new Map(foes.map((foe) => [foe, read(fileOf(foe)).hp])), this.foes);
    const keys = Object.entries(read("tuning.json").values).filter(([key]) => key.startsWith("work."));
    assert.deepEqual(new Map(keys), this.keys);
    assert.equal(window.onDisk(chapter), this.chapterText);
  }
}

/** Each action makes an edit, waits until the editor shows it, and notes it in the design. */
class Designer {
  private readonly design = new Design();
  /** Nobody else writes these, since VS Code would then ask which text to keep. */
  private readonly unsavedFoes = new Set<string>();
  private serial = 10;

  constructor(
    private readonly window: Workbench,
    private readonly editor: Editor,
  ) {}

  readonly actions: Record<string, () => Promise<unknown>> = {
    "type a citation": () => this.cite(randomBelow(2) === 0 ? addressOf(this.anyFoe()) : `work.${this.newName()}`),
    "create a value": () => this.createValue(),
    "create a record": () => this.createRecord(),
    "rename in the chapter": () => this.renameInChapter(),
    "edit a cell": () => this.editCell(),
    "rename a row": () => this.renameRow(),
    "delete a row": () => this.deleteRow(),
    "write a record on disk": () => this.writeOnDisk(),
    "delete an open record on disk": () => this.deleteOnDisk(),
    "restart the server": () => this.window.restartServer(this.editor),
    "reload the window": () => this.reload(),
    "save all": () => this.saveAll(),
  };

  async saveAll(): Promise<void> {
    await this.window.saveAll(() => this.design.isOnDisk(this.window));
    this.unsavedFoes.clear();
    const dangling = this.design.citations.slice(1).filter((address) => !this.design.has(address));
    assert.equal((await showsWhatValidateSays(this.window, this.editor, this.window.folder)).length, dangling.length);
  }

  /** No name is the start of another, so that a search finds the right one. */
  private newName(): string {
    return `n${this.serial++}x`;
  }

  private anyFoe(): string {
    return oneOf(this.design.foes.keys()) ?? "";
  }

  /** A change that moves a file is on the disk at once, with all that came before it. */
  private async isSavedWhole(): Promise<void> {
    await eventually(() => this.design.isOnDisk(this.window));
    this.unsavedFoes.clear();
  }

  private async cite(address: string): Promise<void> {
    await this.window.openFile(chapter);
    await this.window.append(`See \`${address}\``);
    this.design.citations.push(address);
  }

  private async create(address: string, fix: string, number: number): Promise<void> {
    await this.cite(address);
    await this.window.goTo(address);
    await this.window.quickFix(fix);
    await this.window.page.locator(".statusbar-item", { hasText: "(1 selected)" }).waitFor();
    await this.window.type(String(number));
  }

  private async createValue(): Promise<void> {
    const key = `work.${this.newName()}`;
    await this.create(key, "Create missing value", this.serial);
    this.design.keys.set(key, this.serial);
  }

  private async createRecord(): Promise<void> {
    if (this.design.foes.size >= mostFoes) return;
    const foe = this.newName();
    await this.create(addressOf(foe), "Create record", this.serial);
    this.design.foes.set(foe, this.serial);
    this.unsavedFoes.add(foe);
  }

  private async renameInChapter(): Promise<void> {
    const { window, design } = this;
    const isKey = design.keys.size > 0 && randomBelow(2) === 0;
    const table = isKey ? design.keys : design.foes;
    const [old, name] = [oneOf(table.keys()) ?? "", (isKey ? "work." : "") + this.newName()];
    await this.cite(isKey ? old : addressOf(old));
    await window.press("ArrowLeft", "ArrowLeft");
    await window.rename(name);
    await window.sees(name);
    design.rename(table, old, name);
    if (isKey) return;
    await this.isSavedWhole();
    if (randomBelow(2) === 0) return;
    await window.press("Control+z");
    design.rename(table, name, old);
    await this.isSavedWhole();
  }

  /** Selects a cell, once the table shows the whole design. */
  private async goToCell(foe: string, column: string): Promise<void> {
    const { window, design } = this;
    await window.tab("Table: foes").click();
    await showsRows(window, [...design.foes.keys()].sort());
    await shows(window, "hp", Object.fromEntries([...design.foes].map(([id, hp]) => [id, String(hp)])));
    await click(window, foe, column);
  }

  private async editCell(): Promise<void> {
    const [foe, hp] = [this.anyFoe(), this.serial++];
    await this.goToCell(foe, "hp");
    await enter(this.window, String(hp));
    await shows(this.window, "hp", { [foe]: String(hp) });
    await this.window.unsavedTabs.filter({ hasText: `${foe}.json` }).waitFor();
    this.design.foes.set(foe, hp);
    this.unsavedFoes.add(foe);
  }

  private async renameRow(): Promise<void> {
    const [old, name] = [this.anyFoe(), this.newName()];
    await this.goToCell(old, "id");
    await this.window.press("F2");
    await enter(this.window, name);
    this.design.rename(this.design.foes, old, name);
    await this.isSavedWhole();
    if (randomBelow(2) === 0) return;
    await this.window.press("Control+z");
    this.design.rename(this.design.foes, name, old);
    await this.isSavedWhole();
  }

  private async deleteRow(): Promise<void> {
    const { window, design } = this;
    const foe = this.anyFoe();
    const hp = design.foes.get(foe) ?? NaN;
    await this.goToCell(foe, "id");
    await pressButton(window, "Delete");
    if (design.citations.includes(addressOf(foe)))
      await window.page.locator(".monaco-dialog-box").getByRole("button", { name: "Delete" }).click();
    design.foes.delete(foe);
    await this.isSavedWhole();
    await showsRows(window, [...design.foes.keys()].sort());
    if (design.foes.size > 1 && randomBelow(2) === 0) return;
    await window.press("Control+z");
    design.foes.set(foe, hp);
    await this.isSavedWhole();
  }

  private savedFoe(): string | undefined {
    return oneOf([...this.design.foes.keys()].filter((foe) => !this.unsavedFoes.has(foe)));
  }

  private async writeOnDisk(): Promise<void> {
    const isNew = this.design.foes.size < mostFoes && randomBelow(2) === 0;
    const foe = isNew ? this.newName() : this.savedFoe();
    if (foe === undefined) return;
    writeText(path.join(this.window.folder, fileOf(foe)), recordOf(this.serial));
    this.design.foes.set(foe, this.serial++);
    await this.goToCell(foe, "hp");
  }

  private async deleteOnDisk(): Promise<void> {
    const foe = this.savedFoe();
    if (foe === undefined || this.design.foes.size < 3) return;
    await this.window.openFile(fileOf(foe));
    rmSync(path.join(this.window.folder, fileOf(foe)));
    this.design.foes.delete(foe);
  }

  private async reload(): Promise<void> {
    await this.window.reload();
    await this.window.verdictIs(".+");
  }
}

function openDesign(editor: Editor) {
  const design = new Design();
  const files = {
    [chapter]: design.chapterText,
    "collections/foes/_collection.json": '{ "record": { "hp": { "type": "integer", "required": true } } }\n',
    ...Object.fromEntries([...design.foes].map(([foe, hp]) => [fileOf(foe), recordOf(hp)])),
  };
  const settings = { "files.hotExit": "onExitAndWindowClose", "editor.inlayHints.enabled": "off" };
  return editor.open(editor.folder("dash", ["examples/dash"], files), settings);
}

sitting(`random work, seed ${seed}`, openDesign, (step) => {
  step(`loses no edit and shows what validate says, over ${stepCount} steps`, async (window, editor) => {
    const designer = new Designer(window, editor);
    await window.openFile(fileOf("bat"));
    await window.verdictIs("PASS");
    await window.command("OpenGDD: Open Table");
    await showsRows(window, ["bat", "rat"]);

    const done: string[] = [];
    let deck: [string, () => Promise<unknown>][] = [];
    try {
      while (done.length < stepCount) {
        // Every action has its turn before any comes again.
        if (deck.length === 0) deck = Object.entries(designer.actions);
        for (const [name, action] of deck.splice(randomBelow(deck.length), 1)) {
          done.push(name);
          await action();
        }
      }
      await designer.saveAll();
    } catch (cause) {
      throw new Error(`After: ${done.join(", ")}`, { cause });
    }
  });
});
