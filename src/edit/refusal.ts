import type { Redact } from "../engine/secrets/redact.ts";
import { type Phrase, PhrasedError, worded } from "./terms.ts";

/** A well-formed request that the document cannot meet. The message leaves out the file's name. */
export class Refusal extends PhrasedError {
  override readonly name = "Refusal";

  constructor(
    phrase: Phrase,
    /** Section addresses, of which the caller may have meant one. */
    readonly candidates: readonly string[] = [],
  ) {
    super(phrase);
  }

  /** With secrets masked, since its message may quote the document. */
  redacted(redact: Redact): Refusal {
    return new Refusal((terms) => redact(worded(this.phrase, terms)), this.candidates);
  }
}
