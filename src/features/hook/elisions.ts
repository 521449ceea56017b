import { Document } from "../../document/document.ts";
import { SourceText } from "../../document/source-text.ts";
import { committedText } from "../../workspace/git.ts";
import { relativePath } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { type EditedFile, undo } from "./edited-file.ts";
import { type Wording, wordingOf } from "./placeholders.ts";

/** A line such as "rest of file unchanged", which an edit saved in place of the text that it stands for. */
export interface Elision {
  readonly path: string;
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
/** An ellipsis alone may close a thought, so it must have taken more with it. */
const LEAST_LOST: Readonly<Record<Wording, number>> = { plain: 1, likely: 1, bare: 2 };
/** A line of whose words this many were written again is still there, in another form. */
const REWORDED_SHARE = 0.75;
const MOST_ELISIONS = 20;

/** `saved` is the file as the edit left it. */
export function findElisions(project: Project, edit: EditedFile, saved: string): Elision[] {
  const { text } = new SourceText(saved);
  const { targets, limits } = project.settingsFor(edit.path);
  const { reading } = targets.readings(limits)[0] ?? {};
  const earlier = textBefore(project, edit, text);
  const path = relativePath(project.cwd, edit.path);
  return reading ? elisionsBetween(earlier, text, reading).map((elision) => ({ path, ...elision })) : [];
}

/** `earlier` is empty for a new file, and missing if it cannot be known. `text` has `\n` line ends. */
export function elisionsBetween(
  earlier: string | undefined,
  text: string,
  reading: Document["reading"],
): Omit<Elision, "path">[] {
  if (earlier === "" || !text.split("\n").some(wordingOf)) return [];
  const present = linesOf(new Document(text, reading));
  const past = earlier === undefined ? undefined : linesOf(new Document(new SourceText(earlier).text, reading));
  const gapAt = past && gapFinder(past, present);
  const presentTexts = new Set(present.map((line) => line.text));

  const elisions: Omit<Elision, "path">[] = [];
  for (const [index, line] of present.entries()) {
    const wording = wordingOf(line.text);
    if (!wording || isExample(present, index)) continue;
    const gap = gapAt?.(index);
    const lost = gap ? lostIn(gap, line, wording, presentTexts) : [];
    if (gap ? lost.length > 0 : wording === "plain" && !line.isCode)
      elisions.push({ line: line.number, text: line.text, lost });
    if (elisions.length === MOST_ELISIONS) break;
  }
  return elisions;
}

/** Empty for a new file, and nothing if it cannot be known. */
function textBefore(project: Project, { path, original, replacements }: EditedFile, text: string): string | undefined {
  // A deletion cannot be placed, and brought in no line.
  const placeable = replacements?.filter(({ after }) => after !== "");
  const told = original ?? (placeable && undo(text, placeable).text);
  // Codex calls it adding a file also when it overwrites one.
  return told || (committedText(path, project.encodingOf(path)) ?? told);
}

/** Blank lines, rules and fences are everywhere, and so mark no place. */
function linesOf(document: Document): Line[] {
  let start = 0;
  return document.text.split("\n").flatMap((whole, index) => {
    const text = whole.trim();
    const offset = start + whole.indexOf(text);
    start += whole.length + 1;
    const isText = /[\p{L}\d.…⋯]/u.test(text) && !/^(?:```|~~~)/.test(text);
    return isText ? { number: index + 1, text, isCode: document.isCode(offset) } : [];
  });
}

function isExample(lines: readonly Line[], index: number): boolean {
  let above = index - 1;
  while (above >= 0 && wordingOf(lines[above]?.text ?? "")) above--;
  return INTRODUCES_EXAMPLE.test(lines[above]?.text.slice(-200) ?? "");
}

/** Places a line of `present` in `past` by the lines around it that both have once. A diff of a rewritten file is slow. */
function gapFinder(past: readonly Line[], present: readonly Line[]): (index: number) => Gap {
  const [pastPlaces, presentPlaces] = [placesOf(past), placesOf(present)];
  const isMark = ({ text }: Line): boolean => (pastPlaces.get(text) ?? -1) >= 0 && (presentPlaces.get(text) ?? -1) >= 0;
  const nextMark = (lines: readonly Line[], from: number, step: 1 | -1): number => {
    let at = from;
    while (lines[at] && !isMark(lines[at] as Line)) at += step;
    return at;
  };
  return (index) => {
    const [above, below] = [nextMark(present, index, -1), nextMark(present, index, 1)];
    const from = pastPlaces.get(present[above]?.text ?? "") ?? -1;
    const to = pastPlaces.get(present[below]?.text ?? "") ?? past.length;
    // The two differ where the edit also moved text.
    const following = past.slice(from + 1, nextMark(past, from + 1, 1));
    const preceding = past.slice(nextMark(past, to - 1, -1) + 1, to);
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

function lostIn({ before, after }: Gap, placeholder: Line, wording: Wording, kept: ReadonlySet<string>): string[] {
  if (before.some(({ text }) => text === placeholder.text)) return [];
  const written = after.filter((line) => line !== placeholder || wording === "bare");
  const words = new Set(written.flatMap(({ text }) => wordsOf(text)));
  const isReworded = (text: string): boolean => {
    const own = wordsOf(text);
    return own.filter((word) => words.has(word)).length >= own.length * REWORDED_SHARE;
  };
  const gone = before.filter(({ text }) => !kept.has(text) && !wordingOf(text));
  const lost = gone.filter(({ text, isCode }) => (isCode || !placeholder.isCode) && !isReworded(text));
  // A code sample may leave things out on purpose. Such a line counts only where a longer text has shrunk to it.
  const needsShrinking = placeholder.isCode || wording === "bare";
  if (needsShrinking && lost.length <= written.length) return [];
  return lost.length >= LEAST_LOST[wording] ? gone.filter(({ text }) => !isReworded(text)).map(({ text }) => text) : [];
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}
