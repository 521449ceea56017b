import { replaceEnds } from "../../document/edit.ts";
import type { Restyling, Shape } from "../../document/shape.ts";
import { markerWidth } from "../../document/tree.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { type Emphasis, meantAsEmphasis } from "../inline/emphasis-markers.ts";

export const headingEmphasis = defineRule({
  id: "heading-emphasis",
  severity: "error",
  cause: "other",
  fixes: ["restyle"],
  concerns: "style",
  summary: "Bold or italics around a whole heading",
  why: "A heading stands out already. Emphasis on some of its words stays.",
  examples: [{ bad: "# **Tea**\n\n## 1. **Green**\n", good: "# Tea\n\n## 1. Green\n" }],
  check({ document, report }) {
    for (const { children } of document.nodes("heading")) {
      const [wrapper, second] = children.filter((child): child is Emphasis => isEmphasis(child));
      if (!wrapper || second || meantAsEmphasis(document, [wrapper]).length === 0) continue;
      if (!children.every((child) => child === wrapper || AROUND_TITLE.test(document.slice(child)))) continue;
      const edits = replaceEnds(wrapper, markerWidth(wrapper), "");
      report({
        at: wrapper,
        message: `This whole heading is in ${wrapper.type === "strong" ? "bold" : "italics"}`,
        fix: restyle("Remove the markers", edits, plainHeadings),
      });
    }
  },
});

const isEmphasis = ({ type }: { type: string }): boolean => type === "strong" || type === "emphasis";

/** What may stand outside the markers: a number, an emoji, a colon. */
const AROUND_TITLE = /^(?:[A-Za-z][.)] |[IVX]+\. )?[^\p{L}`]*$/u;

const plainHeadings: Restyling = (shape) => [
  shape.type === "heading" ? { ...shape, children: shape.children.flatMap(flattened) } : shape,
];

/** One shape for each character, so that text compares however it was parted. */
function flattened(shape: Shape): readonly Shape[] {
  if (isEmphasis(shape)) return shape.children.flatMap(flattened);
  return shape.type === "text" ? [...(shape.value ?? "")].map((value) => ({ ...shape, value })) : [shape];
}
