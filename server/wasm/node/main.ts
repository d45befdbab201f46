#!/usr/bin/env node
// The `opengdd-lsp` of the npm package. A command runs on the main thread. The language server runs in a worker that
// starts from this same file, and the main thread then reads its input.

import { readFileSync } from "node:fs";
import * as path from "node:path";
import { isMainThread, workerData } from "node:worker_threads";
import { instantiate } from "../instantiate";
import { disk } from "./disk";
import { serve, type WorkerSetup } from "./event-loop";
import { type InputSetup, passInput } from "./input";
import { superviseServer } from "./supervisor";
import { printError, terminal } from "./terminal";

const exitUsage = 2;

async function runProgram(): Promise<void> {
  const module = new WebAssembly.Module(readFileSync(path.join(__dirname, "opengdd-lsp.wasm")));
  const outcome = (await instantiate(module)).runCommand(process.argv.slice(2), disk, terminal);
  if (typeof outcome === "number") process.exit(outcome);
  superviseServer(module, outcome);
}

process.on("uncaughtException", (error) => {
  printError(error.message);
  process.exit(exitUsage);
});
const setup = workerData as WorkerSetup | InputSetup;
if (isMainThread) void runProgram();
else if ("port" in setup) passInput(setup);
else void serve(setup);
