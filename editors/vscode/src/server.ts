import * as vscode from "vscode";
import {
  type BaseLanguageClient,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type RequestType,
  State,
  type StaticFeature,
} from "vscode-languageclient";
import { completionMiddleware } from "./completion";
import { dataChangedNotification } from "./live-export/protocol";
import { servedSchemes } from "./locations";
import { messageOf, type Program } from "./program";
import { type PackageStatus, statusNotification } from "./protocol";

const languages = ["markdown", "json", "jsonc"];

const statusFeature: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { opengddStatus: true, opengddDataChanged: true };
  },
  initialize: () => undefined,
  clear: () => undefined,
  getState: () => ({ kind: "static" }),
};

function settings(): unknown {
  return vscode.workspace.getConfiguration().get("opengdd");
}

/** The window's one language server, across restarts. */
export class Server {
  readonly log = vscode.window.createOutputChannel("OpenGDD");

  private readonly statusChanged = new vscode.EventEmitter<PackageStatus>();
  private readonly stopped = new vscode.EventEmitter<void>();
  private readonly dataChanged = new vscode.EventEmitter<void>();
  readonly onDataChange = this.dataChanged.event;
  readonly onStatus = this.statusChanged.event;
  readonly onStop = this.stopped.event;

  private client: BaseLanguageClient | undefined;
  /** Starts and stops take turns, so that two restarts never leave two servers. */
  private turn = Promise.resolve();

  constructor(private readonly program: Program) {}

  /** Starts the server, after stopping the one that runs. */
  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.stopClient();
      if (!(await this.program.check())) return;
      this.client = this.createClient();
      await this.client.start();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.stopClient());
  }

  /** The server's answer, or nothing while no server runs. */
  async request<Params, Result>(type: RequestType<Params, Result, void>, params: Params): Promise<Result | undefined> {
    await this.turn;
    return this.client?.isRunning() ? this.client.sendRequest(type, params) : undefined;
  }

  /** Tells of files that have just come, gone or been written, which the server's own watching can take seconds to notice. */
  async reread(files: vscode.Uri[]): Promise<void> {
    if (files.length === 0 || !this.client?.isRunning()) return;
    const changes = files.map((file) => ({ uri: file.toString(), type: FileChangeType.Changed }));
    await this.client.sendNotification(DidChangeWatchedFilesNotification.type, { changes });
  }

  sendSettings(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.client?.isRunning()) return;
      await this.client.sendNotification(DidChangeConfigurationNotification.type, {
        settings: { opengdd: settings() },
      });
    });
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(step).catch((error: unknown) => this.log.appendLine(messageOf(error)));
    return this.turn;
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that hangs is what a restart is for: the client ends it, and its timeout is only worth a log line.
    await client?.dispose().catch((error: unknown) => this.log.appendLine(messageOf(error)));
  }

  private createClient(): BaseLanguageClient {
    const client = this.program.createClient({
      documentSelector: servedSchemes().flatMap((scheme) => languages.map((language) => ({ scheme, language }))),
      initializationOptions: settings,
      middleware: completionMiddleware,
      outputChannel: this.log,
    });
    client.registerFeature(statusFeature);
    client.onNotification(statusNotification, (status) => this.statusChanged.fire(status));
    client.onNotification(dataChangedNotification, () => this.dataChanged.fire());
    client.onDidChangeState(({ newState }) => {
      // The menus offer the tables only where there is a package.
      void vscode.commands.executeCommand("setContext", "opengdd.isRunning", newState === State.Running);
      if (newState === State.Stopped) this.stopped.fire();
    });
    return client;
  }
}
