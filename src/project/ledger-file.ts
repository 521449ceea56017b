import { createHash } from "node:crypto";
import { closeSync, fstatSync, fsyncSync, openSync, readSync, writeSync } from "node:fs";
import type { Fingerprint, LedgerRecord } from "../aix/ledger.ts";
import { FileError } from "./errors.ts";

const OPENING = '{"ledgerVersion":';

export function fingerprint(name: string, bytes: Uint8Array): Fingerprint {
  return { name, sha256: createHash("sha256").update(bytes).digest("hex"), bytes: bytes.length };
}

/** One write in append mode, so that the records of parallel writers never mix. */
export function appendRecord(path: string, record: LedgerRecord): void {
  const descriptor = openSync(path, "a+");
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || !isLedger(readAt(descriptor, 0, 4096)))
      throw new FileError("it is not a ledger, and was left as it is. Name a new file, or a ledger.");
    // A writer that died may have left half a line, which must not swallow this one.
    const isTorn = stats.size > 0 && readAt(descriptor, stats.size - 1, 1) !== "\n";
    const line = Buffer.from(`${isTorn ? "\n" : ""}${JSON.stringify(record)}\n`);
    if (writeSync(descriptor, line) < line.length)
      throw new FileError("only part of the record was written. Free some space and run again.");
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function readAt(descriptor: number, position: number, length: number): string {
  const buffer = Buffer.alloc(length);
  return buffer.toString("utf8", 0, readSync(descriptor, buffer, 0, length, position));
}

/** Empty, or opening with a record, whole or torn, whichever tool last formatted it. */
function isLedger(head: string): boolean {
  const [first = ""] = head.trimStart().split("\n");
  return OPENING.startsWith(first) || /^\{.*"ledgerVersion"\s*:/.test(first);
}
