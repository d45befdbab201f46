import * as path from "node:path";
import * as vscode from "vscode";
import type { PackageStatus } from "./protocol";
import type { Server } from "./server";
import { countOf } from "./words";

function contains(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

/** The innermost package around the file being edited, or else the only package there is. */
function folderInFocus(folders: string[]): string | undefined {
  const file = vscode.window.activeTextEditor?.document.uri.fsPath;
  const around = folders.filter((folder) => file !== undefined && contains(folder, file));
  return around.sort((a, b) => b.length - a.length)[0] ?? (folders.length === 1 ? folders[0] : undefined);
}

function describe(item: vscode.StatusBarItem, folder: string, { verdict, errors, warnings }: PackageStatus): void {
  const failed = verdict === "FAIL";
  const icon = failed ? "error" : verdict === "PASS" ? "pass" : "warning";
  item.text = `$(${icon}) OpenGDD: ${verdict ?? ""}`;
  item.tooltip = `${path.basename(folder)}: ${countOf(errors, "error")}, ${countOf(warnings, "warning")}`;
  item.backgroundColor = failed ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
}

/** Shows the verdict of the package being edited. A click opens the Problems panel. */
export function showVerdicts(server: Server): vscode.Disposable {
  const statuses = new Map<string, PackageStatus>();
  const item = vscode.window.createStatusBarItem("verdict", vscode.StatusBarAlignment.Left);
  item.name = "OpenGDD verdict";
  item.command = "workbench.actions.view.problems";

  const update = () => {
    const folder = folderInFocus([...statuses.keys()]);
    const status = folder && statuses.get(folder);
    if (!status) {
      item.hide();
      return;
    }
    describe(item, folder, status);
    item.show();
  };

  return vscode.Disposable.from(
    item,
    vscode.window.onDidChangeActiveTextEditor(update),
    server.onStatus((status) => {
      const folder = vscode.Uri.parse(status.uri).fsPath;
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
