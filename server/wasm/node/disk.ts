import * as fs from "node:fs";
import type { Content, Files, FileType, Outcome, Stamp } from "../module";
import { reasonOf } from "./errors";
import { processes } from "./processes";
import { sleep } from "./terminal";

const isWindows = process.platform === "win32";
const noStamp: Stamp = [0, 0, 0, 0];

let lastPoll: number | undefined;

/** A bare `C:` would mean that drive's current folder. */
function nativePath(path: string): string {
  return isWindows && path.endsWith(":") ? `${path}/` : path;
}

function typeOf(entry: fs.Stats | fs.Dirent): FileType {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "folder";
  return entry.isSymbolicLink() ? "link" : "other";
}

/** On Windows a listing calls every reparse point a link, OneDrive's placeholders too. `lstat` tells them apart. */
function typeOfListed(folder: string, entry: fs.Dirent): FileType {
  const type = typeOf(entry);
  return type === "link" ? (disk.statusOf(`${folder}/${entry.name}`)?.type ?? type) : type;
}

function stampOf(stats: fs.Stats): Stamp {
  return [stats.ctimeMs, stats.mtimeMs, stats.size, stats.ino];
}

function attempt(action: () => void): Outcome {
  try {
    action();
    return {};
  } catch (error) {
    return { failure: reasonOf(error) };
  }
}

function orNothing<Result>(question: () => Result): Result | undefined {
  try {
    return question();
  } catch {
    return undefined;
  }
}

function readOpenFile(descriptor: number, mostBytes: number): Content {
  const stats = fs.fstatSync(descriptor);
  const stamp = stampOf(stats);
  if (!stats.isFile()) return { stamp, failure: "it is not an ordinary file" };
  if (stats.size > mostBytes) return { stamp };

  // A file that changes meanwhile gets a new stamp, and is read again.
  const bytes = Buffer.allocUnsafe(stats.size);
  let filled = 0;
  while (filled < bytes.length) {
    const count = fs.readSync(descriptor, bytes, filled, bytes.length - filled, filled);
    if (count === 0) break;
    filled += count;
  }
  return { stamp, bytes: bytes.subarray(0, filled) };
}

/** The machine's own files. */
export const disk: Files = {
  hasDrives: isWindows,
  isVirtual: false,
  processes,

  statusOf(path) {
    const stats = orNothing(() => fs.lstatSync(nativePath(path), { throwIfNoEntry: false }));
    return (
      stats && { type: typeOf(stats), stamp: stampOf(stats), identity: stats.ino, isReadOnly: !(stats.mode & 0o200) }
    );
  },

  resolve(path) {
    const resolved = orNothing(() => fs.realpathSync.native(nativePath(path)));
    return isWindows ? resolved?.replaceAll("\\", "/").replace(/\/$/, "") : resolved;
  },

  list(folder) {
    try {
      // Through the dot, so that a folder which can be listed but not entered fails here instead of looking empty.
      const entries = fs.readdirSync(`${folder}/.`, { withFileTypes: true });
      return { entries: entries.map((entry) => [entry.name, typeOfListed(folder, entry)]) };
    } catch (error) {
      return { entries: [], failure: reasonOf(error) };
    }
  },

  read(path, mostBytes) {
    try {
      const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOFOLLOW);
      try {
        return readOpenFile(descriptor, mostBytes);
      } finally {
        fs.closeSync(descriptor);
      }
    } catch (error) {
      return { stamp: noStamp, failure: reasonOf(error) };
    }
  },

  awaitPoll() {
    // Polls less often when it is costly.
    const cost = performance.now() - (lastPoll ?? performance.now());
    sleep(Math.min(Math.max(cost * 20, 100), 1000));
    lastPoll = performance.now();
  },

  makeFolder: (path) => attempt(() => fs.mkdirSync(path)),
  write: (path, bytes) => attempt(() => fs.writeFileSync(path, bytes, { flag: "wx" })),

  replace(path, fresh) {
    const old = orNothing(() => fs.lstatSync(path, { throwIfNoEntry: false }));
    if (old?.isFile()) attempt(() => fs.chmodSync(fresh, old.mode));
    return attempt(() => fs.renameSync(fresh, path));
  },

  remove(path) {
    const type = disk.statusOf(path)?.type;
    return type === undefined ? {} : attempt(() => (type === "folder" ? fs.rmdirSync(path) : fs.unlinkSync(path)));
  },
};
