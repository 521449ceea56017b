import { type Edit, editedSlice } from "../../document/edit.ts";
import { isBlank, Lines } from "../../document/lines.ts";
import type { Problem } from "../../engine/analysis.ts";
import type { Finding } from "../../engine/finding.ts";
import type { Redact } from "../../engine/secrets/redact.ts";
import { redactorFor, redactSecrets } from "../../engine/secrets/redact.ts";

/** All that a report shows of the text around one finding, with secrets as asterisks. */
export interface Excerpt {
  /** The finding's line and its neighbours. A blank neighbour is left out. */
  readonly above: Snippet | undefined;
  readonly line: Snippet;
  readonly below: Snippet | undefined;
  /** The part of `line` before the finding, and the part that the finding covers. */
  readonly lead: Snippet;
  readonly marked: string;
  /** The lines that the fix would write, if it is small. */
  readonly preview: readonly Snippet[];
}

/** A line, or a part of a long one. It ends in `…` if the line goes on. */
export interface Snippet {
  readonly text: string;
  /** The line starts before it. */
  readonly isCut: boolean;
}

const MAX_SNIPPET_LENGTH = 110;
/** How much of a long line is shown before the finding. */
const LEAD_LENGTH = 40;
const MAX_PREVIEW_LINES = 4;

/** One for each of `findings`, which were made of `problems` in `text`. */
export function excerptsOf(text: string, findings: readonly Finding[], problems: readonly Problem[]): Excerpt[] {
  const redacted = redactSecrets(text);
  const redact = redacted === text ? redactSecrets : redactorFor(text);
  const lines = new Lines(redacted);
  const neighbour = (number: number): Snippet | undefined => {
    const line = lines.get(number).text;
    return isBlank(line) ? undefined : snippetOf(line);
  };
  return findings.map(({ line, column, endLine, endColumn, fixTitle }, index) => {
    const whole = lines.get(line).text;
    const from = snippetStart(whole, column - 1);
    const markEnd = Math.min(endLine > line ? whole.length : endColumn - 1, from + MAX_SNIPPET_LENGTH);
    const fix = fixTitle ? problems[index]?.fix : undefined;
    return {
      above: neighbour(line - 1),
      line: snippetOf(whole, from),
      below: neighbour(line + 1),
      lead: { text: whole.slice(from, column - 1), isCut: from > 0 },
      marked: whole.slice(column - 1, markEnd),
      preview: fix ? previewOf(fix.edits, lines, redact) : [],
    };
  });
}

/** Edits hold the document's real text, so what they write is redacted again. */
function previewOf(edits: readonly Edit[], lines: Lines, redact: Redact): Snippet[] {
  const [first, last] = [edits[0], edits.at(-1)];
  if (!first || !last) return [];
  const firstLine = lines.at(first.start);
  const start = firstLine.start + snippetStart(firstLine.text, first.start - firstLine.start);
  const end = Math.min(lines.at(last.end).end, last.end + MAX_SNIPPET_LENGTH + 1);
  const before = lines.text.slice(start, end);
  const after = redact(editedSlice(lines.text, { start, end }, edits));
  // A change of trailing spaces alone would not show.
  if (withoutTrailingSpaces(after) === withoutTrailingSpaces(before)) return [];
  const kept = new Set(before.split("\n"));
  const written = after.split("\n").filter((line) => !kept.has(line) && line.trim() !== "");
  if (written.length > MAX_PREVIEW_LINES) return [];
  return written.map((line, index) => ({ ...snippetOf(line), isCut: index === 0 && start > firstLine.start }));
}

function withoutTrailingSpaces(text: string): string {
  return text.replace(/(?<! ) +$/gm, "");
}

/** Where to start showing a line so that `column` is in view, and no surrogate pair is split. */
function snippetStart(line: string, column: number): number {
  const start = line.length <= MAX_SNIPPET_LENGTH || column < LEAD_LENGTH * 1.5 ? 0 : column - LEAD_LENGTH;
  return /[\uDC00-\uDFFF]/.test(line.charAt(start)) ? start - 1 : start;
}

function snippetOf(line: string, from = 0): Snippet {
  const end = from + MAX_SNIPPET_LENGTH;
  const shown = line.slice(from, end).replace(/[\uD800-\uDBFF]$/, "");
  return { text: line.length > end ? `${shown}…` : shown, isCut: from > 0 };
}
