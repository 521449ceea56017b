import { insert, replace } from "../../document/edit.ts";
import { span, spanOfMatch } from "../../document/span.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { isPreformatted, isVerbatim } from "./verbatim.ts";

export const trailingWhitespace = defineRule({
  id: "trailing-whitespace",
  counterparts: { MD009: ["no-trailing-spaces"], MD010: ["no-hard-tabs"], MD047: ["single-trailing-newline"] },
  severity: "warning",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "Trailing spaces, stray tabs, or no final newline",
  why: "They cannot be seen, and they show up in diffs. Two spaces that break a line stay.",
  examples: [{ bad: "One. \n\nTwo\tthree.", good: "One.\n\nTwo three.\n" }],
  check({ document, report }) {
    const { text } = document;
    for (const match of text.matchAll(/(?<![ \t])[ \t]+$/gm)) {
      const at = spanOfMatch(match);
      const isBreak = document.leafAt(at.end)?.type === "break";
      const kept = isBreak ? "  " : "";
      // Without its space, a backslash would become a break.
      if (match[0] === kept || text[at.start - 1] === "\\") continue;
      if (isVerbatim(document, at.start) || isVerbatim(document, at.end)) continue;
      report({
        at,
        counterpart: "MD009",
        message: isBreak ? "A line break needs only two spaces" : "White space trails this line",
        fix: layout("Trim it", replace(at, kept)),
      });
    }
    for (const match of document.matchProse(/\t(?<=[^\s>] *\t)[ \t]*(?=\S)/g)) {
      const at = spanOfMatch(match);
      if (isPreformatted(document, document.leafAt(at.start))) continue;
      report({
        at,
        counterpart: "MD010",
        message: "A tab in a line of text shows as a space",
        fix: layout("Use a space", replace(at, " ")),
      });
    }
    if (!text.endsWith("\n") && document.lines.at(text.length).text.trim() !== "") {
      report({
        at: span(text.length, text.length),
        counterpart: "MD047",
        message: "The file does not end with a newline",
        fix: layout("Add one", insert(text.length, "\n")),
      });
    }
  },
});
