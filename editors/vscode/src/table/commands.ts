// Opens the Table view, for itself or for an import or an export, and opens it again after a reload.

import * as vscode from "vscode";
import type { PanelServices } from "../balance-panel";
import { choosePackage } from "../choose-package";
import { explorerPathOf, isServed, nameOf } from "../locations";
import { messageOf } from "../program";
import type { Server } from "../server";
import { ViewHistory } from "../view-history";
import { TablePanel } from "./panel";
import type { Tables } from "../protocol";
import type { ViewState } from "./protocol";
import { askTables, ServedTable } from "./requests";
import { chooseSheet, isWorkbook } from "./sheets";

const viewType = "opengdd.table";

/** Those of the file's package, or else of the workspace's only package, or else of the one that the user picks. */
async function chooseTables(server: Server, file: vscode.Uri | undefined): Promise<Tables | undefined> {
  const editor = vscode.window.activeTextEditor;
  const cursor = editor?.document.uri.toString() === file?.toString() ? editor?.selection.active : undefined;
  const position = cursor && { line: cursor.line, character: cursor.character };
  const own = isServed(file) ? await askTables(server, file, { position }) : undefined;
  if (own) return own;
  const folder = await choosePackage(server, file, "Package");
  return folder && askTables(server, folder);
}

const newCollection = "New collection…";
const everyTab = "Every tab";

/** Gives the id that the typed name stands for. */
async function nameNewCollection(server: Server, found: Tables, value = ""): Promise<string | undefined> {
  const plan = (name: string) => new ServedTable(server, vscode.Uri.parse(found.uri), name).start();
  const name = await vscode.window.showInputBox({
    title: "New collection",
    prompt: "What its rows are, such as foes or items.",
    value,
    validateInput: (typed) => (typed === "" ? undefined : plan(typed).then(() => undefined, messageOf)),
  });
  return name ? (await plan(name)).table : undefined;
}

/** After a workbook's `everyTab` comes the table of the sheet's own name, whether or not there is one yet. */
async function chooseImportTarget(server: Server, found: Tables, sheet: vscode.Uri): Promise<string | undefined> {
  const own = (await askTables(server, vscode.Uri.parse(found.uri), { sheet: nameOf(sheet) }))?.at?.table;
  const choices = [...new Set([...(own ? [own] : []), ...found.tables])].map((label) => ({
    label,
    description: found.tables.includes(label) ? "" : "a new collection",
  }));
  const title = `Import ${nameOf(sheet)} into the package ${explorerPathOf(vscode.Uri.parse(found.uri))}`;
  const other = { label: newCollection, description: "under a name of your choice" };
  const tabs = isWorkbook(sheet) ? [{ label: everyTab, description: "each into the table of its name" }] : [];
  const chosen = await vscode.window.showQuickPick([...tabs, ...choices, other], { title, placeHolder: "Table" });
  return chosen === other ? nameNewCollection(server, found, own) : chosen?.label;
}

/** Each table has at most one view, and a history that outlasts it. */
export function offerTableView(services: PanelServices): vscode.Disposable {
  const { server, focus } = services;
  const views = new Map<string, TablePanel>();
  const histories = new Map<string, ViewHistory>();
  const keyOf = (folder: string, name: string) => `${folder} ${name}`;

  const fill = (panel: vscode.WebviewPanel, folder: string, name: string) => {
    const key = keyOf(folder, name);
    const history = histories.get(key) ?? new ViewHistory(server, vscode.Uri.parse(folder));
    histories.set(key, history);
    // VS Code restores a hidden tab only when it is shown, and by then the table may have another view.
    views.get(key)?.panel.dispose();
    const view = new TablePanel(services, panel, new ServedTable(server, vscode.Uri.parse(folder), name), history);
    views.set(key, view);
    panel.onDidDispose(() => views.delete(key));
    return view;
  };
  const show = (folder: string, name: string) => {
    const open = views.get(keyOf(folder, name));
    open?.panel.reveal();
    const options = { retainContextWhenHidden: true };
    return (
      open ?? fill(vscode.window.createWebviewPanel(viewType, name, vscode.ViewColumn.Active, options), folder, name)
    );
  };

  const startCollection = async (found: Tables | undefined) => {
    const name = found && (await nameNewCollection(server, found));
    if (found && name) show(found.uri, name).startCollection();
  };
  /** A menu passes the file or folder that it was opened on. */
  const openTable = async (file: unknown) => {
    const found = await chooseTables(server, file instanceof vscode.Uri ? file : focus.file);
    if (!found) return undefined;
    const at = file instanceof vscode.Uri || vscode.window.activeTextEditor ? found.at : null;
    const name = at?.table ?? (await vscode.window.showQuickPick([...found.tables, newCollection], { title: "Table" }));
    if (name === newCollection) await startCollection(found);
    const view = name === undefined || name === newCollection ? undefined : show(found.uri, name);
    if (at) view?.send({ type: "select", row: at.row, column: at.column });
    return view;
  };
  const exportTable = async (file: unknown) => {
    const active = file instanceof vscode.Uri ? undefined : [...views.values()].find(({ panel }) => panel.active);
    (active ?? (await openTable(file)))?.send({ type: "export" });
  };
  /** A sheet that lies inside a package goes into that one. */
  const importSheet = async (file: unknown) => {
    const sheet = file instanceof vscode.Uri ? file : await chooseSheet(focus.file && server.packageOf(focus.file));
    if (!sheet) return;
    const own = isServed(sheet) ? await askTables(server, sheet) : undefined;
    const found = own ?? (await chooseTables(server, focus.file));
    const name = found && (await chooseImportTarget(server, found, sheet));
    if (found && name) show(found.uri, name === everyTab ? "tuning" : name).offerImport(sheet, name === everyTab);
  };

  return vscode.Disposable.from(
    vscode.commands.registerCommand("opengdd.openTable", async (file: unknown) => {
      await openTable(file);
    }),
    vscode.commands.registerCommand("opengdd.newCollection", async (file: unknown) =>
      startCollection(await chooseTables(server, file instanceof vscode.Uri ? file : focus.file)),
    ),
    vscode.commands.registerCommand("opengdd.exportTable", exportTable),
    vscode.commands.registerCommand("opengdd.importSheet", importSheet),
    vscode.window.registerWebviewPanelSerializer(viewType, {
      async deserializeWebviewPanel(panel, state: ViewState | undefined) {
        if (state?.folder === undefined || state.table === undefined) {
          panel.dispose();
          return;
        }
        fill(panel, state.folder, state.table);
        // Outside the workspace, only an open file makes a package known. The view says so if the package is gone.
        const tuning = vscode.Uri.joinPath(vscode.Uri.parse(state.folder), "tuning.json");
        await vscode.workspace.openTextDocument(tuning).then(undefined, () => undefined);
      },
    }),
  );
}
