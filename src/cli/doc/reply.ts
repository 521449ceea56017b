import { Refusal } from "../../edit/refusal.ts";
import { describeFailure, isUsageError } from "../../workspace/errors.ts";
import { EXIT } from "../exit-codes.ts";
import { asJson } from "../terminal.ts";

export interface FailedEdit {
  readonly success: false;
  readonly message: string;
  readonly document: null;
  readonly candidates?: readonly string[];
}

/** Prints JSON to standard output, and keeps the exit code. */
export class Replies {
  constructor(private readonly isForHuman: boolean) {}

  print(value: unknown): void {
    process.stdout.write(asJson(value, this.isForHuman ? 2 : 0));
  }

  /** The worst code of a run stands. */
  exitWith(code: number): void {
    process.exitCode = Math.max(Number(process.exitCode ?? EXIT.fine), code);
  }

  /** Prints an error as a failed Edit, with any `more` fields. */
  fail(error: unknown, path?: string, more?: (message: string) => object): void {
    const isUsage = isUsageError(error);
    const cause = isUsage || error instanceof Refusal ? error.message : describeFailure(error);
    const message = isUsage || path === undefined ? cause : `${path}: ${cause}`;
    const candidates = error instanceof Refusal ? error.candidates : [];
    const reply: FailedEdit = { success: false, message, document: null, ...(candidates.length > 0 && { candidates }) };
    this.print({ ...reply, ...more?.(message) });
    this.exitWith(error instanceof Refusal ? EXIT.errorsRemain : EXIT.failure);
  }
}
