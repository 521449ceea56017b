import { columnAt, markerOf, shiftBeside } from "../../document/containers.ts";
import { firstLineOf } from "../../document/prose.ts";
import type { NodeOf } from "../../document/tree.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { listIndentOption } from "./options.ts";

export const listIndent = defineRule({
  id: "list-indent",
  aliases: ["MD007", "ul-indent", "space-indentation"],
  severity: "error",
  cause: "indentation",
  fixes: ["layout"],
  concerns: "style",
  summary: "A sublist that is not indented by `list_indent`",
  why: "Four spaces work in every renderer, and two are fewer tokens. A sublist never stands left of its parent's text, so under `1.` two means three.",
  options: { listIndent: listIndentOption },
  examples: [{ style: { listIndent: 2 }, bad: "- cups\n    - red\n", good: "- cups\n  - red\n" }],
  check({ document, options, report }) {
    for (const list of document.nodes("list")) {
      const { parent } = list;
      if (parent?.type !== "listItem" || document.lines.numberAt(list.start) === document.lines.numberAt(parent.start))
        continue;
      const outer = markerOf(document, parent);
      const wanted = Math.max(outer.column + options.listIndent, outer.contentColumn);
      const { column } = markerOf(document, list.children[0] as NodeOf<"listItem">);
      if (column === wanted) continue;
      const shift = wanted - column;
      // What follows in the parent moves left with the sublist, or it would end up inside it.
      const following = shift < 0 ? parent.children.slice(list.index + 1) : [];
      const followingEdits = following.flatMap((block) => {
        const toContentColumn = outer.contentColumn - columnAt(document, block.start);
        return shiftBeside(document, block, block, Math.min(0, Math.max(shift, toContentColumn)));
      });
      report({
        at: firstLineOf(document, list),
        message: `This sublist is indented by ${column - outer.column}, and the house style is ${wanted - outer.column}`,
        fix: layout(`Indent it by ${wanted - outer.column}`, [
          ...shiftBeside(document, list, list, shift),
          ...followingEdits,
        ]),
      });
    }
  },
});
