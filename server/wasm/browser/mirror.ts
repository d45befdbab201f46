import type { Content, Files, FileType, Listing, Outcome, Stamp, Status } from "../module";
import type { DistantFiles, Reading } from "./protocol";

export interface FileEvent {
  path: string;
  /** It came or went, so all that is below it may differ too. */
  isReplaced: boolean;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

/** One kind of question about a path, and the answers that have come. */
class Answers<Answer> {
  readonly missed = new Map<string, () => Promise<Answer>>();
  private readonly known = new Map<string, { answer: Answer; ask: () => Promise<Answer> }>();

  peek(path: string): Answer | undefined {
    return this.known.get(path)?.answer;
  }

  get(path: string, ask: () => Promise<Answer>): Answer | undefined {
    if (!this.known.has(path)) this.missed.set(path, ask);
    return this.peek(path);
  }

  doubt(isAffected: (path: string) => boolean): void {
    for (const [path, { ask }] of this.known) if (isAffected(path)) this.missed.set(path, ask);
  }

  async fetch(): Promise<string[]> {
    const questions = [...this.missed];
    this.missed.clear();
    await Promise.all(questions.map(async ([path, ask]) => this.known.set(path, { answer: await ask(), ask })));
    return questions.map(([path]) => path);
  }
}

const readOnly: Outcome = { failure: "the language server does not write" };

/**
 * The module cannot wait, and an editor's files come only by waiting. So this answers from what it has, calls all else
 * missing or empty, and notes it. Work that met such a gap must be done again after `fetchMissed`.
 */
export class Mirror implements Files {
  readonly hasDrives = false;
  readonly isVirtual = true;

  private readonly types = new Answers<FileType | undefined>();
  private readonly listings = new Answers<Listing & { types: Map<string, FileType> }>();
  private readonly readings = new Answers<Reading & { mostBytes: number }>();
  private readonly kinds = [this.types, this.listings, this.readings];
  private readonly versions = new Map<string, number>();

  constructor(private readonly distant: DistantFiles) {}

  get hasMissed(): boolean {
    return this.kinds.some((kind) => kind.missed.size > 0);
  }

  /** Gives the paths that may now look different. */
  async fetchMissed(): Promise<string[]> {
    const paths = (await Promise.all(this.kinds.map((kind) => kind.fetch()))).flat();
    for (const path of paths) this.versions.set(path, (this.versions.get(path) ?? 0) + 1);
    return paths;
  }

  /** Counts what the events may have changed as missed. Until it is fetched, the old answers stand. */
  doubt(events: FileEvent[]): void {
    const changed = new Set(events.map((event) => event.path));
    const replaced = new Set(events.filter((event) => event.isReplaced).map((event) => event.path));
    const isBelowReplaced = (path: string): boolean =>
      path !== "" && (replaced.has(path) || isBelowReplaced(parentOf(path)));
    for (const kind of this.kinds) kind.doubt((path) => changed.has(path) || isBelowReplaced(path));

    // The folders above a new file may be new too, and not every editor says so.
    const above = new Set<string>();
    for (const path of replaced) {
      for (let folder = parentOf(path); folder !== ""; folder = parentOf(folder)) {
        above.add(folder);
        if (this.listings.peek(folder)?.entries.length) break;
      }
    }
    this.listings.doubt((path) => above.has(path));
    this.types.doubt((path) => above.has(path));
  }

  /** Reads these files again, and doubts those that have changed without an event. */
  async verify(paths: string[]): Promise<void> {
    const eventsOf = async (path: string): Promise<FileEvent[]> => {
      const known = this.readings.peek(path);
      const isSame = !known || areSame(known.bytes, (await this.distant.read(path, known.mostBytes)).bytes);
      return isSame ? [] : [{ path, isReplaced: true }];
    };
    const events = (await Promise.all(paths.map(eventsOf))).flat();
    if (events.length > 0) this.doubt(events);
  }

  statusOf(path: string): Status | undefined {
    const folder = this.listings.peek(parentOf(path));
    const type =
      folder && folder.failure === undefined
        ? folder.types.get(path.slice(path.lastIndexOf("/") + 1))
        : this.types.get(path, () => this.distant.typeOf(path));
    return type && { type, stamp: this.stampOf(path), identity: 0 };
  }

  resolve(path: string): string | undefined {
    const plain = withoutDotSegments(path);
    return this.statusOf(plain) && plain;
  }

  list(folder: string): Listing {
    const ask = async () => {
      const listing = await this.distant.list(folder);
      return { ...listing, types: new Map(listing.entries) };
    };
    return this.listings.get(folder, ask) ?? { entries: [] };
  }

  read(path: string, mostBytes: number): Content {
    const stamp = this.stampOf(path);
    if (!this.statusOf(path)) return { stamp, failure: "no such file or directory" };
    const ask = async () => ({ ...(await this.distant.read(path, mostBytes)), mostBytes });
    const reading = this.readings.get(path, ask);
    if (!reading) return { stamp, bytes: new Uint8Array() };
    const wasTooLarge = !reading.bytes && reading.failure === undefined;
    if (wasTooLarge && mostBytes > reading.mostBytes) this.readings.missed.set(path, ask);
    return reading.bytes && reading.bytes.length > mostBytes ? { stamp } : { ...reading, stamp };
  }

  makeFolder = () => readOnly;
  write = () => readOnly;
  replace = () => readOnly;
  remove = () => readOnly;

  private stampOf(path: string): Stamp {
    return [this.versions.get(path) ?? 0, 0, 0, 0];
  }
}

function areSame(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a?.length === b?.length && (a ?? []).every((byte, index) => byte === b?.[index]);
}

function withoutDotSegments(path: string): string {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "..") names.splice(Math.max(names.length - 1, 1));
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/");
}
