import type { Document } from "../document/document.ts";
import { LimitError } from "../document/limits.ts";
import { openPhrase, readDraft, type Step } from "./draft.ts";
import { closeCodeSpan, closeFence } from "./steps/code.ts";
import { closeEmphasis, holdTrailingMark } from "./steps/emphasis.ts";
import { holdBlockTag, holdInlineTag } from "./steps/html.ts";
import { holdLineMarkers, holdPossibleMarkers } from "./steps/line-markers.ts";
import { holdDestination, holdLabel, holdPossibleLink } from "./steps/link.ts";
import { closeDisplayMath, closeInlineMath, endsInFormula } from "./steps/math.ts";
import { closeRow, completeHeader } from "./steps/table.ts";

export interface HealOptions {
  /**
   * More text is certain to follow, so also hold back what a finished answer could end with:
   * a bare address, a link definition, a `[label]`, or a line that is only a number.
   */
  readonly unfinished?: boolean;
}

/** These bound the work on text that is nothing but markers. */
const MAX_ROUNDS = 16;
const MAX_MARKS = 64;

/** Markers mean nothing inside code, math, an address or a tag, so the first of those that is open wins. */
const mendVerbatim: Step = (draft) => {
  const phrase = openPhrase(draft);
  if (!phrase) return undefined;
  const candidates = phrase.marks.filter(({ text }) => !/^[*_~&[]/.test(text));
  for (const mark of candidates.slice(-MAX_MARKS)) {
    for (const step of [closeCodeSpan, closeInlineMath, holdDestination, holdInlineTag]) {
      const mended = step(draft, phrase, mark);
      if (mended !== undefined) return mended;
    }
  }
  return undefined;
};

/** First what hides the markers within it, such as a fence. Then inline markup, and last the table around that. */
const STEPS: readonly Step[] = [
  closeFence,
  closeDisplayMath,
  holdBlockTag,
  holdLineMarkers,
  mendVerbatim,
  holdTrailingMark,
  holdLabel,
  closeEmphasis,
  completeHeader,
  closeRow,
];

const STEPS_WHEN_UNFINISHED = STEPS.toSpliced(
  STEPS.indexOf(mendVerbatim) + 1,
  0,
  holdPossibleLink,
  holdPossibleMarkers,
);

/** Applies the first step that has work to do and parses again, until none has. Line ends are all `\n`. */
export function mend(text: string, { unfinished }: HealOptions): string {
  let current = text;
  try {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const draft = readDraft(current);
      // Only the text as it arrived ends where the next chunk will start.
      const next = nextRepair(draft, unfinished && round === 0 ? STEPS_WHEN_UNFINISHED : STEPS);
      if (next === undefined) break;
      current = next;
    }
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
  }
  return current;
}

function nextRepair(draft: Document, steps: readonly Step[]): string | undefined {
  for (const step of endsInFormula(draft) ? [closeDisplayMath] : steps) {
    const repaired = step(draft);
    if (repaired !== undefined) return repaired;
  }
  return undefined;
}
