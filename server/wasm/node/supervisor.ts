// The language server's main thread. It passes the input on, so that a long request can hear of its cancellation, and
// it ends the process even while the server is busy.

import { Worker } from "node:worker_threads";
import type { ServerOptions } from "../module";
import type { Input, WorkerSetup } from "./event-loop";
import { isRunning } from "./processes";

/** An editor in a container or on another system has an id that means nothing here, and is not followed. */
function endWith(editor: number | undefined): void {
  if (editor === undefined || editor <= 0 || !isRunning(editor)) return;
  setInterval(() => isRunning(editor) || process.exit(1), 1000);
}

export function superviseServer(module: WebAssembly.Module, options: ServerOptions): void {
  const workerData: WorkerSetup = { module, options, hasInputClosed: new Int32Array(new SharedArrayBuffer(4)) };
  const worker = new Worker(__filename, { workerData });
  const pass = (input: Input) => worker.postMessage(input);
  const passEnd = () => {
    Atomics.store(workerData.hasInputClosed, 0, 1);
    pass("end");
  };

  process.stdin.on("data", pass).on("end", passEnd).on("error", passEnd);
  worker.on("message", endWith).on("exit", (code) => process.exit(code));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  endWith(options.editorProcess);
}
