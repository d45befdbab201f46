// What the Problems panel shows, beside what `validate` says of the disk.

import assert from "node:assert/strict";
import * as path from "node:path";
import type { Editor } from "./editor";
import { eventually, type Workbench } from "./workbench";

interface Marker {
  resource: string;
  source?: string;
  severity: number;
  code: string;
  startLineNumber: number;
}

interface Report {
  verdict: string;
  findings: { file: string; line: number; code: string }[];
}

/** Of VS Code's severities, an error's is the only one above this. */
const warning = 4;

/** The errors and warnings. They are copied, because the panel draws only the rows in sight. */
async function shownProblems(window: Workbench, folder: string): Promise<string[]> {
  const { page } = window;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const rows = page.locator(".markers-panel .monaco-list-row:visible");
  if ((await rows.count()) === 0) return [];
  await page.evaluate("navigator.clipboard.writeText('')");
  await page.locator(".markers-panel .monaco-list:visible").focus();
  await window.press("Home", "Control+a", "Control+c");
  const markers = JSON.parse(await page.evaluate<string>("navigator.clipboard.readText()")) as Marker[];
  return markers
    .filter(({ source, severity }) => source === "opengdd" && severity >= warning)
    .map(({ resource, startLineNumber, code }) => `${path.relative(folder, resource)}:${startLineNumber} ${code}`);
}

/** Waits for the panel and the status bar to say what `validate` does, and gives its findings. */
export async function showsWhatValidateSays(window: Workbench, editor: Editor, folder: string): Promise<string[]> {
  if (!(await window.page.locator(".markers-panel").isVisible())) await window.command("Focus on Problems View");
  return eventually(async (soon) => {
    const report = JSON.parse(editor.run("validate", "--json", folder)) as Report;
    const findings = report.findings.map(({ file, line, code }) => `${file}:${line} ${code}`).sort();
    assert.deepEqual((await shownProblems(window, folder)).sort(), findings);
    await window.verdict(report.verdict).waitFor(soon);
    return findings;
  });
}
