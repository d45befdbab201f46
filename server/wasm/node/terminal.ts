import { spawnSync } from "node:child_process";
import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import type { Terminal } from "../module";
import { codeOf, reasonOf } from "./errors";
import { readInput } from "./input";

export const standardOutput = 1;
export const standardError = 2;

const neverChanged = new Int32Array(new SharedArrayBuffer(4));

export function sleep(milliseconds: number): void {
  Atomics.wait(neverChanged, 0, 0, milliseconds);
}

/**
 * Blocks while the other end does not read, for as long as `isWorthWaiting` says so of the milliseconds since the last
 * progress. False when not all was written.
 */
export function writeAll(
  descriptor: number,
  bytes: Uint8Array,
  isWorthWaiting: (waited: number) => boolean = () => true,
): boolean {
  for (let written = 0, waited = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
      waited = 0;
    } catch (error) {
      if (codeOf(error) !== "EAGAIN" || !isWorthWaiting(waited)) return false;
      const pause = Math.min(0.1 + waited, 50);
      sleep(pause);
      waited += pause;
    }
  }
  return true;
}

export function printError(message: string): void {
  writeAll(standardError, Buffer.from(`opengdd-lsp: ${message}\n`));
}

function write(descriptor: typeof standardOutput | typeof standardError, bytes: Uint8Array): boolean {
  if (!isatty(descriptor)) return writeAll(descriptor, bytes);
  // Only these streams make a Windows console show UTF-8.
  (descriptor === standardOutput ? process.stdout : process.stderr).write(Buffer.from(bytes));
  return true;
}

export const terminal: Terminal = {
  showsColor: isatty(standardOutput),
  ownCommand: process.argv.slice(0, 2),
  read: readInput,
  write: (bytes) => write(standardOutput, bytes),
  writeError: (bytes) => write(standardError, bytes),
  variable: (name) => process.env[name],
  unsetVariable: (name) => Reflect.deleteProperty(process.env, name),

  runProgram([program = "", ...args]) {
    // Windows would otherwise look in the current folder first, which may be a package from anywhere.
    process.env.NoDefaultCurrentDirectoryInExePath = "1";
    const run = spawnSync(program, args, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity });
    return run.error ? { failure: reasonOf(run.error) } : { exitCode: run.status ?? -1, output: run.stdout };
  },
};
