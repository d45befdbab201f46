import type { Processes } from "../module";
import { codeOf } from "./errors";
import { sleep } from "./terminal";

const endingSignals = ["SIGINT", "SIGTERM", "SIGHUP", process.platform === "win32" ? "SIGBREAK" : "SIGQUIT"];

// Node.js tells of a signal only between tasks, and a command is one task. So a signal that is held is never heard.
// That suits a command that ends by itself, but not one that runs until it is stopped.
const endsByItself = !process.argv.includes("--watch") && process.argv[2] !== "mcp";

const ignore = (): undefined => undefined;

export function isRunning(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

export const processes: Processes = {
  id: process.pid,
  isRunning,
  pause: sleep,
  holdSignals(isHeld) {
    for (const signal of endingSignals) {
      if (isHeld && endsByItself) process.on(signal, ignore);
      else process.off(signal, ignore);
    }
  },
};
