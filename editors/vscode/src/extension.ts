import type MarkdownIt from "markdown-it";
import * as vscode from "vscode";
import { offerBalanceView } from "./balance";
import { ChosenAnswers } from "./chosen-answers";
import { exportPage, type OpenPage } from "./export-page";
import { writeText } from "./files";
import { showAwaitedChapter } from "./first-chapter";
import { Focus } from "./focus";
import { suggestInFormulas } from "./formula-suggestions";
import { offerLiveExport } from "./live-export/commands";
import { newPackage } from "./new-package";
import { whenPackageAppears } from "./packages";
import { PreviewValues } from "./preview";
import { pathSetting, type Program } from "./program";
import { Server } from "./server";
import { showStatus } from "./status-bar";
import { offerTableView } from "./table/commands";

/** What must end before the extension does. */
let running: { stop(): Promise<void> }[] = [];

/** How the Markdown preview loads plugins. */
export interface PreviewHook {
  extendMarkdownIt(markdown: MarkdownIt): MarkdownIt;
}

export function activateWith(
  program: Program,
  context: vscode.ExtensionContext,
  openPage?: OpenPage,
  replaceFile = writeText,
): PreviewHook {
  const server = new Server(program);
  const focus = new Focus();
  const preview = new PreviewValues(server, focus);
  const answers = new ChosenAnswers(server);
  running = [server, offerLiveExport(context, { server, program, answers, replaceFile }, focus)];

  context.subscriptions.push(
    whenPackageAppears(() => void server.start()),
    server,
    focus,
    preview,
    answers,
    showStatus(server, focus),
    suggestInFormulas(),
    vscode.commands.registerCommand("opengdd.chooseAnswer", () => answers.choose(focus.file)),
    offerBalanceView({ context, server, focus, answers }),
    vscode.commands.registerCommand("opengdd.exportPage", () => exportPage(server, focus.file, openPage)),
    offerTableView({ context, server, focus, answers }),
    vscode.commands.registerCommand("opengdd.newPackage", () => newPackage(context, program)),
    vscode.commands.registerCommand("opengdd.getStarted", () =>
      vscode.commands.executeCommand("workbench.action.openWalkthrough", `${context.extension.id}#firstDesign`),
    ),
    vscode.commands.registerCommand("opengdd.restart", () => server.restart()),
    vscode.commands.registerCommand("opengdd.showLog", () => server.log.show()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(pathSetting) && server.isWanted) void server.restart();
    }),
  );
  if (program.offerToAgents) context.subscriptions.push(program.offerToAgents(server));
  void showAwaitedChapter(context);
  return { extendMarkdownIt: (markdown) => preview.extend(markdown) };
}

export async function deactivate(): Promise<void> {
  await Promise.all(running.map((each) => each.stop()));
}
