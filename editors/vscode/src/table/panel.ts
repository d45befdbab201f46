// The Table view's panel. The server does the reasoning and the page draws it; this carries messages and edits.

import * as vscode from "vscode";
import type { PanelServices } from "../balance-panel";
import { explorerPathOf, nameOf } from "../locations";
import { messageOf } from "../program";
import type { GestureResult } from "../protocol";
import type { ViewHistory } from "../view-history";
import { loadPage } from "../view-page";
import { countOf } from "../words";
import { editOf, fixesAt } from "./fixes";
import type {
  Calls,
  Errand,
  ExtensionMessage,
  Gesture,
  ImportChoices,
  ImportPreview,
  Revision,
  Seen,
  ViewMessage,
} from "./protocol";
import { type ServedTable } from "./requests";
import { OwnOutcomes } from "./seen";
import { chooseSheet, Sheets } from "./sheets";

const mostLinesListed = 12;

type Answers = { [Name in keyof Calls]: (...parameters: Parameters<Calls[Name]>) => Promise<unknown> };

/** What to ask before a gesture is made, with the lines that say why. Without any line, nothing is asked. */
function questionFor(gesture: Gesture, { uses, newFields = [] }: GestureResult) {
  if (gesture.kind === "paste") {
    const title = `Add ${countOf(newFields.length, "new field")} for what you are pasting?`;
    return { title, lines: newFields.map((field) => field.join(": ")), verb: "Add and Paste" };
  }
  const what = gesture.kind === "deleteColumn" ? [gesture.column] : "rows" in gesture ? gesture.rows : [];
  const places = `${countOf(uses.length, "place")} ${uses.length === 1 ? "refers" : "refer"} to`;
  const title = `Delete ${what.length === 1 ? what.join("") : countOf(what.length, "row")}, which ${places}?`;
  return { title, lines: uses, verb: "Delete" };
}

async function ask({ title, lines, verb }: ReturnType<typeof questionFor>): Promise<boolean> {
  const rest = lines.length > mostLinesListed ? [`and ${lines.length - mostLinesListed} more`] : [];
  const detail = [...lines.slice(0, mostLinesListed), ...rest].join("\n");
  return (await vscode.window.showWarningMessage(title, { modal: true, detail }, verb)) !== undefined;
}

/** All that a preview says an import will do. */
function effectsOf({ rows, newFields, mirroredPaths, newErrors }: ImportPreview): string {
  return JSON.stringify([rows, newFields, mirroredPaths, newErrors]);
}

export class TablePanel {
  private readonly sheets: Sheets;
  /** Edits, undos, saves and refreshes take turns, in the order in which they came. */
  private turn: Promise<unknown> = Promise.resolve();
  private revision: Revision | undefined;
  private isRefreshWaiting = false;
  /** Those that wait for the page to load. */
  private errands: Errand[] | undefined = [];
  /** The import that is on offer, and the effects that its preview showed. */
  private offer: { sheet: vscode.Uri; target: ServedTable; effects?: string } | undefined;
  private readonly own = new OwnOutcomes();

  private readonly answers: Answers = {
    gesture: (gesture, seen) =>
      // A list's dialog has read its entries itself.
      this.make(gesture, gesture.kind === "list" ? seen : this.own.addTo(seen)).catch((error: unknown) => {
        // Leaving the view ends the edit of a cell, and the page cannot show a refusal then.
        if (!this.panel.visible) void vscode.window.showWarningMessage(`${this.panel.title}: ${messageOf(error)}`);
        throw error;
      }),
    filter: (filter) => this.table.filter(filter),
    addRow: () => this.addRow(),
    startCollection: async () => {
      await vscode.commands.executeCommand("opengdd.newCollection", this.table.folder);
    },
    choosePreset: () => this.services.answers.choose(this.table.folder),
    formulaHelp: (lead, tail) => this.table.formulaHelp(lead, tail),
    collections: () => this.table.collections(),
    hide: async (columns) => this.services.context.workspaceState.update(this.hiddenKey, columns),
    cell: (row, column) => this.table.cell(row, column),
    showInFile: (row, column) => this.showInFile(row, column),
    fix: (row, column) => this.fix(row, column),
    previewExport: (choices) => this.sheets.preview(choices),
    saveExport: (choices) => this.sheets.save(choices),
    chooseSheet: async () => {
      const file = await chooseSheet(this.table.folder);
      if (file) this.offerImport(file);
    },
    previewImport: (choices) => this.previewImport(choices),
    import: (choices) => this.import(choices),
  };

