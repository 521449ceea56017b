import { markerOf } from "../../document/containers.ts";
import { remove } from "../../document/edit.ts";
import { type Span, spanOfMatch } from "../../document/span.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { shiftItemBody } from "../lists/item-edits.ts";
import { listIndentOption } from "../lists/options.ts";
import { isPreformatted } from "./verbatim.ts";

export const extraSpaces = defineRule({
  id: "extra-spaces",
  counterparts: { MD019: ["no-multiple-space-atx"] },
  severity: "warning",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "Several spaces where one does the same",
  why: "The page shows one, between words and after a marker. Drawings, and code that lacks its fence, keep their spacing.",
  options: { listIndent: listIndentOption },
  examples: [{ bad: "*   One  word.\n", good: "* One word.\n" }],
  check({ document, options, report }) {
    const message = "These spaces show as one";
    const extra = ({ start, end }: Span): Span => ({ start: start + 1, end });
    for (const match of document.masked.matchAll(/ {2,}/g)) {
      const at = spanOfMatch(match);
      const line = document.lines.at(at.start);
      if (at.start === line.start || at.end === line.end) continue;
      const isInText =
        document.isProse(at.start) &&
        !/^[\s>]*$/.test(document.text.slice(line.start, Math.min(at.start, line.start + 80)));
      const isAfterHashes = document.text[at.start - 1] === "#" && document.leafAt(at.end)?.parent?.type === "heading";
      if ((isInText && !isPreformatted(document, document.leafAt(at.start))) || isAfterHashes)
        report({
          at,
          counterpart: isAfterHashes ? "MD019" : undefined,
          message,
          fix: layout("Keep one", remove(extra(at))),
        });
    }
    // With sublists at four columns, a wide marker lines the text up with them.
    if (options.listIndent === 4) return;
    for (const item of document.nodes("listItem")) {
      const { text, column, contentColumn } = markerOf(document, item);
      const excess = contentColumn - column - text.length - 1;
      const start = document.text.indexOf(text, item.start) + text.length;
      if (excess <= 0 || document.text.slice(start, start + excess + 1).includes("\t")) continue;
      const at = { start, end: start + excess + 1 };
      report({ at, message, fix: layout("Keep one", [remove(extra(at)), ...shiftItemBody(document, item, -excess)]) });
    }
  },
});
