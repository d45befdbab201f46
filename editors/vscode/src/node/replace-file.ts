import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import * as path from "node:path";
import type * as vscode from "vscode";
import { writeText } from "../files";

const ownerMayWrite = 0o200;

/**
 * Replaces a file in one step, so a game never finds half of it, or none: VS Code's own rename deletes the target
 * first. A link is followed, and stays a link.
 */
export async function replaceFile(file: vscode.Uri, text: string): Promise<void> {
  if (file.scheme !== "file") return writeText(file, text);
  const target = await realpath(file.fsPath).catch(() => file.fsPath);
  const status = await stat(target).catch(() => undefined);
  if (status && (status.mode & ownerMayWrite) === 0) throw new Error("it is read-only");
  const draft = path.join(path.dirname(target), `.${path.basename(target)}.${process.pid}.opengdd.swp`);
  await mkdir(path.dirname(target), { recursive: true });
  try {
    // `wx` never writes through a link that lies at the draft's name.
    await writeFile(draft, text, { flag: "wx" });
    if (status) await chmod(draft, status.mode);
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
