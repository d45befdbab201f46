// Starts and stops Live Export, and shows it in the status bar. Nothing but the user's own dialog starts it.

import * as vscode from "vscode";
import { choosePackage } from "../choose-package";
import type { Focus } from "../focus";
import { nameOf, tuningIn } from "../locations";
import { messageOf } from "../program";
import { type ExportServices, LiveExport } from "./live-export";
import { askAnswer, askNumber, askTarget, plain } from "./prompts";
import { exportRequest } from "../protocol";
import type { Choices } from "./choices";

const menuCommand = "opengdd.liveExportMenu";
const longestReason = 60;

interface MenuItem extends vscode.QuickPickItem {
  run: () => unknown;
}

function describe(item: vscode.StatusBarItem, { target, problems }: LiveExport): void {
  const name = nameOf(target);
  const reason = problems[0]?.split("\n")[0];
  const brief = reason && reason.length > longestReason ? `${reason.slice(0, longestReason)}…` : reason;
  item.text = brief ? `$(debug-pause) ${plain(`${name} held back: ${brief}`)}` : `$(broadcast) Live: ${plain(name)}`;
  item.tooltip = plain(
    reason ? [`${name} stays as it was.`, ...problems].join("\n") : `${name} follows the design, saved or not.`,
  );
  item.backgroundColor = reason ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  item.show();
}

function choiceItems(live: LiveExport): MenuItem[] {
  const choose = async (kind: keyof Choices, name: string, asked: Promise<string | undefined>) => {
    const value = await asked;
    if (value) live.choose(kind, name, value);
  };
  const typed = (kind: keyof Choices, name: string) => new Map(Object.entries(live.choices[kind])).get(name);
  const questions = (live.latest?.questions ?? []).map((question) => {
    const answer = typed("answers", question.id) ?? String(question.default);
    const run = () => choose("answers", question.id, askAnswer(question, answer));
    return { label: plain(question.prompt), description: plain(answer), run };
  });
  const numbers = (live.latest?.unguessed ?? []).map((number) => {
    const value = typed("numbers", number.key);
    const run = () => choose("numbers", number.key, askNumber(number, value));
    return { label: `Choose ${number.key}`, description: plain(value ?? ""), run };
  });
  return [...numbers, ...questions];
}

async function showMenu(live: LiveExport, stop: () => Promise<void>): Promise<void> {
  const showProblems = () => vscode.commands.executeCommand("workbench.actions.view.problems");
  const items: MenuItem[] = [
    ...live.problems.map((problem) => ({ label: "$(warning) Held back", detail: plain(problem), run: showProblems })),
    ...choiceItems(live),
    { label: "$(debug-stop) Stop Live Export", run: stop },
  ];
  await (await vscode.window.showQuickPick(items, { title: `Live Export to ${nameOf(live.target)}` }))?.run();
}

/** Nothing when the user thinks better of it. */
async function askSetup({ server, answers }: ExportServices, tuning: vscode.Uri, memory: vscode.Memento) {
  const memoryKey = `liveExport ${tuning.toString()}`;
  const remembered = memory.get<string>(memoryKey);
  const usual = remembered ? vscode.Uri.parse(remembered) : vscode.Uri.joinPath(tuning, "..", "numbers.json");
  const target = await askTarget(usual);
  if (!target) return undefined;
  const params = { textDocument: { uri: tuning.toString() }, target: target.toString(), answers: answers.get(tuning) };
  const result = await server.request(exportRequest, params);
  if (result?.refusal) {
    void vscode.window.showErrorMessage("Live Export cannot write there.", { modal: true, detail: result.refusal });
    return undefined;
  }
  const numbers: Choices["numbers"] = {};
  for (const number of result?.unguessed ?? []) {
    const value = await askNumber(number);
    if (value === undefined) return undefined;
    numbers[number.key] = value;
  }
  await memory.update(memoryKey, target.toString());
  return { target, numbers };
}

/** A window has at most one live export. Starting another ends the first, and so does closing the window. */
export function offerLiveExport(context: vscode.ExtensionContext, services: ExportServices, focus: Focus) {
  const item = vscode.window.createStatusBarItem("liveExport", vscode.StatusBarAlignment.Left);
  item.name = "OpenGDD live export";
  item.command = menuCommand;
  let running: LiveExport | undefined;

  const become = (live?: LiveExport) => {
    running = live;
    item.hide();
    void vscode.commands.executeCommand("setContext", "opengdd.isExportingLive", live !== undefined);
  };
  const stop = async () => {
    const live = running;
    if (!live) return;
    become();
    await live.stop().catch((error: unknown) => {
      void vscode.window.showErrorMessage(`${nameOf(live.target)} still holds unsaved numbers: ${messageOf(error)}`);
    });
  };
  const start = async () => {
    const folder = await choosePackage(services.server, focus.file, "Live Export");
    const tuning = folder && tuningIn(folder);
    const setup = tuning && (await askSetup(services, tuning, context.workspaceState));
    if (!setup) return;
    await stop();
    const live: LiveExport = new LiveExport(services, tuning, setup.target, setup.numbers, () => describe(item, live));
    become(live);
    await live.refresh();
  };

  context.subscriptions.push(
    item,
    vscode.commands.registerCommand("opengdd.startLiveExport", start),
    vscode.commands.registerCommand("opengdd.stopLiveExport", stop),
    vscode.commands.registerCommand(menuCommand, () => running && showMenu(running, stop)),
  );
  return { stop };
}
