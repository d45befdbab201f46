// The files that a table is imported from and exported to.

import * as vscode from "vscode";
import { writeText } from "../files";
import { nameOf, parentOf } from "../locations";
import type { SheetFormat } from "./protocol";
import type { ServedTable } from "./requests";

export async function chooseSheet(near: vscode.Uri): Promise<vscode.Uri | undefined> {
  const filters = { Sheets: ["csv", "tsv", "txt"], "All files": ["*"] };
  return (await vscode.window.showOpenDialog({ title: "Import a Sheet", defaultUri: near, filters }))?.[0];
}

/** One character for each byte, since the server is the judge of the encoding. */
export async function readSheet(file: vscode.Uri, mostBytes: number): Promise<string> {
  const name = nameOf(file);
  if ((await vscode.workspace.fs.stat(file)).size > mostBytes)
    throw new Error(`${name} is larger than ${mostBytes / 2 ** 20} MiB, which is the most that can be imported.`);
  return Array.from(await vscode.workspace.fs.readFile(file), (byte) => String.fromCharCode(byte)).join("");
}

/** It is offered a place beside the package, of which a sheet is no part. */
export async function saveSheet(table: ServedTable, format: SheetFormat, rows: string[] | null): Promise<void> {
  const file = await vscode.window.showSaveDialog({
    title: "Export a Table",
    defaultUri: vscode.Uri.joinPath(parentOf(table.folder), `${table.name}.${format}`),
    filters: { [format.toUpperCase()]: [format] },
  });
  if (!file) return;
  await writeText(file, await table.text(format, rows));
  void vscode.window.showInformationMessage(`Exported ${table.name} to ${nameOf(file)}.`);
}
