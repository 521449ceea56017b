import { replace } from "../../document/edit.ts";
import { span } from "../../document/span.ts";
import { guess } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { markersBelow } from "../lists/item-edits.ts";
import { unwrapTitle } from "./heading-edits.ts";
import { impliedOutlineOf } from "./implied-outline.ts";

export const boldHeading = defineRule({
  id: "bold-heading",
  aliases: ["MD036", "no-emphasis-as-heading"],
  severity: "error",
  cause: "other",
  fixes: ["guess"],
  concerns: "style",
  summary: "A bold line in place of a heading",
  why: "Outlines, anchors and screen readers miss it. It goes one level below the heading above it, and numbered labels keep their rank. A bold sentence or result, and a label with nothing under it, are left alone.",
  examples: [{ bad: "# Tea\n\n**Key features:**\n\n- hot\n", good: "# Tea\n\n## Key features\n\n- hot\n" }],
  check({ document, report }) {
    const { labels, depths } = impliedOutlineOf(document);
    for (const { strong, line, title } of labels) {
      const depth = depths.get(strong) as number;
      const hashes = replace(span(line.line.start, line.start), `${"#".repeat(depth)} `);
      report({
        at: strong,
        message: `${quoted(title)} is only bold, so no outline shows it`,
        fix: guess(`Make it a level ${depth} heading`, [
          hashes,
          ...unwrapTitle(document, strong, line.end),
          ...markersBelow(document, line.end, strong.parent),
        ]),
      });
    }
  },
});
