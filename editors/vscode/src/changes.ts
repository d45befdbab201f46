// On disk, a change is all there or not at all.
//
// Text edits stay unsaved, but a file that is created, moved or deleted reaches the disk at once. Such a change ends by
// saving its whole package: its files may also hold parts of earlier changes, which must not be split either.

import * as vscode from "vscode";
import { applyAll } from "./edited-files";
import { deleteFile, exists, namesIn } from "./files";
import { isInside, nameOf } from "./locations";
import type { Server } from "./server";
import { editFor, inverseStep, sizeOf, type Step, type StepEdit } from "./steps";

/** VS Code turns a save down, as it does one that has failed, while it prepares another of the same file. */
const retryDelaysMs = [100, 200, 400, 800, 1600];

async function save(document: vscode.TextDocument): Promise<boolean> {
  const attempt = async () => (await document.save().then(undefined, () => false)) || document.isClosed;
  let { version } = document;
  if (await attempt()) return true;
  const hadFile = await exists(document.uri);
  for (const delay of retryDelaysMs) {
    await new Promise((resolve) => setTimeout(resolve, delay));
    // An undo may be moving the file meanwhile, and a save would then bring it back at its old place.
    if (hadFile && !(await exists(document.uri))) return true;
    if (version === document.version && (await attempt())) return true;
    version = document.version;
  }
  return attempt();
}

/**
 * Saves a package's unsaved files, and gives the names of those that could not be saved. Documents linger for a while
 * at the places that a change has `vacated`, and are left out.
 */
export async function savePackage(server: Server, folder: vscode.Uri, vacated: vscode.Uri[] = []): Promise<string[]> {
  // `isDirty` lags behind the editor, and saving a document that has no changes does nothing.
  const documents = vscode.workspace.textDocuments.filter(
    ({ uri }) =>
      isInside(folder, uri) &&
      isInside(server.packageOf(uri) ?? folder, folder) &&
      !vacated.some((place) => isInside(place, uri)),
  );
  const saved = await Promise.all(documents.map(save));
  return documents.filter((_, index) => !saved[index]).map(({ uri }) => nameOf(uri));
}

export function reachesDisk(step: Step, edit: StepEdit): boolean {
  return edit.onDisk.length > 0 || sizeOf(step) > step.edits.length;
}

async function write(step: Step, { onDisk, inEditor }: StepEdit): Promise<boolean> {
  if (!(await applyAll(onDisk, inEditor))) return false;
  for (const folder of step.folders) {
    if ((await exists(folder)) && (await namesIn(folder)).length === 0) await deleteFile(folder);
  }
  return true;
}

/** Makes a change to the package in `folder`. If it cannot be made whole, it is taken back, and this says why. */
export async function applyChange(
  server: Server,
  folder: vscode.Uri,
  step: Step,
  edit: StepEdit,
): Promise<string | undefined> {
  if (!(await write(step, edit))) return "The file could not be changed. It may be read-only.";
  const unsaved = reachesDisk(step, edit) ? await savePackage(server, folder) : [];
  if (unsaved.length === 0) return undefined;

  const inverse = inverseStep(step);
  const inverseEdit = await editFor(inverse);
  const isTakenBack = inverseEdit !== undefined && (await write(inverse, inverseEdit));
  await savePackage(server, folder);
  return isTakenBack ? `Nothing was changed, because ${unsaved.join(", ")} could not be saved.` : halfSaved(unsaved);
}

export function halfSaved(unsaved: string[]): string {
  return `Only a part of this change is on the disk until you save ${unsaved.join(", ")}.`;
}
