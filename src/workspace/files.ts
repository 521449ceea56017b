import { closeSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { DEFAULT_LIMITS, enforceSize, type Limits } from "../document/limits.ts";
import { decode, type Naming, type SavedFile } from "./encoding.ts";
import { FileError } from "./errors.ts";

export function readSaved(path: string, limits?: Limits, encoding?: Naming): SavedFile {
  return decode(readBytes(path, limits), encoding);
}

const CHUNK_BYTES = 1 << 16;

/** Stops at the limit, also in a pipe, which has no size to ask for. */
export function readBytes(path: string, limits?: Limits): Buffer {
  const stats = requireReadable(path);
  if (limits) enforceSize(stats.size, limits);
  const descriptor = openSync(path, "r");
  try {
    // One byte more shows that a file has not grown.
    const chunk = Buffer.allocUnsafeSlow(stats.isFile() && stats.size > 0 ? stats.size + 1 : CHUNK_BYTES);
    const chunks: Buffer[] = [];
    for (let size = 0; ; ) {
      const length = readSync(descriptor, chunk);
      if (length === 0) return Buffer.concat(chunks);
      if (size === 0 && stats.isFile() && length === stats.size) return chunk.subarray(0, length);
      size += length;
      enforceSize(size, limits ?? DEFAULT_LIMITS);
      chunks.push(Buffer.from(chunk.subarray(0, length)));
    }
  } finally {
    closeSync(descriptor);
  }
}

/** `/dev/stdin`, or the `/dev/fd/63` of `<(command)`. Opening any other pipe or device could wait for ever. */
const SHELL_PIPES = /^\/(?:dev\/(?:stdin|null|fd\/\d+)|proc\/self\/fd\/\d+)$/;

export function requireReadable(path: string): Stats {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new FileError("it is a folder, not a file. Check the path.");
  if (!stats.isFile() && !SHELL_PIPES.test(path))
    throw new FileError("it is not a regular file. Name one, or pipe the text in with - as the path.");
  return stats;
}

export function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, "");
}
