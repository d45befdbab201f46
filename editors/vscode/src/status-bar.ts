import * as vscode from "vscode";
import type { Focus } from "./focus";
import { explorerPathOf, nameOf } from "./locations";
import type { KnownPackage, Server } from "./server";
import { countOf } from "./words";

/** The innermost package around the file in focus, or else the only package there is. */
function packageInFocus(server: Server, { file }: Focus): KnownPackage | undefined {
  const { packages } = server;
  const around = file && server.packageOf(file);
  return packages.length === 1 ? packages[0] : packages.find(({ folder }) => folder === around);
}

function describe(item: vscode.StatusBarItem, status: KnownPackage, isOneOfSeveral: boolean): void {
  const { folder, verdict, errors, warnings } = status;
  const failed = verdict === "FAIL";
  const icon = failed ? "error" : verdict === "PASS" ? "pass" : "warning";
  // Unescaped, `$(name)` would draw an icon.
  const name = isOneOfSeveral ? ` (${nameOf(folder).replaceAll("$(", "\\$(")})` : "";
  item.text = `$(${icon}) OpenGDD: ${verdict ?? ""}${name}`;
  item.tooltip = `${explorerPathOf(folder)}: ${countOf(errors, "error")}, ${countOf(warnings, "warning")}`;
  item.backgroundColor = failed ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
}

/** Shows the verdict of the package in focus. A click opens the Problems panel. */
export function showVerdicts(server: Server, focus: Focus): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("verdict", vscode.StatusBarAlignment.Left);
  item.name = "OpenGDD verdict";
  item.command = "workbench.actions.view.problems";

  const update = () => {
    const status = packageInFocus(server, focus);
    if (!status) {
      item.hide();
      return;
    }
    describe(item, status, server.packages.length > 1);
    item.show();
  };

  return vscode.Disposable.from(item, focus.onMove(update), server.onDataChange(update));
}
