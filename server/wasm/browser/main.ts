// The browser's worker. It runs one command, or serves one session.

import { expose } from "comlink";
import { instantiate } from "../instantiate";
import { runCommand } from "./command";
import { EventLoop } from "./event-loop";
import { Mirror } from "./mirror";
import type { WorkerApi } from "./protocol";

const api: WorkerApi = {
  runCommand: async (wasm, files, args) => runCommand(await WebAssembly.compile(wasm), files, args),
  async serve(wasm, files, port) {
    await new EventLoop(await instantiate(await WebAssembly.compile(wasm)), new Mirror(files), port).run();
  },
};

expose(api);
