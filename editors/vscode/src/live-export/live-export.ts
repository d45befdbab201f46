import * as vscode from "vscode";
import { readText, writeText } from "../files";
import { nameOf, parentOf } from "../locations";
import { messageOf } from "../program";
import type { Server } from "../server";
import { type Choices, exportRequest, type ExportResult } from "./protocol";

const retryDelayMs = 1000;

/** A game never reads half a file. A link is written through, since a rename would replace the link itself. */
async function replaceText(file: vscode.Uri, text: string): Promise<void> {
  const status = await vscode.workspace.fs.stat(file).then(undefined, () => undefined);
  // A file that is current is not touched, since an engine would compile it again.
  if (status && (await readText(file)) === text) return;
  if (status?.permissions === vscode.FilePermission.Readonly) throw new Error("it is read-only");
  if (status && (status.type & vscode.FileType.SymbolicLink) !== 0) return writeText(file, text);
  const draft = vscode.Uri.joinPath(parentOf(file), `.${nameOf(file)}.opengdd.swp`);
  await writeText(draft, text);
  try {
    await vscode.workspace.fs.rename(draft, file, { overwrite: true });
  } catch (error) {
    await vscode.workspace.fs.delete(draft);
    throw error;
  }
}

function only(choices: Record<string, string>, names: string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(choices).filter(([name]) => names.includes(name)));
}

/** Keeps one file current from a package's unsaved text, until it is disposed of. */
export class LiveExport implements vscode.Disposable {
  /** Why the file is held back. */
  problems: string[] = [];
  /** The server's last answer. */
  latest: ExportResult | undefined;

  private isStale = false;
  private isWorking = false;
  private isDisposed = false;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly tuning: vscode.Uri,
    readonly target: vscode.Uri,
    public choices: Choices,
    private readonly report: () => void,
  ) {
    const refresh = () => void this.refresh();
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(parentOf(target), "*"));
    const targetChanged = (file: vscode.Uri) => {
      if (file.toString() === target.toString()) refresh();
    };
    this.listeners = vscode.Disposable.from(
      server.follow(tuning, refresh),
      watcher,
      watcher.onDidChange(targetChanged),
      watcher.onDidDelete(targetChanged),
    );
  }

  /** Changes that arrive meanwhile are taken together, so the file never falls behind. */
  async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isWorking) return;
    this.isWorking = true;
    while (this.takeStaleness()) {
      clearTimeout(this.retry);
      this.problems = await this.write().catch((error: unknown) => {
        // On Windows, a game that is reading the file has it locked.
        this.retry = setTimeout(() => void this.refresh(), retryDelayMs);
        return [`${nameOf(this.target)} cannot be written: ${messageOf(error)}`];
      });
      if (!this.isDisposed) this.report();
    }
    this.isWorking = false;
  }

  dispose(): void {
    this.isDisposed = true;
    this.listeners.dispose();
    clearTimeout(this.retry);
  }

  private takeStaleness(): boolean {
    const { isStale } = this;
    this.isStale = false;
    return isStale && !this.isDisposed;
  }

  /** Gives the reasons why it did not. */
  private async write(): Promise<string[]> {
    const params = { textDocument: { uri: this.tuning.toString() }, target: this.target.toString(), ...this.choices };
    const result = await this.server.request(exportRequest, params);
    if (!result) return ["The package is gone, or the server is not running."];
    this.latest = result;
    if (this.dropOutdatedChoices(result)) return this.write();
    if (result.refusal !== null) return [result.refusal];
    if (result.text !== null && !this.isDisposed) await replaceText(this.target, result.text);
    return result.problems;
  }

  /** Once the design has a guess of its own, its slider must count. */
  private dropOutdatedChoices({ isReadable, questions, unguessed }: ExportResult): boolean {
    if (!isReadable) return false;
    const before = JSON.stringify(this.choices);
    const ids = questions.map(({ id }) => id);
    const keys = unguessed.map(({ key }) => key);
    this.choices = { answers: only(this.choices.answers, ids), numbers: only(this.choices.numbers, keys) };
    return JSON.stringify(this.choices) !== before;
  }
}
