import type { Reading } from "../document/document.ts";
import { Document } from "../document/document.ts";
import { SourceText } from "../document/source-text.ts";
import { startsWithFence } from "../document/syntax.ts";
import { type Certainty, placeholderIn } from "./placeholders.ts";

/** A line such as "rest of file unchanged", which an edit saved in place of the text that it stands for. */
export interface Elision {
  readonly line: number;
  readonly text: string;
  /** The lines that are gone, but for blank ones. Empty where the text before the edit is unknown. */
  readonly lost: readonly string[];
}

interface Line {
  readonly number: number;
  /** Trimmed. */
  readonly text: string;
  readonly isCode: boolean;
}

/** The lines between the nearest two that the edit kept. */
interface Gap {
  readonly before: readonly Line[];
  readonly after: readonly Line[];
}

/** "Never answer with lines like these:" */
const INTRODUCES_EXAMPLE =
  /\b(?:like|such as|e\.g|for example|example|never|not|don't|avoid|bad|wrong|placeholders?|writes?|says?)\b.*:[*_]*$/i;
/** A bare ellipsis may only close a thought, so more lines must be gone before it counts. */
const MIN_LOST: Readonly<Record<Certainty, number>> = { plain: 1, likely: 1, bare: 2 };
/** A line is reworded, not lost, if this share of its words was written again. */
const REWORDED_SHARE = 0.75;
const MAX_ELISIONS = 20;

/** `earlier` is empty for a new file, and missing if it cannot be known. `text` has `\n` line ends. */
export function elisionsBetween(earlier: string | undefined, text: string, reading: Reading): Elision[] {
  if (earlier === "" || !text.split("\n").some(placeholderIn)) return [];
  const present = linesOf(new Document(text, reading));
  const past = earlier === undefined ? undefined : linesOf(new Document(new SourceText(earlier).text, reading));
  const gapAt = past && gapFinder(past, present);
  const presentTexts = new Set(present.map((line) => line.text));

  const elisions: Elision[] = [];
  for (const [index, line] of present.entries()) {
    const certainty = placeholderIn(line.text);
    if (!certainty || isExample(present, index)) continue;
    const gap = gapAt?.(index);
    const lost = gap ? lostIn(gap, line, certainty, presentTexts) : [];
    if (gap ? lost.length > 0 : certainty === "plain" && !line.isCode)
      elisions.push({ line: line.number, text: line.text, lost });
    if (elisions.length === MAX_ELISIONS) break;
  }
  return elisions;
}

/** Without blank lines, rules and fences, which are too common to place anything by. */
function linesOf(document: Document): Line[] {
  let start = 0;
  return document.text.split("\n").flatMap((whole, index) => {
    const text = whole.trim();
    const offset = start + whole.indexOf(text);
    start += whole.length + 1;
    const isText = /[\p{L}\d.…⋯]/u.test(text) && !startsWithFence(text);
    return isText ? { number: index + 1, text, isCode: document.isCode(offset) } : [];
  });
}

function isExample(lines: readonly Line[], index: number): boolean {
  let above = index - 1;
  while (above >= 0 && placeholderIn(lines[above]?.text ?? "")) above--;
  return INTRODUCES_EXAMPLE.test(lines[above]?.text.slice(-200) ?? "");
}

/** Places a line of `present` in `past` by the nearest lines that each has exactly once. A diff of a rewrite is too slow. */
function gapFinder(past: readonly Line[], present: readonly Line[]): (index: number) => Gap {
  const [pastPlaces, presentPlaces] = [placesOf(past), placesOf(present)];
  const isLandmark = ({ text }: Line): boolean =>
    (pastPlaces.get(text) ?? -1) >= 0 && (presentPlaces.get(text) ?? -1) >= 0;
  const nextLandmark = (lines: readonly Line[], from: number, step: 1 | -1): number => {
    let at = from;
    while (lines[at] && !isLandmark(lines[at] as Line)) at += step;
    return at;
  };
  return (index) => {
    const [above, below] = [nextLandmark(present, index, -1), nextLandmark(present, index, 1)];
    const from = pastPlaces.get(present[above]?.text ?? "") ?? -1;
    const to = pastPlaces.get(present[below]?.text ?? "") ?? past.length;
    // The two differ where the edit also moved text.
    const following = past.slice(from + 1, nextLandmark(past, from + 1, 1));
    const preceding = past.slice(nextLandmark(past, to - 1, -1) + 1, to);
    const isOld = above === index;
    return { before: isOld ? [] : [...new Set([...following, ...preceding])], after: present.slice(above + 1, below) };
  };
}

/** By a line's text: its index, or -1 if there are several. */
function placesOf(lines: readonly Line[]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [index, { text }] of lines.entries()) places.set(text, places.has(text) ? -1 : index);
  return places;
}

function lostIn({ before, after }: Gap, placeholder: Line, certainty: Certainty, kept: ReadonlySet<string>): string[] {
  if (before.some(({ text }) => text === placeholder.text)) return [];
  const written = after.filter((line) => line !== placeholder || certainty === "bare");
  const words = new Set(written.flatMap(({ text }) => wordsOf(text)));
  const isReworded = (text: string): boolean => {
    const own = wordsOf(text);
    return own.filter((word) => words.has(word)).length >= own.length * REWORDED_SHARE;
  };
  const gone = before.filter(({ text }) => !kept.has(text) && !placeholderIn(text));
  const lost = gone.filter(({ text, isCode }) => (isCode || !placeholder.isCode) && !isReworded(text));
  // A code sample may leave things out on purpose. Such a line counts only where a longer text has shrunk to it.
  const needsShrinking = placeholder.isCode || certainty === "bare";
  if (needsShrinking && lost.length <= written.length) return [];
  return lost.length >= MIN_LOST[certainty] ? gone.filter(({ text }) => !isReworded(text)).map(({ text }) => text) : [];
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}
