import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { type Decoded, decode } from "../document/encoding.ts";
import { enforceSize, type Limits } from "../document/limits.ts";
import { FileError, isSystemError } from "./errors.ts";

export interface SavedFile extends Decoded {
  readonly bytes: Uint8Array;
}

export function readSaved(path: string, limits?: Limits): SavedFile {
  return fromBytes(limits ? readBytes(path, limits) : readFileSync(path));
}

const CHUNK_BYTES = 1 << 16;

/** Stops at the limit, also in a pipe, which has no size to ask for. */
export function readBytes(path: string, limits: Limits): Buffer {
  const stats = statSync(path);
  enforceSize(stats.size, limits);
  if (stats.isFile()) return readFileSync(path);
  const descriptor = openSync(path, "r");
  try {
    const chunk = Buffer.alloc(CHUNK_BYTES);
    const chunks: Buffer[] = [];
    for (let size = 0; ; ) {
      const length = readSync(descriptor, chunk);
      if (length === 0) return Buffer.concat(chunks);
      size += length;
      enforceSize(size, limits);
      chunks.push(Buffer.from(chunk.subarray(0, length)));
    }
  } finally {
    closeSync(descriptor);
  }
}

export function fromBytes(bytes: Uint8Array): SavedFile {
  return { bytes, ...decode(bytes) };
}

/**
 * Replaces a file in one step, so that it is whole, old or new, whenever the process dies.
 * Its mode, its owner and any symbolic link to it survive. Refuses if it no longer holds `expected`.
 */
export function replaceFile(path: string, bytes: Uint8Array, expected: Uint8Array): void {
  const real = realpathSync(path);
  writeThroughTemporary(real, bytes, requireWritable(real), () => {
    if (!readFileSync(real).equals(expected))
      throw new FileError("it changed while it was being fixed, and was left as it is. Run again.");
  });
}

export function requireWritable(path: string): Stats {
  const stats = statSync(path);
  if (!stats.isFile()) throw new FileError("it is not a regular file. Pipe it in, with - as the path.");
  // Renaming needs only the folder's permission, and root has every permission.
  if ((stats.mode & 0o222) === 0) throw new FileError("it is read-only. Make it writable, or exclude it.");
  accessSync(path, constants.W_OK);
  return stats;
}

/** Creates a file, or replaces one of proofmark's own, in one step. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  writeThroughTemporary(stats ? realpathSync(path) : path, bytes, stats);
}

function writeThroughTemporary(
  path: string,
  bytes: Uint8Array,
  original: Stats | undefined,
  verify?: () => void,
): void {
  const temporary = join(dirname(path), `.proofmark-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const descriptor = openSync(temporary, "wx", original ? 0o600 : 0o666);
  try {
    try {
      writeFileSync(descriptor, bytes);
      if (original) copyOwnership(descriptor, original);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    verify?.();
    renameSync(temporary, path);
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
