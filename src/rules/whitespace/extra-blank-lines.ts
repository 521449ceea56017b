import { remove } from "../../document/edit.ts";
import type { Span } from "../../document/span.ts";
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
    const contentStart = text.lastIndexOf("\n", text.search(/[^ \t\n]|$/)) + 1;
    let lastCharacter = text.length;
    while (lastCharacter > contentStart && " \t\n".includes(text.charAt(lastCharacter - 1))) lastCharacter--;
    const contentEnd = text.indexOf("\n", lastCharacter) + 1 || text.length;
    flag({ start: 0, end: contentStart }, "Blank lines open the file");
    flag({ start: contentEnd, end: text.length }, "Blank lines end the file");
    for (const match of text
      .slice(0, contentEnd)
      .matchAll(/\n([ \t]*\n)(?:[ \t]*\n)+|\n( {0,40}>(?: ?>){0,20} ?\n)\2+/g)) {
      const start = match.index + 1 + (match[1] ?? match[2] ?? "").length;
      if (start > contentStart)
        flag({ start, end: match.index + match[0].length }, "More than one blank line stands here");
    }
  },
});
