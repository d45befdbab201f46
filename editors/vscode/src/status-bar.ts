import * as vscode from "vscode";
import type { Focus } from "./focus";
import { plain } from "./live-export/prompts";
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
  const name = isOneOfSeveral ? ` (${plain(nameOf(folder))})` : "";
  item.text = `$(${icon}) OpenGDD: ${verdict ?? ""}${name}`;
  item.tooltip = `${explorerPathOf(folder)}: ${countOf(errors, "error")}, ${countOf(warnings, "warning")}`;
  item.backgroundColor = failed ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
}

function describeAnswers(item: vscode.StatusBarItem, { answers = {} }: KnownPackage): void {
  const chosen = Object.entries(answers).map(([question, answer]) => `${question}=${answer}`);
  item.text = `$(settings) ${chosen.length > 0 ? plain(chosen.join(" ")) : "Preset"}`;
  item.backgroundColor = chosen.length > 0 ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
}

/** Shows the verdict of the package in focus, which opens the Problems panel, and its answers, to choose others. */
export function showStatus(server: Server, focus: Focus): vscode.Disposable {
  const verdict = vscode.window.createStatusBarItem("verdict", vscode.StatusBarAlignment.Left);
  verdict.name = "OpenGDD verdict";
  verdict.command = "workbench.actions.view.problems";
  const preset = vscode.window.createStatusBarItem("preset", vscode.StatusBarAlignment.Left);
  preset.name = "OpenGDD preset";
  preset.tooltip = "Show the design under a preset. No file changes.";
  preset.command = "opengdd.chooseAnswer";

  const update = () => {
    const status = packageInFocus(server, focus);
    if (status) {
      describe(verdict, status, server.packages.length > 1);
      describeAnswers(preset, status);
    }
    for (const item of [verdict, preset]) {
      if (status) item.show();
      else item.hide();
    }
  };

  return vscode.Disposable.from(verdict, preset, focus.onMove(update), server.onDataChange(update));
}
