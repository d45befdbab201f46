// The files that a table is imported from and exported to.

import * as vscode from "vscode";
import { exists, writeBytes, writeText } from "../files";
import { nameOf, parentOf } from "../locations";
import type { ExportChoices } from "./protocol";
import type { ServedTable, SheetFile } from "./requests";

export function isWorkbook(file: vscode.Uri): boolean {
  return /\.xls[xm]$/i.test(file.path);
}

export async function chooseSheet(near: vscode.Uri | undefined): Promise<vscode.Uri | undefined> {
  const filters = { "Workbooks and sheets": ["xlsx", "xlsm", "csv", "tsv", "txt"], "All files": ["*"] };
  return (await vscode.window.showOpenDialog({ title: "Import a Sheet", defaultUri: near, filters }))?.[0];
}

/** As its tab shows it, if that is unsaved. One character for each byte, since the server judges the encoding. */
async function readSheet(file: vscode.Uri, mostBytes: number): Promise<string> {
  const { fs, textDocuments } = vscode.workspace;
  const unsaved = textDocuments.find(({ uri, isDirty }) => isDirty && uri.toString() === file.toString());
  const typed = unsaved && new TextEncoder().encode(unsaved.getText());
  if ((typed?.length ?? (await fs.stat(file)).size) > mostBytes)
    throw new Error(
      `${nameOf(file)} is larger than ${mostBytes / 2 ** 20} MiB, which is the most that can be imported.`,
    );
  return Array.from(typed ?? (await fs.readFile(file)), (byte) => String.fromCharCode(byte)).join("");
}

/** The sheets of one package, and the memory of their imports, which lets one be edited and imported again. */
export class Sheets {
  private readonly key: string;

  constructor(
    private readonly table: ServedTable,
    private readonly state: vscode.Memento,
  ) {
    this.key = `imports ${table.folder.toString()}`;
  }

  async read(file: vscode.Uri): Promise<SheetFile> {
    const bytes = await readSheet(file, await this.table.mostSheetBytes());
    return { file: file.toString(), bytes, history: this.state.get(this.key, "") };
  }

  async remember(history: string): Promise<void> {
    await this.state.update(this.key, history);
  }

  async preview({ format, rows, allTables }: ExportChoices): Promise<string> {
    if (allTables) return (await this.table.names()).join("\n");
    return (await this.table.export(format === "xlsx" ? "text" : format, rows)).text;
  }

  /** It is offered a place beside the package, of which a sheet is no part. */
  async save({ format, rows, allTables }: ExportChoices): Promise<void> {
    const table = allTables ? this.table.withAllOthers() : this.table;
    const name = allTables ? nameOf(table.folder) : table.name;
    const file = await vscode.window.showSaveDialog({
      title: "Export a Table",
      defaultUri: vscode.Uri.joinPath(parentOf(table.folder), `${name}.${format}`),
      filters: { [format.toUpperCase()]: [format] },
    });
    if (!file) return;
    const { text, loss } = await table.export(format, rows, (await exists(file)) ? await this.read(file) : undefined);
    if (
      loss &&
      !(await vscode.window.showWarningMessage(`Replace ${nameOf(file)}?`, { modal: true, detail: loss }, "Replace"))
    )
      return;
    await (format === "xlsx"
      ? writeBytes(
          file,
          Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)),
        )
      : writeText(file, text));
    void vscode.window.showInformationMessage(`Exported ${name} to ${nameOf(file)}.`);
  }
}
