// What passes between the worker and whoever starts it, apart from LSP.

import type { FileType, Listing, Outcome } from "../module";

export interface Reading extends Outcome {
  /** Absent without a failure when the file is too large. */
  bytes?: Uint8Array;
}

/** An editor's virtual files. A path starts with a URI's scheme and authority, as in `vscode-vfs:github/game`. */
export interface DistantFiles {
  typeOf(path: string): Promise<FileType | undefined>;
  list(folder: string): Promise<Listing>;
  read(path: string, mostBytes: number): Promise<Reading>;
}

/** The path of a virtual file, as protocol/uri.hpp spells it. */
export function pathOf(uri: string): string {
  const [, scheme = "", authority = "", path = ""] = /^([^:]+):(?:\/\/([^/]*))?([^?#]*)/.exec(uri) ?? [];
  return `${scheme}:${decodeURIComponent(authority).toLowerCase()}${decodeURIComponent(path).replace(/\/$/, "")}`;
}

/** What a command leaves at a path. */
export type Written = Uint8Array | "folder" | "nothing";

export interface CommandResult {
  exitCode: number;
  output: string;
  errors: string;
  /** For the starter to carry out, in this order. */
  writes: [path: string, content: Written][];
}

export interface WorkerApi {
  runCommand(wasm: BufferSource, files: DistantFiles, args: string[]): Promise<CommandResult>;
  /**
   * Serves LSP over the port, one object to a message, and settles when the session is over. It hears of changed files
   * only by `workspace/didChangeWatchedFiles`.
   */
  serve(wasm: BufferSource, files: DistantFiles, port: MessagePort): Promise<void>;
}
