import type { Document } from "../../document/document.ts";
import { remove } from "../../document/edit.ts";
import { firstLineOf } from "../../document/prose.ts";
import { plainText } from "../../document/tree.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { type Heading, underlineOf, withHashes } from "./heading-edits.ts";

export const headingStyle = defineRule({
  id: "heading-style",
  aliases: ["MD003"],
  severity: "error",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "A heading that is underlined, or closed with hashes",
  why: "Hashes in front work for every level, and are the one form that a search for headings finds.",
  examples: [{ bad: "Tea\n===\n\n## Green ##\n", good: "# Tea\n\n## Green\n" }],
  check({ document, report }) {
    for (const heading of document.nodes("heading")) {
      const at = firstLineOf(document, heading);
      if (underlineOf(document, heading)) {
        if (isProseAboveSeparator(document, heading)) continue;
        const fix = layout("Write it with hashes", withHashes(document, heading, heading.depth));
        report({ at, message: "This heading is underlined, and the house style is hashes", fix });
        continue;
      }
      const closer = { start: heading.children.at(-1)?.end ?? at.end, end: at.end };
      if (document.slice(closer).includes("#"))
        report({ at, message: "This heading is closed with hashes", fix: layout("Remove them", remove(closer)) });
    }
  },
});

const MAX_TITLE_LENGTH = 100;

/** A sentence that became a heading only because a separator stands directly under it. */
export function isProseAboveSeparator(document: Document, heading: Heading): boolean {
  const underline = underlineOf(document, heading)
    ?.text.replace(/^[\s>]+/, "")
    .trim();
  if (!underline?.startsWith("-") || underline.length < 3) return false;
  const text = plainText(heading).trim();
  const isUnderlinedToLength = Math.abs(underline.length - text.length) <= 3;
  const readsAsProse = text.length > MAX_TITLE_LENGTH || text.includes("\n") || /[.!;}。！]["”)]?$/.test(text);
  return readsAsProse && !isUnderlinedToLength;
}
