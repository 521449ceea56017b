import { redactSecrets } from "../engine/secrets/redact.ts";
import type { Claim } from "./envelope.ts";
import type { Validation } from "./validate.ts";

/** What the tester says of how the text was captured. */
export interface Provenance {
  readonly generator?: string | undefined;
  readonly raw?: boolean | undefined;
  /** The tools that it passed through, in order. */
  readonly via?: readonly string[] | undefined;
}

export interface Fingerprint {
  readonly name: string;
  /** Of the bytes as they were read, before any decoding. */
  readonly sha256: string;
  readonly bytes: number;
}

export interface TestRun {
  readonly date: Date;
  readonly validatorVersion: string;
  readonly input: Fingerprint & { readonly field: string | null };
  readonly copy: Fingerprint | null;
  readonly validation: Validation;
  readonly claim: Claim | null;
}

export interface Evidence {
  /** Of section 9.3. */
  readonly meetsThreshold: boolean;
  /** Why not. */
  readonly reasons: readonly string[];
}

/** One line of a ledger. Later releases may add fields to this version, and never change one. */
export interface LedgerRecord extends Pick<TestRun, "input" | "copy"> {
  readonly ledgerVersion: 1;
  readonly date: string;
  readonly validator: { readonly name: string; readonly version: string };
  readonly generator: string | null;
  readonly capture: "raw" | "intermediate" | "unstated";
  readonly via: readonly string[];
  readonly evidence: Evidence;
  readonly declaration: Claim | null;
  readonly result: Validation;
}

export function ledgerRecord(run: TestRun, { generator, raw, via = [] }: Provenance): LedgerRecord {
  const tools = via.map(redactSecrets);
  const capture = tools.length > 0 ? "intermediate" : raw ? "raw" : "unstated";
  // The section's other two conditions, a date and a recorded result, hold for any record.
  const reasons = [
    capture === "intermediate" &&
      `The text passed through ${tools.join(", then ")}, so it is no evidence on the generator`,
    capture === "unstated" && "It is not stated that the text was captured raw",
    !generator && "The generator is not named",
  ].filter((reason) => reason !== false);
  return {
    ledgerVersion: 1,
    date: run.date.toISOString(),
    validator: { name: "proofmark", version: run.validatorVersion },
    generator: generator ? redactSecrets(generator) : null,
    capture,
    via: tools,
    input: run.input,
    copy: run.copy,
    evidence: { meetsThreshold: reasons.length === 0, reasons },
    declaration: run.claim,
    result: run.validation,
  };
}
