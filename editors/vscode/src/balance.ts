// Opens the Balance view, and opens it again after a reload.

import * as vscode from "vscode";
import { BalancePanel, type PanelServices } from "./balance-panel";
import type { ViewState } from "./balance-protocol";
import { choosePackage } from "./choose-package";
import { parentOf, tuningIn } from "./locations";
import { ViewHistory } from "./view-history";

const viewType = "opengdd.balance";
/** A page that is discarded when its tab is hidden takes what was being typed with it. */
const panelOptions = { retainContextWhenHidden: true };

/** Each package has at most one view, and a history that outlasts it. */
export function offerBalanceView(services: PanelServices): vscode.Disposable {
  const panels = new Map<string, vscode.WebviewPanel>();
  const histories = new Map<string, ViewHistory>();

  const fill = (panel: vscode.WebviewPanel, tuning: vscode.Uri) => {
    const key = tuning.toString();
    const history = histories.get(key) ?? new ViewHistory(services.server, parentOf(tuning));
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
      const start = file instanceof vscode.Uri ? file : services.focus.file;
      const folder = await choosePackage(services.server, start, "Balance");
      if (!folder) return;
      const tuning = tuningIn(folder);
      const open = panels.get(tuning.toString());
      if (open) open.reveal();
      else fill(vscode.window.createWebviewPanel(viewType, "Balance", vscode.ViewColumn.Beside, panelOptions), tuning);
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
