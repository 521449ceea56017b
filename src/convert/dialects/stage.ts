import { Document, type Reading } from "../../document/document.ts";
import { type Edit, OffsetMap, sortEdits } from "../../document/edit.ts";
import type { Limits } from "../../document/limits.ts";
import { Lines } from "../../document/lines.ts";
import type { SourceText } from "../../document/source-text.ts";
import type { Span } from "../../document/span.ts";
import type { Published } from "../../engine/surroundings.ts";
import type { Target } from "../../targets/target.ts";
import type { Targets } from "../../targets/targets.ts";
import type { Lose, Loss } from "../loss.ts";

/** What a caller with a disk knows of the files around the document. */
export interface Neighbours {
  /** Lets links to another page's headings follow the destination's slugs. */
  readonly readLinked?: ((relativePath: string) => string | undefined) | undefined;
  /** The relative path of the file that a wiki link names. */
  readonly findNote?: ((name: string) => string | undefined) | undefined;
  /** Lets relative addresses be pinned to the repository, for PyPI and npm. */
  readonly published?: (() => Published) | undefined;
}

export interface TranslateOptions extends Neighbours {
  readonly from: Targets;
  readonly to: Targets;
  readonly limits: Limits;
  /** We wrote the text ourselves, from another format, so all its markup is meant. */
  readonly isImported?: boolean | undefined;
}

export interface StageContext {
  readonly document: Document;
  readonly from: Target;
  readonly to: Targets;
  readonly lose: Lose;
}

/** One pass of a conversion over a parsed text. */
export type Stage = (context: StageContext) => Edit[];

/** A text on its way through the stages of a conversion, which knows where each part of it came from. */
export class WorkingText {
  readonly losses: Loss[] = [];
  private readonly maps: OffsetMap[] = [];
  private readonly inputLines: Lines;
  private parsed: Document | undefined;

  constructor(public source: SourceText) {
    this.inputLines = new Lines(source.text);
  }

  read(reading: Reading): Document {
    if (this.parsed?.reading !== reading || this.parsed.text !== this.source.text)
      this.parsed = new Document(this.source.text, reading);
    return this.parsed;
  }

  /** Of two edits that overlap, the one that starts first is made. */
  edit(edits: readonly Edit[]): void {
    const kept: Edit[] = [];
    for (const edit of sortEdits(edits)) if (edit.start >= (kept.at(-1)?.end ?? 0)) kept.push(edit);
    if (kept.length > 0) this.apply(new OffsetMap(kept));
  }

  apply(map: OffsetMap): void {
    this.source = this.source.edited(map.edits);
    this.maps.push(map);
  }

  /** `at` is in the text as it is now, and the loss names the line of the input. */
  readonly lose = (at: Pick<Span, "start">, message: string): void => {
    this.losses.push({ line: this.inputLineAt(at.start), message });
  };

  readonly inputLineAt = (offset: number): number =>
    this.inputLines.numberAt(this.maps.reduceRight((later, map) => map.backward(later, "before"), offset));

  /** Where an offset of the input stands now. */
  fromInput(offset: number): number {
    return this.maps.reduce((earlier, map) => map.forward(earlier, "after"), offset);
  }
}
