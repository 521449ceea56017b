import { remove } from "../../document/edit.ts";
import { type Span, span } from "../../document/span.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { isVerbatim } from "./verbatim.ts";

export const extraBlankLines = defineRule({
  id: "extra-blank-lines",
  aliases: ["MD012", "no-multiple-blanks"],
  severity: "warning",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "More than one blank line",
  why: "The page shows no difference. Blank lines at the start and end of a file count too.",
  examples: [{ bad: "One.\n\n\n\nTwo.\n", good: "One.\n\nTwo.\n" }],
  check({ document, report }) {
    const { text } = document;
    const flag = (at: Span, message: string): void => {
      if (at.end > at.start && !isVerbatim(document, at.start))
        report({ at, message, fix: layout("Remove the extra lines", remove(at)) });
    };
    const content = withoutOuterBlankLines(text);
    flag(span(0, content.start), "Blank lines open the file");
    flag(span(content.end, text.length), "Blank lines end the file");
    for (const match of text.slice(0, content.end).matchAll(BLANK_LINES)) {
      const kept = match[1] ?? match[2] ?? "";
      const extra = span(match.index + 1 + kept.length, match.index + match[0].length);
      if (extra.start > content.start) flag(extra, "More than one blank line stands here");
    }
  },
});

/** A line end and then two or more blank lines, bare or in a quote. The first of them is in a group. */
const BLANK_LINES = /\n([ \t]*\n)(?:[ \t]*\n)+|\n( {0,40}>(?: ?>){0,20} ?\n)\2+/g;

function withoutOuterBlankLines(text: string): Span {
  const start = text.lastIndexOf("\n", text.search(/[^ \t\n]|$/)) + 1;
  let last = text.length;
  while (last > start && " \t\n".includes(text.charAt(last - 1))) last--;
  return span(start, text.indexOf("\n", last) + 1 || text.length);
}
