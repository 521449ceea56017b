import type { Restyling } from "../../document/shape.ts";
import { defineRule } from "../../engine/rule.ts";
import { meantAsEmphasis, unwrapping } from "./emphasis-markers.ts";

export const italic = defineRule({
  id: "italic",
  severity: "warning",
  cause: "other",
  fixes: ["restyle"],
  concerns: "style",
  summary: "Italic text",
  why: "Its markers cost tokens. The stars of `2*3*4` and of globs are not italics, and stay.",
  examples: [{ bad: "Run it *once*.\n", good: "Run it once.\n" }],
  check({ document, report }) {
    for (const node of meantAsEmphasis(document, document.nodes("emphasis"))) {
      // In `___name___` the bold must go first: `__name__` would pass for a Python name.
      if (/^___\w+___$/.test(document.slice(node))) continue;
      const fix = unwrapping(document, node, "Remove the italics", withoutItalics);
      if (fix) report({ at: node, message: "Italics spend tokens on looks", fix });
    }
  },
});

const withoutItalics: Restyling = (shape) => (shape.type === "emphasis" ? shape.children : [shape]);
