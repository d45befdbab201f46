import * as vscode from "vscode";
import type { Focus } from "./focus";
import { explorerPathOf, isInside, nameOf } from "./locations";
import type { PackageStatus } from "./protocol";
import type { Server } from "./server";
import { countOf } from "./words";

/** The innermost package around the file in focus, or else the only package there is. */
function folderInFocus(folders: string[], focus: Focus): string | undefined {
  const file = focus.file;
  const around = folders.filter((folder) => file !== undefined && isInside(vscode.Uri.parse(folder), file));
  return around.sort((a, b) => b.length - a.length)[0] ?? (folders.length === 1 ? folders[0] : undefined);
}

function describe(item: vscode.StatusBarItem, status: PackageStatus, isOneOfSeveral: boolean): void {
  const { verdict, errors, warnings } = status;
  const folder = vscode.Uri.parse(status.uri);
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
  const statuses = new Map<string, PackageStatus>();
  const item = vscode.window.createStatusBarItem("verdict", vscode.StatusBarAlignment.Left);
  item.name = "OpenGDD verdict";
  item.command = "workbench.actions.view.problems";

  const update = () => {
    const folder = folderInFocus([...statuses.keys()], focus);
    const status = folder && statuses.get(folder);
    if (!status) {
      item.hide();
      return;
    }
    describe(item, status, statuses.size > 1);
    item.show();
  };

  return vscode.Disposable.from(
    item,
    focus.onMove(update),
    server.onStatus((status) => {
      const folder = vscode.Uri.parse(status.uri).toString();
      if (status.verdict === null) statuses.delete(folder);
      else statuses.set(folder, status);
      update();
    }),
    server.onStop(() => {
      statuses.clear();
      update();
    }),
  );
}
