// What the WebAssembly module offers, and what it needs of a host. The contracts are those of the C++ interfaces of
// the same names. Nothing that the module calls may throw, and bytes that it passes are valid only during the call.

export type FileType = "file" | "folder" | "link" | "other";
export type Stamp = readonly [number, number, number, number];

export interface Status {
  type: FileType;
  stamp: Stamp;
  identity: number;
  isReadOnly?: boolean;
}

export interface Outcome {
  /** Completes "it cannot be read: ..." or "it cannot be written: ...". */
  failure?: string;
}

export interface Listing extends Outcome {
  entries: [name: string, type: FileType][];
}

/** With neither bytes nor a failure, the file is too large. */
export interface Content extends Outcome {
  bytes?: Uint8Array;
  stamp: Stamp;
}

/** The commands that share a disk, as its lock needs them. */
export interface Processes {
  readonly id: number;
  isRunning(id: number): boolean;
  pause(milliseconds: number): void;
  holdSignals(isHeld: boolean): void;
}

/** server/workspace/file_system.hpp */
export interface Files {
  readonly hasDrives: boolean;
  readonly isVirtual: boolean;
  readonly processes?: Processes;
  statusOf(path: string): Status | undefined;
  resolve(path: string): string | undefined;
  list(folder: string): Listing;
  read(path: string, mostBytes: number): Content;
  /** Blocks until it is time to look for changes again. A host that cannot block leaves it out. */
  awaitPoll?(): void;
  makeFolder(path: string): Outcome;
  write(path: string, bytes: Uint8Array): Outcome;
  /** Renames the file or folder `fresh` to `path`. */
  replace(path: string, fresh: string): Outcome;
  remove(path: string): Outcome;
}

/** server/workspace/terminal.hpp */
export interface Terminal {
  readonly showsColor: boolean;
  readonly ownCommand: string[];
  /** Undefined at the end of the input. A host without input leaves it out. */
  read?(mayWait: boolean): Uint8Array | undefined;
  write(bytes: Uint8Array): boolean;
  writeError(bytes: Uint8Array): void;
  variable(name: string): string | undefined;
  unsetVariable(name: string): void;
  runProgram(words: string[]): { exitCode: number; output: Uint8Array } | { failure: string };
}

/** server/cli/command_line.hpp */
export interface ServerOptions {
  logFile: string;
  logLevel: string;
  editorProcess?: number;
}

export type LogLevel = "debug" | "info" | "warning" | "error";

/** server/lsp/connection.hpp */
export interface Connection {
  /** The next stretch of input, if any has arrived. */
  receive(): Uint8Array | undefined;
  send(framed: Uint8Array): void;
  log(level: LogLevel, message: string): void;
}

/** server/lsp/session.hpp */
export interface Session {
  handleInput(): void;
  diskChanged(paths: string[]): void;
  poll(): void;
  hasPostponedWork(): boolean;
  workASlice(): void;
  exitCode(): number | undefined;
  abruptExitCode(): number;
  editorProcess(): number | undefined;
}

export interface Instance {
  /** Gives the exit code, or how to serve an editor. An instance runs at most one command. */
  runCommand(args: string[], files: Files, terminal: Terminal): number | ServerOptions;
  Session: new (connection: Connection, files: Files) => Session;
}
