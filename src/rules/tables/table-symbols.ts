import type { Document } from "../../document/document.ts";
import { type Edit, replace } from "../../document/edit.ts";
import { matchesOf, type Span, span, spanOfMatch } from "../../document/span.ts";
import { type Cell, tablesOf } from "../../document/tables.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { STATUS_MARK, type Status, spellsStatus, statusOf, wordFor } from "../inline/status-marks.ts";
import { withText } from "../restylings.ts";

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

/** Under such a header a tick means "all is well", and "Yes" the opposite. */
const GRADES = /\b(?:risks?|danger|severity|hazards?|threats?|errors?|problems?|issues?|warnings?)\b/i;

interface Mark extends Span {
  readonly cell: Cell;
  readonly status: Status;
  /** Several in a row are a rating. */
  readonly isRepeated: boolean;
}

const MARKS = new RegExp(STATUS_MARK, "gu");

function marksIn(document: Document, cell: Cell): Mark[] {
  const spans = matchesOf(cell.text, MARKS).map((match) => spanOfMatch(match, cell.start));
  return spans.flatMap((at, index) =>
    document.isProse(at.start) && spans[index - 1]?.end !== at.start
      ? { ...at, cell, status: statusOf(document.slice(at)) as Status, isRepeated: spans[index + 1]?.start === at.end }
      : [],
  );
}

function inWords({ text }: Document, { start, end, cell, status }: Mark): Edit {
  const before = text.slice(Math.max(cell.start, start - 40), start);
  const after = text.slice(end, Math.min(cell.end, end + 40));
  const opensLine = /(?:^|>)[\s*_]*$/.test(before);
  const endsLine = /^[\s*_]*(?:$|<br)/.test(after);
  // "✅" becomes "Yes".
  if (opensLine && endsLine) return replace(span(start, end), status);
  // "iced ✅" becomes "iced (Yes)".
  if (endsLine) {
    const withSpace = span(start - (before.length - before.trimEnd().length), end);
    return replace(withSpace, spellsStatus(status, before.trimStart()) ? "" : ` (${status})`);
  }
  // "✅ iced" becomes "Yes: iced", unless punctuation parts the two already.
  const words = after.trimStart();
  const withSpace = span(start, end + after.length - words.length);
  if (opensLine && spellsStatus(status, words)) return replace(withSpace, "");
  if (opensLine && !/^[(（:/,;–—-]/.test(words)) return replace(withSpace, `${wordFor(status, words)}: `);
  // "✅(iced)" becomes "Yes (iced)".
  const spaceBefore = /[\p{L}\p{N}]/u.test(before.slice(-1)) ? " " : "";
  const spaceAfter = /[\p{L}\p{N}(]/u.test(after.charAt(0)) ? " " : "";
  return replace(span(start, end), spaceBefore + status + spaceAfter);
}

const MARKS_OR_WORDS = new RegExp(String.raw`${STATUS_MARK}|Yes|No|Partial|Warning|[:()\s]`, "gu");

const markOrWord = withText("tableCell", (text) => text.replace(MARKS_OR_WORDS, ""));