  constructor(
    private readonly services: PanelServices,
    readonly panel: vscode.WebviewPanel,
    private readonly table: ServedTable,
    private readonly history: ViewHistory,
  ) {
    const { context, server, focus } = services;
    this.sheets = new Sheets(table, context.workspaceState);
    const follow = () => {
      if (panel.active) focus.moveTo(vscode.Uri.joinPath(table.folder, "tuning.json"));
      this.refreshSoon();
    };
    const listeners = vscode.Disposable.from(
      server.follow(table.folder, () => {
        // A revision means nothing to the next server.
        if (!server.packageOf(table.folder)) this.revision = undefined;
        this.refreshSoon();
      }),
      panel.onDidChangeViewState(follow),
      panel.webview.onDidReceiveMessage((message: ViewMessage) => this.inTurn(() => this.receive(message))),
    );
    panel.onDidDispose(() => void listeners.dispose());
    panel.title = `Table: ${table.name}`;
    loadPage(panel.webview, context.extensionUri, "Table", "out/table-view.js", "out/table-view.css");
    follow();
  }

  send(errand: Errand): void {
    if (this.errands) this.errands.push(errand);
    else void this.post(errand);
  }

  offerImport(sheet: vscode.Uri, allTabs = false): void {
    this.offer = { sheet, target: allTabs ? this.table.withAllOthers() : this.table };
    const into = allTabs ? "a table for each tab" : this.table.name;
    this.send({ type: "import", sheet: nameOf(sheet), into, package: explorerPathOf(this.table.folder) });
  }

  /** Makes the collection that this view is of, as its first step of Undo. */
  startCollection(): void {
    this.inTurn(async () => {
      await this.history.apply(async () => (await this.table.start()).edit);
      if (!this.errands) await this.refresh();
    });
  }

  private get hiddenKey(): string {
    return `hidden columns ${this.table.folder.toString()} ${this.table.name}`;
  }

  private inTurn(work: () => Promise<void>): void {
    const log = (error: unknown) => this.services.server.log.appendLine(`Table: ${messageOf(error)}`);
    this.turn = this.turn.then(work).catch(log);
  }

  private async post(message: ExtensionMessage): Promise<void> {
    await this.panel.webview.postMessage(message);
  }

  /** Changes that arrive while a refresh waits for its turn are taken together. */
  private refreshSoon(): void {
    if (this.isRefreshWaiting) return;
    this.isRefreshWaiting = true;
    this.inTurn(async () => {
      this.isRefreshWaiting = false;
      if (this.panel.visible && !this.errands) await this.refresh();
    });
  }

  private async refresh(isOwn = false): Promise<void> {
    try {
      const update = await this.table.update(this.revision);
      this.revision = update.revision;
      this.own.note(update, isOwn);
      if (update.columns || update.removed || update.rows.length > 0) await this.post({ type: "update", update });
      // Other answers send the whole table again.
      if (update.columns) await this.showPreset();
    } catch (error) {
      this.revision = undefined;
      await this.post({ type: "problem", problem: messageOf(error) });
    }
  }

  private async showPreset(): Promise<void> {
    const { questions, answers } = await this.table.choices();
    const chosen = Object.entries(answers).map((answer) => answer.join("="));
    await this.post({ type: "preset", answers: questions.length > 0 ? chosen : null });
  }

