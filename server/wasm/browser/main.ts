// The browser's worker. It runs one command, or serves one session.

import { expose } from "comlink";
import { instantiate } from "../instantiate";
import { runCommand } from "./command";
import { EventLoop } from "./event-loop";
import { Mirror } from "./mirror";
import type { WorkerApi } from "./protocol";

let loop: EventLoop | undefined;

const api: WorkerApi = {
  runCommand: async (wasm, files, args) => runCommand(await WebAssembly.compile(wasm), files, args),
  async serve(wasm, files, port) {
    loop = new EventLoop(await instantiate(await WebAssembly.compile(wasm)), new Mirror(files), port);
    await loop.run();
  },
  // Before the session starts, nothing has been read that could change.
  fileChanged: (event) => loop?.fileChanged(event),
};

expose(api);
