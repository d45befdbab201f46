// The parts of the Balance view, and of the tuning.json beside it.

import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import type { Workbench } from "./workbench";

export function slider(window: Workbench, key: string): Locator {
  return window.webview.getByRole("slider", { name: key, exact: true });
}

export function rule(window: Workbench, name: string, state: string): Locator {
  return window.webview.locator(`.rule .badge.${state}`, { hasText: name }).first();
}

/** The view has the focus, so this is not the active editor. */
export function lineOfFile(window: Workbench, text: RegExp): Locator {
  return window.page.locator(".view-line", { hasText: text }).first();
}

export async function movePointerAlong(window: Workbench, key: string, share: number): Promise<void> {
  const box = await slider(window, key).boundingBox();
  assert.ok(box);
  const thumb = 14;
  await window.page.mouse.move(box.x + thumb / 2 + share * (box.width - thumb), box.y + box.height / 2, { steps: 4 });
}

export function box(window: Workbench, key: string): Locator {
  return window.webview.getByRole("textbox", { name: `${key}, exact value`, exact: true });
}