  private async receive(message: ViewMessage): Promise<void> {
    if (message.type === "call") {
      const answer = this.answers[message.name] as (...parameters: unknown[]) => Promise<unknown>;
      const outcome = await answer(...message.parameters).then(
        (result) => ({ result }),
        (error: unknown) => ({ refusal: messageOf(error) }),
      );
      await this.post({ type: "answer", id: message.id, ...outcome });
    } else if (message.type === "ready") {
      this.revision = undefined;
      const hidden = this.services.context.workspaceState.get<string[]>(this.hiddenKey, []);
      await this.post({ type: "table", folder: this.table.folder.toString(), table: this.table.name, hidden });
      await this.refresh();
      const errands = this.errands ?? [];
      this.errands = undefined;
      for (const errand of errands) this.send(errand);
    } else if (message.type === "save") {
      await this.history.save();
    } else {
      await this.history.go(message.type);
      await this.refresh(true);
    }
  }

  private async make(gesture: Gesture, seen?: Seen): Promise<void> {
    const confirmed = new Set<string>();
    let result: GestureResult | undefined;
    const isMade = await this.history.apply(async () => {
      // The files may change while a question is open, so the edit is asked for again, and may raise a new one.
      for (;;) {
        result = await this.table.edit(gesture, seen);
        const question = questionFor(gesture, result);
        if (question.lines.every((line) => confirmed.has(line))) return result.edit;
        const isConfirmed = await ask(question);
        // VS Code's dialog does not give the focus back to a webview.
        this.panel.reveal();
        if (!isConfirmed) return undefined;
        for (const line of question.lines) confirmed.add(line);
      }
    });
    await this.refresh(isMade);
    const { row = null, column = null } = result ?? {};
    if (isMade && (row ?? column) !== null) this.send({ type: "select", row, column });
  }

  private async addRow(): Promise<void> {
    const refusalOf = (id: string) => this.table.edit({ kind: "add", id }).then(() => undefined, messageOf);
    const id = await vscode.window.showInputBox({
      title: `Add to ${this.table.name}`,
      prompt: this.table.name === "tuning" ? "The new key." : "The new record's name or id.",
      validateInput: (typed) => (typed === "" ? undefined : refusalOf(typed)),
    });
    if (id) await this.make({ kind: "add", id });
  }

  private async fix(row: string, column: string): Promise<void> {
    const { server } = this.services;
    const offered = async () => {
      const { location } = await this.table.cell(row, column);
      return location ? fixesAt(server, location) : [];
    };
    const titles = (await offered()).map(({ title }) => title);
    if (titles.length === 0) throw new Error(`There is no fix for \`${column}\` of \`${row}\`.`);
    const chosen = await vscode.window.showQuickPick(titles, { title: `Fix ${column} of ${row}` });
    if (chosen === undefined) return;
    await this.history.apply(async () => {
      const fix = (await offered()).find(({ title }) => title === chosen);
      if (!fix) throw new Error("The design has changed since this was offered. Try again.");
      return editOf(server, fix);
    });
    await this.refresh();
  }

  /** From the sheet and the design as they are now. */
  private async planImport(choices: ImportChoices) {
    if (!this.offer) throw new Error("Choose the sheet again.");
    const { offer } = this;
    const { edit, history, ...preview } = await offer.target.import(await this.sheets.read(offer.sheet), choices);
    return { offer, edit, history, preview };
  }

  private async previewImport(choices: ImportChoices): Promise<ImportPreview> {
    const { offer, preview } = await this.planImport(choices);
    offer.effects = effectsOf(preview);
    return preview;
  }

  private async import(choices: ImportChoices): Promise<void> {
    let imports = "";
    await this.history.apply(async () => {
      const { offer, edit, history, preview } = await this.planImport(choices);
      imports = history;
      if (effectsOf(preview) === offer.effects) return edit;
      throw new Error("Nothing was imported, because the files have changed. The preview now shows what it would do.");
    });
    await this.sheets.remember(imports);
    await this.refresh();
  }

  private async showInFile(row: string, column: string): Promise<void> {
    const { location } = await this.table.cell(row, column);
    if (!location) return;
    const { start, end } = location.range;
    await vscode.window.showTextDocument(vscode.Uri.parse(location.uri), {
      viewColumn: vscode.ViewColumn.Beside,
      selection: new vscode.Range(start.line, start.character, end.line, end.character),
    });
  }
}
