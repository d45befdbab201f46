// Opens the Balance view, and opens it again after a reload.

import * as vscode from "vscode";
import { askBalance, BalancePanel, type PanelServices } from "./balance-panel";
import type { ViewState } from "./balance-protocol";
import { explorerPathOf, isServed, parentOf } from "./locations";
import type { Server } from "./server";
import { ViewHistory } from "./view-history";

const viewType = "opengdd.balance";

/** The tuning.json of the package that holds `file`. */
async function tuningOf(server: Server, file: vscode.Uri | undefined): Promise<vscode.Uri | undefined> {
  if (!isServed(file)) return undefined;
  const answer = await askBalance(server, file, {});
  return answer ? vscode.Uri.parse(answer.uri) : undefined;
}

/** That of the file's package, or else of the workspace's only package, or else the one that the user picks. */
export async function chooseTuning(
  server: Server,
  file: vscode.Uri | undefined,
  title = "Balance",
): Promise<vscode.Uri | undefined> {
  const own = await tuningOf(server, file);
  if (own) return own;
  const files = await vscode.workspace.findFiles("**/tuning.json", "**/{node_modules,.git}/**");
  const choices = (await Promise.all(files.map((found) => tuningOf(server, found))))
    .filter((uri) => uri !== undefined)
    .map((uri) => ({ label: explorerPathOf(parentOf(uri)), uri }));
  if (choices.length === 0) void vscode.window.showInformationMessage("Open a file of an OpenGDD package first.");
  return (choices.length > 1 ? await vscode.window.showQuickPick(choices, { title }) : choices[0])?.uri;
}

/** Each package has at most one view, and a history that outlasts it. */
export function offerBalanceView(services: PanelServices): vscode.Disposable {
  const panels = new Map<string, vscode.WebviewPanel>();
  const histories = new Map<string, ViewHistory>();

  const fill = (panel: vscode.WebviewPanel, tuning: vscode.Uri) => {
    const key = tuning.toString();
    const history = histories.get(key) ?? new ViewHistory(services.server);
    histories.set(key, history);
    // VS Code restores a hidden tab only when it is shown, and by then the package may have another view.
    panels.get(key)?.dispose();
    panels.set(key, panel);
    panel.onDidDispose(() => panels.delete(key));
    new BalancePanel(services, panel, tuning, history).show();
  };

  return vscode.Disposable.from(
    // The button above an editor passes that editor's file.
    vscode.commands.registerCommand("opengdd.balance", async (file: unknown) => {
      const tuning = await chooseTuning(services.server, file instanceof vscode.Uri ? file : services.focus.file);
      if (!tuning) return;
      const open = panels.get(tuning.toString());
      if (open) open.reveal();
      else fill(vscode.window.createWebviewPanel(viewType, "Balance", vscode.ViewColumn.Beside), tuning);
    }),
    vscode.window.registerWebviewPanelSerializer(viewType, {
      async deserializeWebviewPanel(panel, state: Partial<ViewState> | undefined) {
        if (state?.tuning === undefined) {
          panel.dispose();
          return;
        }
        const tuning = vscode.Uri.parse(state.tuning);
        fill(panel, tuning);
        // Outside the workspace, only an open file makes a package known. The view says so if the file is gone.
        await vscode.workspace.openTextDocument(tuning).then(undefined, () => undefined);
      },
    }),
  );
}
