import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { FileError } from "../errors.ts";
import { deferSignals } from "../signals.ts";
import { copyAccess } from "./file-access.ts";
import { withFolderLock } from "./folder-lock.ts";

/** Replaces a file's text. Its links and all that says who may use it survive. Refuses if it no longer holds `expected`. */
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

/**
 * A new file is renamed over the old one, which is then whole whenever the process dies. Where that would break a hard
 * link or change who has access, the old one is overwritten instead, and the new one is a private spare until then.
 */
function writeThroughTemporary(
  path: string,
  content: string | Uint8Array,
  original: Stats | undefined,
  verify?: () => void,
): void {
  deferSignals();
  const temporary = join(dirname(path), `.proofmark-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const descriptor = openSync(temporary, "wx", original ? 0o600 : 0o666);
  let isOnlyWholeCopy = false;
  try {
    let canTakeItsPlace = true;
    try {
      writeFileSync(descriptor, content);
      if (original)
        canTakeItsPlace = original.nlink === 1 && copyAccess(path, original, { path: temporary, descriptor });
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    // Otherwise another writer's edit could land between the check and the write, and be lost.
    withFolderLock(dirname(path), () => {
      verify?.();
      if (canTakeItsPlace) return renameSync(temporary, path);
      isOnlyWholeCopy = !overwrite(path, Buffer.from(content));
      if (isOnlyWholeCopy)
        throw new FileError(
          `the disk failed while it was being written. Its whole new text is in ${basename(temporary)}, beside it. Copy that over it.`,
        );
      rmSync(temporary);
    });
  } catch (error) {
    if (!isOnlyWholeCopy) rmSync(temporary, { force: true });
    throw error;
  }
}

/** If the write fails, the old text is put back and the error thrown. False if even that fails. */
function overwrite(path: string, bytes: Buffer): boolean {
  const descriptor = openSync(path, "r+");
  try {
    const old = readFileSync(descriptor);
    try {
      // What needs new room goes first, so that a full disk stops the write before any old byte has changed.
      writeAt(descriptor, bytes.subarray(old.length), old.length);
      setContent(descriptor, bytes);
      return true;
    } catch (error) {
      if (!restore(descriptor, path, old)) return false;
      throw error;
    }
  } finally {
    closeSync(descriptor);
  }
}

function restore(descriptor: number, path: string, old: Buffer): boolean {
  try {
    ftruncateSync(descriptor, old.length);
    if (!readFileSync(path).equals(old)) setContent(descriptor, old);
    return true;
  } catch {
    return false;
  }
}

function setContent(descriptor: number, bytes: Buffer): void {
  writeAt(descriptor, bytes, 0);
  ftruncateSync(descriptor, bytes.length);
  fsyncSync(descriptor);
}

function writeAt(descriptor: number, bytes: Buffer, position: number): void {
  for (let done = 0; done < bytes.length; )
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
}
