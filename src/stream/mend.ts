import type { Document } from "../document/document.ts";
import { LimitError } from "../document/limits.ts";
import { readDraft, type Step } from "./draft.ts";
import { openPhrase } from "./phrase.ts";
import { closeCodeSpan } from "./steps/code-span.ts";
import { closeDisplayMath, endsInFormula } from "./steps/display-math.ts";
import { closeEmphasis, holdTrailingMark } from "./steps/emphasis.ts";
import { closeFence } from "./steps/fence.ts";
import { holdBlockTag, holdInlineTag } from "./steps/html.ts";
import { closeInlineMath } from "./steps/inline-math.ts";
import { holdLineMarkers, holdPossibleMarkers } from "./steps/line-markers.ts";
import { holdDestination, holdLabel, holdPossibleLink } from "./steps/link.ts";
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
  for (const mark of phrase.marks.filter(({ text }) => !/[*_~&[]/.test(text.charAt(0))).slice(-MAX_MARKS)) {
    for (const mend of [closeCodeSpan, closeInlineMath, holdDestination, holdInlineTag]) {
      const mended = mend(draft, phrase, mark);
      if (mended !== undefined) return mended;
    }
  }
  return undefined;
};

/** From the outermost construct that hides markers, to the innermost that is open, and out again. */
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
