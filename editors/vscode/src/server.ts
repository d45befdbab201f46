import * as vscode from "vscode";
import {
  type BaseLanguageClient,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type Middleware,
  type RequestType,
  State,
  type StaticFeature,
} from "vscode-languageclient";
import { completionMiddleware } from "./completion";
import { reportDrafts } from "./drafts";
import { EditorChanges } from "./editor-changes";
import { onDidWrite } from "./files";
import { isInside, servedSchemes } from "./locations";
import { messageOf, type Program } from "./program";
import { dataChangedNotification, type PackageStatus, statusNotification } from "./protocol";

const languages = ["markdown", "json", "jsonc"];

const statusFeature: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { opengddStatus: true, opengddDataChanged: true, opengddPictures: true };
  },
  initialize: () => undefined,
  clear: () => undefined,
  getState: () => ({ kind: "static" }),
};

/** A change of settings may be what stops the server. The next one starts with them, so a failure to send is no news. */
const settingsMiddleware: Middleware = {
  workspace: { didChangeConfiguration: (sections, next) => next(sections).catch(() => undefined) },
};

function settings(): unknown {
  return vscode.workspace.getConfiguration().get("opengdd");
}

export interface KnownPackage extends PackageStatus {
  folder: vscode.Uri;
}

/** The window's one language server, across restarts. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel("OpenGDD");

  private readonly dataChanged = new vscode.EventEmitter<vscode.Uri>();
  /** Gives the folder of a package whose files or findings have changed, or that has come or gone. */
  readonly onDataChange = this.dataChanged.event;

  /** Whether a package has appeared or a command has asked for the server, even if it then failed to start. */
  isWanted = false;

  private readonly known = new Map<string, KnownPackage>();
  private readonly editorChanges = new EditorChanges(this);
  private readonly writes = onDidWrite((uri) => this.reread(uri));
  private client: BaseLanguageClient | undefined;
  private drafts: vscode.Disposable | undefined;
  /** Starts and stops take turns, so that two restarts never leave two servers. */
  private turn = Promise.resolve();

  constructor(private readonly program: Program) {}

  /** Those that the server has reported so far. */
  get packages(): KnownPackage[] {
    return [...this.known.values()];
  }

  /** The folder of the innermost package around a file. */
  packageOf(file: vscode.Uri): vscode.Uri | undefined {
    const around = this.packages.map(({ folder }) => folder).filter((folder) => isInside(folder, file));
    return around.sort((a, b) => b.path.length - a.path.length)[0];
  }

  /** Calls `refresh` whenever the server may say something new of the package around `file`, or has stopped. */
  follow(file: vscode.Uri, refresh: () => void): vscode.Disposable {
    return this.onDataChange((folder) => {
      if (isInside(folder, file)) refresh();
    });
  }

  /** Starts the server, unless that has been done. */
  start(): Promise<void> {
    return this.inTurn(() => this.startClient());
  }

  /** Starts the server, after stopping the one that runs. */
  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.stopClient();
      await this.startClient();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.stopClient());
  }

  dispose(): void {
    vscode.Disposable.from(this.writes, this.editorChanges, this.dataChanged, this.log).dispose();
  }

  /** The server's answer, or nothing while no server runs. */
  async request<Params, Result>(type: RequestType<Params, Result, void>, params: Params): Promise<Result | undefined> {
    await this.turn;
    return this.client?.isRunning() ? this.client.sendRequest(type, params) : undefined;
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(step).catch((error: unknown) => this.log.appendLine(messageOf(error)));
    return this.turn;
  }

  /** The server's own watching can take seconds to notice a file, and some workspaces report nothing. */
  private reread(file: vscode.Uri): void {
    if (!this.client?.isRunning()) return;
    const changes = [{ uri: file.toString(), type: FileChangeType.Created }];
    this.client.sendNotification(DidChangeWatchedFilesNotification.type, { changes }).catch(() => undefined);
  }

  private async startClient(): Promise<void> {
    this.isWanted = true;
    if (this.client || !(await this.program.check())) return;
    this.client = this.createClient();
    this.drafts = reportDrafts(this.client);
    await this.client.start();
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.drafts?.dispose();
    // A server that hangs is what a restart is for: the client ends it, and its timeout is only worth a log line.
    await client?.dispose().catch((error: unknown) => this.log.appendLine(messageOf(error)));
  }

  private createClient(): BaseLanguageClient {
    const client = this.program.createClient({
      documentSelector: servedSchemes().flatMap((scheme) => languages.map((language) => ({ scheme, language }))),
      initializationOptions: settings,
      // Collections without a name overwrite each other when their extensions run in different hosts.
      diagnosticCollectionName: "opengdd",
      middleware: { ...completionMiddleware, ...settingsMiddleware, ...this.editorChanges.middleware },
      outputChannel: this.log,
    });
    client.registerFeature(statusFeature);
    client.onNotification(statusNotification, (status) => {
      const folder = vscode.Uri.parse(status.uri);
      if (status.verdict === null) this.known.delete(folder.toString());
      else this.known.set(folder.toString(), { ...status, folder });
    });
    client.onNotification(dataChangedNotification, ({ uri }) => this.dataChanged.fire(vscode.Uri.parse(uri)));
    client.onDidChangeState(({ newState }) => {
      // The menus offer the tables only where there is a package.
      void vscode.commands.executeCommand("setContext", "opengdd.isRunning", newState === State.Running);
      if (newState !== State.Stopped) return;
      const { packages } = this;
      this.known.clear();
      for (const { folder } of packages) this.dataChanged.fire(folder);
    });
    return client;
  }
}
