import type { Fingerprint, LedgerRecord } from "../aix/ledger.ts";
import { appendLines } from "./changes/append.ts";
import { digestOf } from "./digest.ts";
import { FileError } from "./errors.ts";

const OPENING = '{"ledgerVersion":';

export function fingerprint(name: string, bytes: Uint8Array): Fingerprint {
  return { name, sha256: digestOf(bytes), bytes: bytes.length };
}

export function appendRecord(path: string, record: LedgerRecord): void {
  const vet = (head: string): void => {
    if (!isLedger(head))
      throw new FileError("it is not a ledger, and was left as it is. Name a new file, or a ledger.");
  };
  appendLines(path, `${JSON.stringify(record)}\n`, { vet, flushes: true });
}

/** Empty, or opening with a record, whole or torn, whichever tool last formatted it. */
function isLedger(head: string): boolean {
  const [first = ""] = head.trimStart().split("\n");
  return OPENING.startsWith(first) || /^\{.*"ledgerVersion"\s*:/.test(first);
}
