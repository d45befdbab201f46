import * as vscode from "vscode";
import type { ChosenAnswers } from "../chosen-answers";
import { deleteFile, readText } from "../files";
import { isInside, nameOf, parentOf } from "../locations";
import { messageOf, type Program } from "../program";
import type { Server } from "../server";
import { exportRequest, type ExportResult } from "../protocol";
import type { Choices } from "./choices";

const retryDelayMs = 1000;

export type ReplaceFile = (file: vscode.Uri, text: string) => Promise<void>;

export interface ExportServices {
  server: Server;
  program: Program;
  answers: ChosenAnswers;
  replaceFile: ReplaceFile;
}

function only(choices: Record<string, string>, names: string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(choices).filter(([name]) => names.includes(name)));
}

function flagsFor(flag: string, choices: Record<string, string>): string[] {
  return Object.entries(choices).map(([name, value]) => `${flag}=${name}=${value}`);
}

/** Keeps one file current from a package's unsaved text, until it is stopped. */
export class LiveExport {
  /** Why the file is held back. */
  problems: string[] = [];
  /** The server's last answer. */
  latest: ExportResult | undefined;

  private isStale = false;
  private isWorking = false;
  private isStopped = false;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private writing = Promise.resolve();
  private written: string | undefined;
  /** While the file holds unsaved numbers: its last text without any, which is undefined if it did not exist. */
  private beforeUnsaved: { text: string | undefined } | undefined;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly services: ExportServices,
    private readonly tuning: vscode.Uri,
    readonly target: vscode.Uri,
    private numbers: Choices["numbers"],
    private readonly report: () => void,
  ) {
    const refresh = () => void this.refresh();
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(parentOf(target), "*"));
    const targetChanged = (file: vscode.Uri) => {
      if (file.toString() === target.toString()) refresh();
    };
    this.listeners = vscode.Disposable.from(
      services.server.follow(tuning, refresh),
      services.answers.follow(tuning, refresh),
      vscode.workspace.onDidSaveTextDocument(refresh),
      watcher,
      watcher.onDidChange(targetChanged),
      watcher.onDidDelete(targetChanged),
    );
  }

  /** Those that still apply. Once the design has a guess of its own, its slider must count. */
  get choices(): Choices {
    const answers = this.services.answers.get(this.tuning);
    if (!this.latest?.isReadable) return { answers, numbers: this.numbers };
    const ids = this.latest.questions.map(({ id }) => id);
    const keys = this.latest.unguessed.map(({ key }) => key);
    return { answers: only(answers, ids), numbers: only(this.numbers, keys) };
  }

  choose(kind: keyof Choices, name: string, value: string): void {
    const chosen = { ...this.choices[kind], [name]: value };
    if (kind === "answers") this.services.answers.set(this.tuning, chosen);
    else this.numbers = chosen;
    void this.refresh();
  }

  /** Changes that arrive meanwhile are taken together, so the file never falls behind. */
  async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isWorking) return;
    this.isWorking = true;
    while (this.takeStaleness()) {
      clearTimeout(this.retry);
      this.problems = await this.update().catch((error: unknown) => {
        // On Windows, a game that is reading the file has it locked.
        this.retry = setTimeout(() => void this.refresh(), retryDelayMs);
        return [`${nameOf(this.target)} cannot be written: ${messageOf(error)}`];
      });
      if (!this.isStopped) this.report();
    }
    this.isWorking = false;
  }

  /** Takes unsaved numbers out of the file. It needs no server, which may be gone when the window closes. */
  async stop(): Promise<void> {
    this.isStopped = true;
    this.listeners.dispose();
    clearTimeout(this.retry);
    await this.writing.catch(() => undefined);
    if (!this.beforeUnsaved) return;
    const { text } = this.beforeUnsaved;
    const { answers, numbers } = this.choices;
    const flags = [...flagsFor("--answer", answers), ...flagsFor("--set", numbers)];
    try {
      await this.services.program.run("export", "--records", ...flags, "-o", this.target, parentOf(this.tuning));
    } catch {
      // The saved design cannot be exported, so the file goes back to what it was, unless it is no longer ours.
      if ((await this.targetText()) !== this.written) return;
      await (text === undefined ? deleteFile(this.target) : this.services.replaceFile(this.target, text));
    }
  }

  private takeStaleness(): boolean {
    const { isStale } = this;
    this.isStale = false;
    return isStale && !this.isStopped;
  }

  private hasUnsavedFiles(): boolean {
    return vscode.workspace.textDocuments.some(({ uri, isDirty }) => isDirty && isInside(parentOf(this.tuning), uri));
  }

  private targetText(): Promise<string | undefined> {
    return readText(this.target).catch(() => undefined);
  }

  /** Gives the reasons why the file stays as it is. */
  private async update(): Promise<string[]> {
    const { choices } = this;
    const wasUnsaved = this.hasUnsavedFiles();
    const params = { textDocument: { uri: this.tuning.toString() }, target: this.target.toString(), ...choices };
    const result = await this.services.server.request(exportRequest, params);
    if (!result) return ["The package is gone, or the server is not running."];
    this.latest = result;
    if (JSON.stringify(this.choices) !== JSON.stringify(choices)) return this.update();
    if (result.refusal !== null) return [result.refusal];
    if (result.text !== null && !this.isStopped) {
      this.writing = this.write(result.text, wasUnsaved || this.hasUnsavedFiles());
      await this.writing;
    }
    return result.problems;
  }

  /** A file that is current is not touched, since an engine would compile it again. */
  private async write(text: string, isUnsaved: boolean): Promise<void> {
    const present = await this.targetText();
    if (present !== text) await this.services.replaceFile(this.target, text);
    this.written = text;
    this.beforeUnsaved = isUnsaved ? (this.beforeUnsaved ?? { text: present }) : undefined;
  }
}
