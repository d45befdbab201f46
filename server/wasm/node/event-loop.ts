// The language server's worker, which gives the session its turns.

import { type MessagePort, parentPort, receiveMessageOnPort } from "node:worker_threads";
import { instantiate } from "../instantiate";
import type { Connection, Instance, ServerOptions, Session } from "../module";
import { disk } from "./disk";
import { logger } from "./log";
import { standardOutput, writeAll } from "./terminal";

export interface WorkerSetup {
  module: WebAssembly.Module;
  options: ServerOptions;
  /** Shared, so that it can be seen in the middle of a write. */
  hasInputClosed: Int32Array;
}

export type Input = Uint8Array | "end";

const shortestPollMs = 1000;
const longestPollMs = 2500;
/** How long an editor that has closed the input may leave the output unread. */
const patienceMs = 1000;

class EventLoop {
  private readonly log: Connection["log"];
  private readonly session: Session;
  private arrived: Input | undefined;
  private hasReadAllInput = false;
  private isWorkPosted = false;
  private knowsEditor = false;

  constructor(
    instance: Instance,
    private readonly setup: WorkerSetup,
    private readonly supervisor: MessagePort,
  ) {
    this.log = logger(setup.options);
    const connection: Connection = { receive: () => this.receive(), send: (bytes) => this.send(bytes), log: this.log };
    this.session = new instance.Session(connection, disk);
  }

  run(): void {
    this.supervisor.on("message", (input: Input) => {
      this.arrived = input;
      this.drive(() => this.session.handleInput());
    });
    this.awaitPoll(shortestPollMs);
  }

  private end(cause: string, code: number): never {
    this.log("info", `Ending after ${cause}`);
    process.exit(code);
  }

  private receive(): Uint8Array | undefined {
    const input = this.arrived ?? (receiveMessageOnPort(this.supervisor)?.message as Input | undefined);
    this.arrived = undefined;
    if (input !== "end") return input;
    this.hasReadAllInput = true;
    return undefined;
  }

  private send(framed: Uint8Array): void {
    const isWorthWaiting = (waited: number) => waited < patienceMs || Atomics.load(this.setup.hasInputClosed, 0) === 0;
    if (!writeAll(standardOutput, framed, isWorthWaiting)) this.end("the output closed", 1);
  }

  /** Gives the session a turn. Its postponed work then takes turns with whatever else arrives. */
  private drive(turn: () => void): void {
    turn();
    // Whatever was waiting for an answer of the editor's gets its turn.
    if (this.hasReadAllInput && this.session.exitCode() === undefined) this.session.poll();
    const exitCode = this.session.exitCode();
    if (exitCode !== undefined) this.end("`exit`", exitCode);
    if (this.hasReadAllInput) this.end("the input closed", this.session.abruptExitCode());
    if (!this.knowsEditor) this.followEditor();
    if (this.isWorkPosted || !this.session.hasPostponedWork()) return;
    this.isWorkPosted = true;
    setImmediate(() => {
      this.isWorkPosted = false;
      this.drive(() => this.session.workASlice());
    });
  }

  private followEditor(): void {
    const editor = this.session.editorProcess();
    this.knowsEditor = editor !== undefined;
    if (this.knowsEditor) this.supervisor.postMessage(editor);
  }

  /** Polls less often when it is costly, but always so that a change shows within three seconds. */
  private awaitPoll(delayMs: number): void {
    setTimeout(() => {
      const started = performance.now();
      this.drive(() => this.session.poll());
      this.awaitPoll(Math.min(Math.max((performance.now() - started) * 100, shortestPollMs), longestPollMs));
    }, delayMs);
  }
}

export async function serve(setup: WorkerSetup): Promise<void> {
  if (parentPort) new EventLoop(await instantiate(setup.module), setup, parentPort).run();
}
