import type { Document } from "../../document/document.ts";
import { type Edit, replace } from "../../document/edit.ts";
import { type Span, span, spanOfMatch } from "../../document/span.ts";
import { type Cell, tablesOf } from "../../document/tables.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { STATUS_MARK, type Status, spellsStatus, statusOf, wordFor } from "../inline/status-marks.ts";
import { withText } from "../restylings.ts";

const MARKS = new RegExp(STATUS_MARK, "gu");
const MARKS_OR_WORDS = new RegExp(String.raw`${STATUS_MARK}|Yes|No|Partial|Warning|[:()\s]`, "gu");
const markOrWord = withText("tableCell", (text) => text.replace(MARKS_OR_WORDS, ""));

/** Under such a header a tick means "all is well", and "Yes" the opposite. */
const GRADES = /\b(?:risks?|danger|severity|hazards?|threats?|errors?|problems?|issues?|warnings?)\b/i;

interface Mark extends Span {
  readonly cell: Cell;
  readonly status: Status;
  /** Several in a row are a rating. */
  readonly isRepeated: boolean;
}

export const tableSymbols = defineRule({
  id: "table-symbols",
  severity: "error",
  cause: "other",
  fixes: ["restyle"],
  concerns: "style",
  summary: "A tick, cross or warning sign in place of Yes, No or Partial",
  why: "Words survive any font, search and screen reader. A warning sign counts only in a table that has ticks or crosses. A row of ticks is a rating, and has no fix.",
  examples: [
    {
      bad: "# Teas\n\n| Tea | Iced |\n| --- | --- |\n| green | ✅ |\n| white | ⚠️ only in May |\n",
      good: "# Teas\n\n| Tea | Iced |\n| --- | --- |\n| green | Yes |\n| white | Partial: only in May |\n",
    },
  ],
  check({ document, report }) {
    for (const { header, body } of tablesOf(document)) {
      const isAnswer = (_: Cell, column: number): boolean => !GRADES.test(header.cells[column]?.text ?? "");
      const marks = body.flatMap(({ cells }) => cells.filter(isAnswer).flatMap((cell) => marksIn(document, cell)));
      if (marks.every(({ status }) => status === "Partial")) continue;
      for (const mark of marks) {
        const edit = inWords(document, mark);
        const review = edit.text.endsWith(": ") ? "Check that the word says what the mark meant" : undefined;
        report({
          at: mark,
          message: `${quoted(document.slice(mark))} stands for ${mark.status}, and does not survive every font, search or screen reader`,
          fix: mark.isRepeated ? undefined : restyle("Write it in words", edit, markOrWord, { review }),
        });
      }
    }
  },
});

function marksIn(document: Document, cell: Cell): Mark[] {
  const spans = [...cell.text.matchAll(MARKS)].map((match) => spanOfMatch(match, cell.start));
  return spans.flatMap((at, index) =>
    document.isProse(at.start) && spans[index - 1]?.end !== at.start
      ? { ...at, cell, status: statusOf(document.slice(at)) as Status, isRepeated: spans[index + 1]?.start === at.end }
      : [],
  );
}

function inWords({ text }: Document, { start, end, cell, status }: Mark): Edit {
  const before = text.slice(Math.max(cell.start, start - 40), start);
  const after = text.slice(end, Math.min(cell.end, end + 40));
  const [gapBefore, gapAfter] = [before.length - before.trimEnd().length, after.length - after.trimStart().length];
  const opens = /(?:^|>)[\s*_]*$/.test(before);
  const closes = /^[\s*_]*(?:$|<br)/.test(after);
  const withGapAfter = span(start, end + gapAfter);
  if (opens && closes) return replace(span(start, end), status);
  if (closes) {
    const withGapBefore = span(start - gapBefore, end);
    return replace(withGapBefore, spellsStatus(status, before.trimStart()) ? "" : ` (${status})`);
  }
  if (opens && spellsStatus(status, after.trimStart())) return replace(withGapAfter, "");
  if (opens && !/^\s*[(（:/,;–—-]/.test(after)) return replace(withGapAfter, `${wordFor(status, after.trimStart())}: `);
  const apart = (neighbour: string): string => (/[\p{L}\p{N}(]/u.test(neighbour) ? " " : "");
  return replace(span(start, end), apart(before.slice(-1).replace("(", "")) + status + apart(after.charAt(0)));
}
