import { openSync } from "node:fs";
import type { Connection, ServerOptions } from "../module";
import { standardError, writeAll } from "./terminal";

const levels = ["trace", "debug", "info", "warning", "error", "critical", "off"];

function openLog(file: string): number {
  try {
    return openSync(file, "a");
  } catch {
    throw new Error(`cannot write to the log file ${file}`);
  }
}

/** Writes lines of the same form as the native server's. */
export function logger({ logFile, logLevel }: ServerOptions): Connection["log"] {
  const descriptor = logFile === "" ? standardError : openLog(logFile);
  const least = levels.findIndex((level) => level.startsWith(logLevel));
  return (level, message) => {
    if (levels.indexOf(level) < least) return;
    writeAll(descriptor, Buffer.from(`[${new Date().toISOString()}] [opengdd-lsp] [${level}] ${message}\n`));
  };
}
