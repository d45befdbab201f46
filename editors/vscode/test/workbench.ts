// One VS Code window, driven as a user drives it: by keys, and by what the screen shows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { FrameLocator, Locator, Page } from "playwright-core";

export const patienceMs = 30_000;
const backupMs = 2000;

/**
 * Repeats `attempt` until it stops throwing, for what the editor does in its own time. It is given options for a wait
 * that is better repeated than sat out: short at first, and longer each time, for a busy machine.
 */
export async function eventually<Result>(
  attempt: (soon: { timeout: number }) => Result | Promise<Result>,
): Promise<Result> {
  const deadline = Date.now() + patienceMs;
  for (let timeout = 750; ; timeout = Math.min(2 * timeout, 2 * briefly.timeout)) {
    try {
      return await attempt({ timeout });
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** For an action inside `eventually`, which must not be given up while it is under way. */
const briefly = { timeout: 3000 };

export class Workbench {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  /** The text editor that has the focus, or had it last. */
  get editor(): Locator {
    return this.page.locator(".editor-group-container.active .editor-instance > .monaco-editor");
  }

  /** The content of the webview that is showing, such as the Markdown preview. */
  get webview(): FrameLocator {
    return this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  onDisk(file: string): string {
    return readFileSync(path.join(this.folder, file), "utf8");
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text);
  }

  /** Runs a command by its title in the Command Palette. */
  async command(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  async openFile(file: string): Promise<void> {
    const name = path.basename(file);
    await this.pick(file, name);
    await this.editor.and(this.page.locator(`[data-uri$="${name}"]`)).waitFor();
  }

  /** Selects the first occurrence of `text` in the active editor. */
  async select(text: string): Promise<void> {
    await this.press("Control+Home", "Control+f");
    // Only a change of the text moves to a match.
    for (const typed of ["", text]) await this.editor.locator(".find-widget.visible .find-part textarea").fill(typed);
    await this.editor.locator(".find-widget .matchesCount", { hasText: /^1 of/ }).waitFor();
    // The first Escape may go to a hover or a notification.
    await eventually(async (soon) => {
      await this.press("Escape");
      await this.editor.and(this.page.locator(".focused:not(:has(.find-widget.visible))")).waitFor(soon);
    });
  }

  /** Puts the cursor inside the first occurrence of `text`. */
  async goTo(text: string): Promise<void> {
    await this.select(text);
    await this.press("ArrowLeft", "ArrowRight");
  }

  /** Adds a paragraph to the active file at once, as pasting does. */
  async append(text: string): Promise<void> {
    await this.press("Control+End");
    const lastLine = async () =>
      Math.max(...(await this.editor.locator(".line-numbers").allTextContents()).map(Number));
    const cursorLine = this.editor.locator(".active-line-number");
    const before = await eventually(async () => {
      const line = Number(await cursorLine.textContent());
      assert.equal(line, await lastLine());
      return line;
    });
    await this.press("Enter");
    await cursorLine.filter({ hasText: new RegExp(`^${before + 1}$`) }).waitFor();
    await this.page.keyboard.insertText(text);
  }

  /** Waits for a visible line of the active editor, inlay hints included. */
  async sees(text: string | RegExp): Promise<void> {
    await this.editor.locator(".view-line", { hasText: text }).first().waitFor();
  }

  verdict(verdict: string): Locator {
    return this.page.locator(".statusbar-item", { hasText: new RegExp(`OpenGDD: ${verdict}\\s*$`) });
  }

  async verdictIs(verdict: string): Promise<void> {
    await this.verdict(verdict).waitFor();
  }

  /** Opens the hover at the cursor, until it shows `text`. */
  async hoverShows(text: string | RegExp): Promise<void> {
    await eventually(async (soon) => {
      await this.press("Escape", "Control+k", "Control+i");
      await this.page.locator(".monaco-hover:visible", { hasText: text }).waitFor(soon);
    });
  }

  /** Opens the menu of quick fixes at the cursor, until it offers `title`. Returns that entry. */
  async offersFix(title: string | RegExp): Promise<Locator> {
    const entry = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    await eventually(async (soon) => {
      await this.press("Escape", "Control+.");
      await entry.waitFor(soon);
    });
    return entry;
  }

  async quickFix(title: string | RegExp): Promise<void> {
    const entry = await this.offersFix(title);
    // The menu ignores the mouse until it has moved.
    await entry.hover({ force: true });
    await entry.click({ force: true });
  }

  /** Renames what is at the cursor. */
  async rename(name: string): Promise<void> {
    await this.press("F2");
    await this.page.locator(".rename-box input:focus").fill(name);
    await this.press("Enter");
  }

  /** In the Refactor Preview, ticks the edit near that text, which must start without a tick, and applies all. */
  async confirmEdit(text: string): Promise<void> {
    const preview = this.page.locator(".bulk-edit-panel");
    const doubted = preview.locator(".monaco-list-row", { hasText: text }).locator("input");
    assert.equal(await doubted.isChecked(), false);
    await doubted.check();
    await preview.getByRole("button", { name: "Apply" }).click();
  }

  /** Closes an input box or a file dialog by its button, or by Enter. It ignores both while it is busy. */
  async confirm(widget: Locator, button?: string): Promise<void> {
    await widget.waitFor();
    await eventually(async () => {
      if (!(await widget.isVisible())) return;
      if (button) await widget.getByRole("button", { name: button }).click(briefly);
      else await widget.locator("input[type=text]").press("Enter", briefly);
      await widget.waitFor({ state: "hidden", ...briefly });
    });
  }

  async notifies(text: string | RegExp): Promise<void> {
    await this.page.locator(".notification-list-item", { hasText: text }).first().waitFor();
  }

  /** Also those that have faded. */
  async pastNotifications(): Promise<string[]> {
    await this.page.locator("[id='status.notifications']").click(briefly);
    return this.page.locator(".notifications-center .notification-list-item-message").allTextContents();
  }

  explorerItem(name: string): Locator {
    return this.page.locator(".explorer-folders-view").getByRole("treeitem", { name });
  }

  /** Runs an entry of the Explorer's context menu on a file that is in sight there. */
  async explorerMenu(file: string, entry: string): Promise<void> {
    await eventually(async () => {
      await this.press("Escape");
      await this.explorerItem(file).click({ button: "right", ...briefly });
      const item = this.page.getByRole("menuitem", { name: entry });
      await item.hover(briefly);
      await this.press("Enter");
      await item.waitFor({ state: "detached", ...briefly });
    });
  }

  /** Renames a file or folder that is in sight in the Explorer. */
  async renameInExplorer(file: string, name: string): Promise<void> {
    // The box closes if an editor that has just opened takes the focus.
    await eventually(async () => {
      await this.explorerMenu(file, "Rename");
      await this.page.locator(".explorer-folders-view input:focus").fill(name, briefly);
    });
    await this.press("Enter");
  }

  /** Lets the references follow a move in the Explorer. */
  async acceptRefactoring(): Promise<void> {
    await this.page.locator(".monaco-dialog-box").getByRole("button", { name: "OK" }).click();
  }

  get unsavedTabs(): Locator {
    return this.page.locator(".tab.dirty");
  }

  /** Repeats Save All until `check` passes. It passes over a changed file until that has been given a tab. */
  async saveAll(check: () => void): Promise<void> {
    await eventually(async (soon) => {
      await this.command("File: Save All");
      await this.unsavedTabs.first().waitFor({ state: "detached", ...soon });
      check();
    });
  }

  /** Returns once one new server runs. */
  async restartServer(editor: { languageServers(): number[] }): Promise<void> {
    const [old] = editor.languageServers();
    await this.command("OpenGDD: Restart Server");
    await eventually(() => {
      const servers = editor.languageServers();
      assert.equal(servers.length, 1);
      assert.notEqual(servers[0], old);
    });
  }

  /** With `files.hotExit`, unsaved changes come back. */
  async reload(): Promise<void> {
    // VS Code backs a change up a second after it was made, and shows no sign of it.
    if ((await this.unsavedTabs.count()) > 0) await sleep(backupMs);
    await Promise.all([this.page.waitForEvent("load"), this.command("Developer: Reload Window")]);
  }

  tab(title: string): Locator {
    return this.page.locator(".tab", { hasText: title });
  }

  async close(): Promise<void> {
    await this.page.context().close();
  }

  private async pick(query: string, label: string): Promise<void> {
    const widget = this.page.locator(".quick-input-widget");
    await eventually(async (soon) => {
      // A list that is open does not learn of new commands or files.
      if (await widget.isVisible()) await this.press("Escape");
      await this.press("F1");
      await widget.locator("input[type=text]").fill(query, briefly);
      const row = widget.locator(".monaco-list-row", { hasText: label }).first();
      await row.waitFor(soon);
      await row.click(briefly);
    });
  }
}
