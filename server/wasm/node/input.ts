// The input of a command, which never returns to the event loop. A worker reads it, so that the command can wait for
// it, and can also look for a cancellation without waiting.

import { createReadStream } from "node:fs";
import { Socket } from "node:net";
import { isatty, ReadStream } from "node:tty";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";

export interface InputSetup {
  port: MessagePort;
  /** Counts the messages that have been posted. */
  posted: Int32Array;
}

const standardInput = 0;

/** A read that blocks would keep the process from ending, so only a file is read that way. */
function openInput(): NodeJS.ReadableStream {
  if (isatty(standardInput)) return new ReadStream(standardInput);
  try {
    return new Socket({ fd: standardInput, readable: true, writable: false });
  } catch {
    return createReadStream("", { fd: standardInput, autoClose: false });
  }
}

/** The worker's side. */
export function passInput({ port, posted }: InputSetup): void {
  const post = (input: Uint8Array | "end") => {
    port.postMessage(input);
    Atomics.add(posted, 0, 1);
    Atomics.notify(posted, 0);
  };
  const end = () => post("end");
  openInput().on("data", post).on("end", end).on("error", end);
}

let reader: InputSetup | undefined;
let taken = 0;

function startReader(): InputSetup {
  const { port1, port2 } = new MessageChannel();
  const posted = new Int32Array(new SharedArrayBuffer(4));
  new Worker(__filename, { workerData: { port: port2, posted } satisfies InputSetup, transferList: [port2] });
  return { port: port1, posted };
}

export function readInput(mayWait: boolean): Uint8Array | undefined {
  reader ??= startReader();
  if (mayWait) Atomics.wait(reader.posted, 0, taken);
  if (Atomics.load(reader.posted, 0) === taken) return new Uint8Array();
  taken++;
  const input = receiveMessageOnPort(reader.port)?.message as Uint8Array | "end";
  return input === "end" ? undefined : input;
}
