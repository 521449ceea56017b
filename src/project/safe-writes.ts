import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { FileError, isSystemError } from "./errors.ts";
import { withFolderLock } from "./folder-lock.ts";
import { deferSignals } from "./signals.ts";

/**
 * Replaces a file in one step, so that it is whole, old or new, whenever the process dies.
 * Its mode, its owner and any symbolic link to it survive. Refuses if it no longer holds `expected`.
 */
export function replaceFile(path: string, bytes: Uint8Array, expected: Uint8Array): void {
  const real = realpathSync(path);
  writeThroughTemporary(real, bytes, requireWritable(real), () => {
    const present = readFileSync(real);
    // A second run may have made the very same change.
    if (!present.equals(expected) && !present.equals(bytes))
      throw new FileError("it changed since it was read, and was left as it is. Run again.");
  });
}

/** Creates a file in one step. Refuses if one has appeared there meanwhile. */
export function createFile(path: string, content: string | Uint8Array): void {
  const bytes = Buffer.from(content);
  writeThroughTemporary(path, bytes, undefined, () => {
    if (existsSync(path) && !(statSync(path).isFile() && readFileSync(path).equals(bytes)))
      throw new FileError("something else created it meanwhile, and it was left as it is. Run again.");
  });
}

/** Creates a file, or replaces one of proofmark's own, in one step. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  writeThroughTemporary(stats ? realpathSync(path) : path, content, stats);
}

export function requireWritable(path: string): Stats {
  const stats = statSync(path);
  if (!stats.isFile()) throw new FileError("it is not a regular file. Pipe it in, with - as the path.");
  // Renaming needs only the folder's permission, and root has every permission.
  if ((stats.mode & 0o222) === 0) throw new FileError("it is read-only. Make it writable, or exclude it.");
  accessSync(path, constants.W_OK);
  return stats;
}

function writeThroughTemporary(
  path: string,
  content: string | Uint8Array,
  original: Stats | undefined,
  verify?: () => void,
): void {
  deferSignals();
  const temporary = join(dirname(path), `.proofmark-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const descriptor = openSync(temporary, "wx", original ? 0o600 : 0o666);
  try {
    try {
      writeFileSync(descriptor, content);
      if (original) copyOwnership(descriptor, original);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    // Otherwise another writer's edit could land between the check and the rename, and be lost.
    withFolderLock(dirname(path), () => {
      verify?.();
      renameSync(temporary, path);
    });
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

function copyOwnership(descriptor: number, { uid, gid, mode }: Stats): void {
  try {
    fchownSync(descriptor, uid, gid);
  } catch (error) {
    // Only root may give a file away. Any editor that saves by renaming has the same limit.
    if (!isSystemError(error)) throw error;
  }
  fchmodSync(descriptor, mode & 0o7777);
}
