import { instantiate } from "../instantiate";
import type { Content, Files, Listing, Outcome, Status, Terminal } from "../module";
import { Mirror, parentOf } from "./mirror";
import type { CommandResult, DistantFiles, Written } from "./protocol";

/** Keeps a command's writes aside, and shows them to it as if they were made. */
class DraftFiles implements Files {
  readonly hasDrives = false;
  readonly isVirtual = true;
  readonly writes = new Map<string, Written>();

  constructor(private readonly mirror: Mirror) {}

  statusOf(path: string): Status | undefined {
    const written = this.writes.get(path);
    if (written === undefined) return this.writes.has(parentOf(path)) ? undefined : this.mirror.statusOf(path);
    if (written === "nothing") return undefined;
    return { type: written === "folder" ? "folder" : "file", stamp: [-1, 0, 0, 0], identity: 0 };
  }

  resolve(path: string): string | undefined {
    return this.writes.has(path) || this.writes.has(parentOf(path))
      ? this.statusOf(path) && path
      : this.mirror.resolve(path);
  }

  list(folder: string): Listing {
    const listing = this.writes.has(folder) ? { entries: [] } : this.mirror.list(folder);
    const entries = listing.entries.filter(([name]) => !this.writes.has(`${folder}/${name}`));
    for (const path of this.writes.keys()) {
      const status = parentOf(path) === folder && this.statusOf(path);
      if (status) entries.push([path.slice(folder.length + 1), status.type]);
    }
    return { ...listing, entries };
  }

  read(path: string, mostBytes: number): Content {
    const bytes = this.writes.get(path);
    return bytes instanceof Uint8Array ? { bytes, stamp: [-1, 0, 0, 0] } : this.mirror.read(path, mostBytes);
  }

  makeFolder(path: string): Outcome {
    this.writes.set(path, "folder");
    return {};
  }

  write(path: string, bytes: Uint8Array): Outcome {
    this.writes.set(path, bytes.slice());
    return {};
  }

  replace(path: string, fresh: string): Outcome {
    if (this.statusOf(fresh)?.type === "folder") {
      this.makeFolder(path);
      for (const [name] of this.list(fresh).entries) {
        const outcome = this.replace(`${path}/${name}`, `${fresh}/${name}`);
        if (outcome.failure !== undefined) return outcome;
      }
    } else {
      const { bytes, failure } = this.read(fresh, Number.MAX_SAFE_INTEGER);
      if (!bytes) return { failure: failure ?? "it is too large" };
      this.write(path, bytes);
    }
    return this.remove(fresh);
  }

  remove(path: string): Outcome {
    if (this.statusOf(path)?.type === "folder" && this.list(path).entries.length > 0) {
      return { failure: "it is not empty" };
    }
    this.writes.delete(path);
    if (this.statusOf(path)) this.writes.set(path, "nothing");
    return {};
  }
}

class Transcript implements Terminal {
  readonly showsColor = false;
  readonly ownCommand = [];
  output = "";
  errors = "";

  write(bytes: Uint8Array): boolean {
    this.output += new TextDecoder().decode(bytes);
    return true;
  }

  writeError(bytes: Uint8Array): void {
    this.errors += new TextDecoder().decode(bytes);
  }

  variable(): undefined {
    return undefined;
  }

  unsetVariable(): void {
    // A browser has none.
  }

  runProgram(): { failure: string } {
    return { failure: "no program can run in a browser" };
  }
}

/** Runs the command again and again, until the mirror holds all that it asks for. Only that last run counts. */
export async function runCommand(
  module: WebAssembly.Module,
  distant: DistantFiles,
  args: string[],
): Promise<CommandResult> {
  const mirror = new Mirror(distant);
  for (;;) {
    const files = new DraftFiles(mirror);
    const terminal = new Transcript();
    const exitCode = (await instantiate(module)).runCommand(args, files, terminal);
    if (typeof exitCode !== "number") throw new Error("No command was named.");
    if (!mirror.hasMissed) {
      return { exitCode, output: terminal.output, errors: terminal.errors, writes: [...files.writes] };
    }
    await mirror.fetchMissed();
  }
}
