import { remove } from "../../document/edit.ts";
import type { Restyling } from "../../document/shape.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { meantAsEmphasis, unwrapping } from "./unwrap-emphasis.ts";

const BOLD_TAG = /^<\/?(?:strong|b)>$/i;

const withoutBold: Restyling = (shape) => {
  if (shape.type === "html" && BOLD_TAG.test(shape.value ?? "")) return [];
  return shape.type === "strong" ? shape.children : [shape];
};

export const bold = defineRule({
  id: "bold",
  aliases: ["no-bold"],
  severity: "error",
  cause: "other",
  fixes: ["restyle"],
  concerns: "style",
  summary: "Bold text",
  why: "Its markers cost two tokens or more each time. The underscores of `__init__.py` and `__DEV__` and the stars of `2**3` and `**/dist/**` are not bold, and stay. So does bold that keeps its line from opening a list, as in `**1. Pack**`.",
  examples: [{ bad: "This is **critical** for __status__.\n", good: "This is critical for status.\n" }],
  check({ document, target, report }) {
    const message = "Bold spends tokens on looks";
    for (const node of meantAsEmphasis(document, document.nodes("strong"))) {
      const fix = unwrapping(document, node, "Remove the bold", withoutBold);
      if (fix) report({ at: node, message, fix });
    }
    // In a prompt, tags are content.
    if (!target.isRendered) return;
    for (const opener of document.nodes("html")) {
      if (!BOLD_TAG.test(opener.value) || opener.value.includes("/")) continue;
      const closer = opener.parent?.children
        .slice(opener.index + 1, opener.index + 20)
        .find((node) => node.type === "html" && BOLD_TAG.test(node.value));
      if (!closer || !document.slice(closer).includes("/")) continue;
      report({
        at: { start: opener.start, end: closer.end },
        message,
        fix: restyle("Remove the bold", [remove(opener), remove(closer)], withoutBold),
      });
    }
  },
});
