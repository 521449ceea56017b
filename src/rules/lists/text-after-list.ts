import { blankLineAbove, markerOf, prefixOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { type ContentLine, contentLines } from "../../document/prose.ts";
import { span } from "../../document/span.ts";
import type { Node, NodeOf } from "../../document/tree.ts";
import { guess, unnested } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

export const textAfterList = defineRule({
  id: "text-after-list",
  severity: "error",
  cause: "block-boundary",
  fixes: ["guess"],
  concerns: "style",
  summary: "A paragraph directly under a list",
  why: "With no blank line above it, it becomes part of the last item. A line that reads as the rest of that item's sentence is left alone.",
  examples: [{ bad: "# Kit\n\n- cups\n- plates\nThat is all.\n", good: "# Kit\n\n- cups\n- plates\n\nThat is all.\n" }],
  check({ document, target, report }) {
    for (const list of document.nodes("list")) {
      if (list.parent?.type === "listItem") continue;
      const { column } = markerOf(document, list.children[0] as NodeOf<"listItem">);
      const isUnindented = (line: ContentLine): boolean => line.column <= column;
      const lines = lastLinesOf(document, list);
      const index = lines.findIndex(isUnindented);
      const [above, line] = [lines[index - 1], lines[index]];
      if (!above || !line || !document.isProse(line.start + line.text.search(/[^*_]/))) continue;
      if (!OPENS_SENTENCE.test(line.text) || mayContinue(above)) continue;
      // Where every item has such a line, it is the item's own text.
      if (list.children.slice(0, -1).some((item) => lastLinesOf(document, item).some(isUnindented))) continue;
      report({
        at: line,
        message: `No blank line parts this from the list, so ${target.label} makes it part of the last item`,
        fix: guess("Add a blank line", [
          blankLineAbove(line.line, prefixOf(document, list)),
          unnested(span(line.start, list.end)),
        ]),
      });
    }
  },
});

/** Those of the paragraph in which a list or an item ends, at any depth. */
function lastLinesOf(document: Document, node: Node): readonly ContentLine[] {
  if (node.type === "paragraph") return contentLines(document, node);
  const last = node.children.at(-1);
  return last && (node.type === "list" || node.type === "listItem") ? lastLinesOf(document, last) : [];
}

const OPENS_SENTENCE = /^[*_"“(]{0,3}[\p{Lu}\p{Lo}]/u;
/** "cups, plates and" */
const BREAKS_OFF = /(?:[,:;(，、-]|\b(?:a|an|and|at|by|for|from|in|of|on|or|the|to|with))\s*$/;
const ENDS_SENTENCE = /[.!?。！？][*_)"”]*\s*$/;
/** A line of this length may have been wrapped. */
const FULL_LINE = 70;

function mayContinue({ text }: ContentLine): boolean {
  const ending = text.slice(-20);
  return BREAKS_OFF.test(ending) || (text.length >= FULL_LINE && !ENDS_SENTENCE.test(ending));
}
