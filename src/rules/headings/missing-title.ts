import { setsKey } from "../../document/front-matter.ts";
import { firstLineOf } from "../../document/prose.ts";
import { defineRule } from "../../engine/rule.ts";
import { openingBlockOf } from "./titles.ts";

export const missingTitle = defineRule({
  id: "missing-title",
  aliases: ["MD041", "first-line-heading", "first-line-h1"],
  severity: "warning",
  cause: "other",
  fixes: [],
  concerns: "style",
  summary: "No H1, and no title in the front matter",
  why: "A document that is saved or shared is known by its title. No fix makes one up.",
  examples: [{ bad: "Boil the water.\n", good: "# Tea\n\nBoil the water.\n" }],
  check({ document, report }) {
    const opening = openingBlockOf(document);
    const metadata = document.frontMatter ? document.slice(document.frontMatter.body) : "";
    if (!opening || setsKey(metadata, "title") || document.nodes("heading").some(({ depth }) => depth === 1)) return;
    report({ at: firstLineOf(document, opening), message: "The document has no title" });
  },
});
