import { firstIndexWhere } from "../../../document/span.ts";
import { OptionError } from "../../../engine/option-error.ts";
import { byLink, plainRun, type Run, textOf } from "../content.ts";
import { spellOut } from "./adapt.ts";
import type { Writer } from "./message.ts";

type Fits = (from: number, to: number) => boolean;

/** Cuts runs into parts that each pass `fits`, which is told how many came before. */
export function cutRuns(writer: Writer, whole: readonly Run[], fits: (runs: Run[], index: number) => boolean): Run[][] {
  const runs = byLink(whole).flatMap((label) => cuttable(writer, label, (part) => fits(part, 0) || fits(part, 1)));
  const starts: number[] = [];
  let length = 0;
  for (const run of runs) {
    starts.push(length);
    length += run.text.length;
  }
  const indexAt = (offset: number): number => firstIndexWhere(starts, (start) => start > offset) - 1;
  const slice = (from: number, to: number): Run[] => {
    const first = indexAt(from);
    return runs.slice(first, indexAt(to - 1) + 1).map((run, index) => {
      const start = starts[first + index] ?? 0;
      return { ...run, text: run.text.slice(Math.max(0, from - start), to - start) };
    });
  };
  /** The start of the link or the code that `offset` is in. */
  const startOfMarkup = (offset: number): number => {
    let index = indexAt(offset);
    const { kind, link } = runs[index] as Run;
    if (kind === "text" && !link) return offset;
    while (link && runs[index - 1]?.link === link && offset - (starts[index] ?? 0) < writer.limit.length) index--;
    return starts[index] ?? offset;
  };

  /** Moves a cut out of a run that cannot be cut: to its end if that fits, or else to its start. */
  const outsideAtom = (from: number, cut: number, fitsHere: Fits): number => {
    const index = indexAt(cut);
    const [run, start = 0] = [runs[index] as Run, starts[index]];
    if (cut === start || !isAtomic(run)) return cut;
    const end = start + run.text.length;
    return fitsHere(from, end) ? end : start;
  };

  const text = textOf(runs);
  const parts: Run[][] = [];
  for (let from = 0; from < length; ) {
    const fitsHere: Fits = (start, end) => fits(slice(start, end), parts.length);
    const to = outsideAtom(from, nextCut(writer, text, from, fitsHere, startOfMarkup), fitsHere);
    // The first part shares its message, and may be left no room.
    if (to === from && parts.length > 0) throw tooSmall(writer);
    parts.push(to > from ? slice(from, to) : []);
    from = to;
  }
  return parts;
}

/** Markup is closed at a cut and opened again. What is too long for that, such as an address, becomes plain text. */
function cuttable({ lose }: Writer, label: [Run, ...Run[]], fits: (runs: Run[]) => boolean): Run[] {
  const [{ kind, link, styles, imageUrl, at }] = label;
  if (kind === "text" && !link && styles.length === 0) return label;
  // Tries whether the markup leaves room for any one character: `[&]` is longer than the longest escape.
  if (label.every((run) => fits([isAtomic(run) ? run : { ...run, text: "[&]" }]))) return label;
  lose(at, "Markup that is too long for a message is written as plain text");
  if (imageUrl && !link) return [plainRun(`${textOf(label)} (${imageUrl})`, at)];
  return [plainRun(textOf(link?.isBare ? label : spellOut(label)), at)];
}

function isAtomic(run: Run): boolean {
  return run.link?.isBare || run.kind === "math" || run.kind === "image";
}

/** The best end for a part that starts at `from`, or `from` if nothing fits. */
function nextCut(writer: Writer, text: string, from: number, fits: Fits, startOfMarkup = (at: number) => at): number {
  let end = furthestFit(from, Math.min(text.length, from + writer.limit.length), fits);
  if (end === text.length) return end;
  // A shorter part can take more room, as when it ends in a character that must be escaped there.
  while (end > from) {
    const boundary = boundaryBefore(text, from, end);
    const whole = startOfMarkup(boundary);
    const cut = whole > from ? whole : boundary;
    if (cut > from && fits(from, cut)) return cut;
    end = cut - 1;
  }
  return from;
}

/** Doubles and then halves, so that the work is in proportion to the part and not to what is left. */
function furthestFit(from: number, last: number, fits: Fits): number {
  let low = from;
  let high = last + 1;
  for (let step = 256; low < last; step *= 2) {
    const probe = Math.min(last, from + step);
    if (!fits(from, probe)) {
      high = probe;
      break;
    }
    low = probe;
  }
  // The cut moves back to a boundary anyway, so the last hundredth is not worth finding.
  while (high - low > Math.max(1, (low - from) / 100)) {
    const middle = (low + high) >>> 1;
    if (fits(from, middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** Where to cut, best first: after a line, a sentence, a word. */
const BOUNDARIES = [/\n/g, /[.!?…]["'”’)]*\s|[。！？]/g, /\s|[、，；]/g];

let graphemes: Intl.Segmenter | undefined;

function boundaryBefore(text: string, from: number, end: number): number {
  const window = text.slice(from, end);
  for (const pattern of BOUNDARIES) {
    // A space that does not fit still ends a word.
    if (pattern === BOUNDARIES.at(-1) && /\s/.test(text.charAt(end))) return end;
    const last = [...window.matchAll(pattern)].at(-1);
    const isLateEnough = last && (last.index >= window.length / 2 || pattern === BOUNDARIES.at(-1));
    if (isLateEnough && /\S/.test(window.slice(0, last.index))) return from + last.index + last[0].length;
  }
  graphemes ??= new Intl.Segmenter();
  const grapheme = graphemes.segment(text.slice(from, end + 2)).containing(end - from)?.index ?? 0;
  if (grapheme > 0) return from + grapheme;
  return /[\uDC00-\uDFFF]/.test(text.charAt(end)) ? end - 1 : end;
}

function tooSmall({ limit }: Writer): OptionError {
  return new OptionError(`a maximum length of ${limit.length} leaves no room for text`);
}

/** Cuts a line of code into parts that each pass `fits`. */
export function cutLine(writer: Writer, line: string, fits: (part: string) => boolean): string[] {
  const parts: string[] = [];
  for (let from = 0; from < line.length; ) {
    const to = nextCut(writer, line, from, (start, end) => fits(line.slice(start, end)));
    if (to === from) throw tooSmall(writer);
    parts.push(line.slice(from, to));
    from = to;
  }
  return parts;
}
