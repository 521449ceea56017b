import type { Edit, OffsetMap } from "../../document/edit.ts";
import { mergeSpans, type Span, spanAt } from "../../document/span.ts";
import type { Exception, Fix } from "../fix.ts";
import type { CharacterMap } from "./character-map.ts";

/** One character, by its offsets in the old text and in the new. */
export interface Pair {
  readonly was: number;
  readonly is: number;
}

/** The two versions of a text, and what the fixes between them have named. */
export class Comparison {
  private readonly named = new Map<Exception["becomes"], readonly Span[]>();
  private readonly results: ReadonlyMap<Edit, Span>;

  constructor(
    readonly before: CharacterMap,
    readonly after: CharacterMap,
    readonly map: OffsetMap,
    readonly fixes: readonly Fix[],
  ) {
    this.results = new Map(map.edits.map((edit, index) => [edit, map.results[index] as Span]));
  }

  /** Where an edit's text stands in the new version. */
  resultOf(edit: Edit): Span {
    return this.results.get(edit) as Span;
  }

  /** Whether a fix says so of the character at `offset` in the old text. */
  becomes(offset: number, outcome: Exception["becomes"]): boolean {
    let spans = this.named.get(outcome);
    if (!spans) {
      spans = mergeSpans(
        this.fixes.flatMap(({ exceptions }) => exceptions.filter(({ becomes }) => becomes === outcome)),
      );
      this.named.set(outcome, spans);
    }
    return spanAt(spans, offset) !== undefined;
  }
}
