import { closeSync, fstatSync, fsyncSync, openSync, readSync, writeSync } from "node:fs";
import { FileError } from "../errors.ts";

export interface AppendOptions {
  /** Gets the start of the file, and throws to refuse it. */
  readonly vet?: (head: string) => void;
  /** Of a file that is created. */
  readonly mode?: number;
  /** Waits until the disk has it. */
  readonly flushes?: boolean;
}

/** One write in append mode, so that the texts of parallel writers never mix. */
export function appendLines(path: string, text: string, { vet, mode, flushes }: AppendOptions = {}): void {
  const descriptor = openSync(path, "a+", mode);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new FileError("it is not a regular file. Name another.");
    vet?.(readAt(descriptor, 0, 4096));
    // A writer that died may have left half a line, which must not swallow this one.
    const isTorn = stats.size > 0 && readAt(descriptor, stats.size - 1, 1) !== "\n";
    const bytes = Buffer.from((isTorn ? "\n" : "") + text);
    if (writeSync(descriptor, bytes) < bytes.length)
      throw new FileError("only part of the record was written. Free some space and run again.");
    if (flushes) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function readAt(descriptor: number, position: number, length: number): string {
  const buffer = Buffer.alloc(length);
  return buffer.toString("utf8", 0, readSync(descriptor, buffer, 0, length, position));
}
