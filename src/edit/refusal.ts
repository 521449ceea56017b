import type { Redact } from "../engine/secrets/patterns.ts";

/** A well-formed request that the document cannot meet. The message leaves out the file's name. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    message: string,
    /** Section addresses, of which the caller may have meant one. */
    readonly candidates: readonly string[] = [],
  ) {
    super(message);
  }

  /** Its message may quote the document. */
  redacted(redact: Redact): Refusal {
    return new Refusal(redact(this.message), this.candidates);
  }
}
