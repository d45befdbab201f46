// The files that a table is imported from and exported to.

import * as vscode from "vscode";
import { writeText } from "../files";
import { nameOf, parentOf } from "../locations";
import type { SheetFormat } from "./protocol";
import type { ServedTable } from "./requests";

export async function chooseSheet(near: vscode.Uri | undefined): Promise<vscode.Uri | undefined> {
  const filters = { Sheets: ["csv", "tsv", "txt"], "All files": ["*"] };
  return (await vscode.window.showOpenDialog({ title: "Import a Sheet", defaultUri: near, filters }))?.[0];
}

/** As its tab shows it, if that is unsaved. One character for each byte, since the server judges the encoding. */
export async function readSheet(file: vscode.Uri, mostBytes: number): Promise<string> {
  const { fs, textDocuments } = vscode.workspace;
  const unsaved = textDocuments.find(({ uri, isDirty }) => isDirty && uri.toString() === file.toString());
  const typed = unsaved && new TextEncoder().encode(unsaved.getText());
  if ((typed?.length ?? (await fs.stat(file)).size) > mostBytes)
    throw new Error(
      `${nameOf(file)} is larger than ${mostBytes / 2 ** 20} MiB, which is the most that can be imported.`,
    );
  return Array.from(typed ?? (await fs.readFile(file)), (byte) => String.fromCharCode(byte)).join("");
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
