import { proxy, type Remote, transfer, wrap } from "comlink";
import * as vscode from "vscode";
import {
  BaseLanguageClient,
  BrowserMessageReader,
  BrowserMessageWriter,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type LanguageClientOptions,
  type Message,
  type MessageTransports,
} from "vscode-languageclient/browser";
import { pathOf, type WorkerApi } from "../../../../server/wasm/browser/protocol";
import { messageOf, type Program } from "../program";
import { workspaceFiles, writeAll } from "./workspace-files";

interface RunningWorker {
  api: Remote<WorkerApi>;
  wasm: BufferSource;
  dispose(): void;
}

/** The script is read, not linked to, because the extension's own address may be one that a worker cannot load. */
async function startWorker(extension: vscode.Uri): Promise<RunningWorker> {
  const read = (name: string) => vscode.workspace.fs.readFile(vscode.Uri.joinPath(extension, "bin", name));
  const [script, wasm] = await Promise.all([read("worker.js"), read("opengdd-lsp.wasm")]);
  const address = URL.createObjectURL(new Blob([script.slice()], { type: "text/javascript" }));
  const worker = new Worker(address);
  const dispose = () => {
    worker.terminate();
    URL.revokeObjectURL(address);
  };
  return { api: wrap<WorkerApi>(worker), wasm: wasm.slice(), dispose };
}

/** Sends what a pipe would carry. VS Code's own objects, such as its settings, cannot be passed to a worker. */
class JsonWriter extends BrowserMessageWriter {
  override write(message: Message): Promise<void> {
    return super.write(JSON.parse(JSON.stringify(message)) as Message);
  }
}

class WorkerClient extends BaseLanguageClient {
  private running: vscode.Disposable | undefined;

  constructor(
    private readonly extension: vscode.Uri,
    options: LanguageClientOptions,
  ) {
    super("opengdd", "OpenGDD", options);
  }

  override async stop(timeout?: number): Promise<void> {
    try {
      await super.stop(timeout);
    } finally {
      this.running?.dispose();
    }
  }

  protected async createMessageTransports(): Promise<MessageTransports> {
    const worker = await startWorker(this.extension);
    const { port1, port2 } = new MessageChannel();
    this.running = vscode.Disposable.from(worker, this.reportChanges());
    void this.stopAfter(worker.api.serve(worker.wasm, proxy(workspaceFiles), transfer(port2, [port2])));
    return { reader: new BrowserMessageReader(port1), writer: new JsonWriter(port1) };
  }

  /** A worker cannot watch files by itself. */
  private reportChanges(): vscode.Disposable {
    const report = (type: FileChangeType) => (uri: vscode.Uri) => {
      const changes = [{ uri: uri.toString(), type }];
      this.sendNotification(DidChangeWatchedFilesNotification.type, { changes }).catch(() => undefined);
    };
    const watcher = vscode.workspace.createFileSystemWatcher("**");
    return vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(report(FileChangeType.Created)),
      watcher.onDidChange(report(FileChangeType.Changed)),
      watcher.onDidDelete(report(FileChangeType.Deleted)),
    );
  }

  /** A port never closes, so the client would not notice that its server has ended. */
  private async stopAfter(session: Promise<void>): Promise<void> {
    await session.catch((error: unknown) =>
      this.error(`The OpenGDD server has stopped: ${messageOf(error)}`, error, "force"),
    );
    if (this.isRunning()) await this.stop().catch(() => undefined);
  }
}

/** The WebAssembly build, in a worker of the browser, on VS Code's file system. */
export class WorkerProgram implements Program {
  constructor(private readonly extension: vscode.Uri) {}

  async run(...args: (string | vscode.Uri)[]): Promise<string> {
    const worker = await startWorker(this.extension);
    const words = args.map((arg) => (typeof arg === "string" ? arg : pathOf(arg.toString())));
    const result = await worker.api
      .runCommand(worker.wasm, proxy(workspaceFiles), words)
      .finally(() => worker.dispose());
    await writeAll(result.writes);
    if (result.exitCode !== 0) throw new Error(result.errors.trim() || result.output.trim());
    return result.output;
  }

  check(): Promise<boolean> {
    return Promise.resolve(true);
  }

  createClient(options: LanguageClientOptions): BaseLanguageClient {
    return new WorkerClient(this.extension, options);
  }
}
