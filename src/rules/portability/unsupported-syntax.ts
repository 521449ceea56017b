import { firstLineOf } from "../../document/prose.ts";
import { defineRule } from "../../engine/rule.ts";
import { ATTRIBUTES } from "./attributes.ts";
import { checkCallouts } from "./callouts/check.ts";
import { CODE_BLOCKS, CODE_OPTIONS } from "./code-blocks.ts";
import { type Constructs, reportLacking } from "./construct.ts";
import { footnotes } from "./footnotes.ts";
import { markdownInHtml } from "./html-bodies.ts";
import { INLINE } from "./inline.ts";
import { LINKS } from "./links.ts";
import { LISTS } from "./lists.ts";
import { MATH } from "./math.ts";
import { METADATA } from "./metadata.ts";
import { SPACING } from "./spacing.ts";

const CONSTRUCTS: Constructs<typeof CODE_OPTIONS> = {
  table: ({ document }) =>
    document.nodes("table").map((table) => ({
      at: firstLineOf(document, table),
      outcome: "has no tables, and shows this one as a paragraph of pipes",
    })),
  "html-comment": ({ document, target }) =>
    document
      .nodes("html")
      .filter(({ value }) => target.grammar !== "mdx" && /^\s*<!--(?!\s*proofmark-)/.test(value))
      .map((comment) => ({ at: firstLineOf(document, comment), outcome: "shows this comment as text" })),
  footnote: footnotes,
  "markdown-in-html": markdownInHtml,
  ...METADATA,
  ...SPACING,
  ...LISTS,
  ...CODE_BLOCKS,
  ...ATTRIBUTES,
  ...INLINE,
  ...LINKS,
  ...MATH,
};

export const unsupportedSyntax = defineRule({
  id: "unsupported-syntax",
  severity: "error",
  cause: "missing-extension",
  fixes: ["repair", "guess", "layout", "restyle"],
  concerns: "appearance",
  summary: "A construct that a named or detected target lacks",
  why: "The fix writes it in a form that every target has. Where that form is poorer, as code is for math, the fix is a guess. Nothing is reported while GitHub is only assumed.",
  options: CODE_OPTIONS,
  examples: [
    { target: "docusaurus", bad: "> [!TIP]\n> Save first.\n", good: ":::tip\nSave first.\n:::\n" },
    { target: "mkdocs", bad: "Pack these:\n- plates\n", good: "Pack these:\n\n- plates\n" },
    { target: "github", bad: "## Setup {#start}\n", good: '## <a id="start"></a>Setup\n' },
  ],
  check(context) {
    if (!context.targets.areKnown) return;
    checkCallouts(context);
    reportLacking(context, CONSTRUCTS);
  },
});
