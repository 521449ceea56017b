import { CODE_INDENT, indentOf, shiftLines } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { insert, replace } from "../../document/edit.ts";
import { isIndentedCode } from "../../document/fences.ts";
import type { FrontMatter } from "../../document/front-matter.ts";
import { type HtmlTag, htmlTagsOf, isHtmlBlock } from "../../document/html.ts";
import { firstLineOf } from "../../document/prose.ts";
import type { Node, NodeOf } from "../../document/tree.ts";
import { type Fix, type FixEdit, guess, insertTag, repair, respell, restyle, unnested } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { counted } from "../../engine/wording.ts";
import { asData, convertFrontMatter } from "../blocks/front-matter-format.ts";
import { allowsTag, type Constructs, extensionHint, reportLacking, type Use } from "./construct.ts";
import { ATTRIBUTES } from "./unsupported/attributes.ts";
import { LISTS, SPACING } from "./unsupported/blocks.ts";
import { checkCallouts } from "./unsupported/callouts.ts";
import { CODE_BLOCKS, CODE_OPTIONS } from "./unsupported/code-blocks.ts";
import { INLINE } from "./unsupported/inline.ts";
import { MATH } from "./unsupported/math.ts";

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

const CONSTRUCTS: Constructs<typeof CODE_OPTIONS> = {
  table: tables,
  "html-comment": comments,
  footnote: footnotes,
  "markdown-in-html": markdownInHtml,
  "yaml-front-matter": (context) => frontMatterIn("yaml", context),
  "toml-front-matter": (context) => frontMatterIn("toml", context),
  ...SPACING,
  ...LISTS,
  ...CODE_BLOCKS,
  ...ATTRIBUTES,
  ...INLINE,
  ...MATH,
};

function tables({ document }: RuleContext): Use[] {
  const outcome = "has no tables, and shows this one as a paragraph of pipes";
  return document.nodes("table").map((table) => ({ at: firstLineOf(document, table), outcome }));
}

/** In MDX they fail the build, which is for mdx-syntax to say. */
function comments({ document, target }: RuleContext): Use[] {
  return document
    .nodes("html")
    .filter(({ value }) => target.grammar !== "mdx" && /^\s*<!--(?!\s*proofmark-)/.test(value))
    .map((comment) => ({ at: firstLineOf(document, comment), outcome: "shows this comment as text" }));
}

/** One finding for them all, since they can only be rewritten together. */
function footnotes(context: RuleContext): Use[] {
  const { document } = context;
  const [definitions, references] = [document.nodes("footnoteDefinition"), document.nodes("footnoteReference")];
  const [at] = references;
  if (!at) return [];
  const hasHtml = allowsTag(context, "sup");
  const ids = new Map(definitions.map(({ identifier }, index) => [identifier, `note-${index + 1}`]));
  const asMark = ({ label, identifier }: NodeOf<"footnoteReference">): string =>
    hasHtml ? `<sup>[${label}](#${ids.get(identifier)})</sup>` : `\\[${label}\\]`;
  const asLead = ({ label, identifier }: NodeOf<"footnoteDefinition">): string =>
    hasHtml ? `<a id="${ids.get(identifier)}"></a><sup>${label}</sup> ` : `\\[${label}\\] `;
  const changes = [
    ...references.map((reference) => respell(reference, asMark(reference))),
    ...definitions.flatMap((definition) => asParagraphs(document, definition, asLead(definition))),
    ...definitions.map(unnested),
  ];
  const review = "The footnotes became plain notes, which stay where they were defined";
  const outcome = `has no footnotes, and shows the brackets of ${counted(references.length, "reference")}`;
  return [{ at, outcome, fix: guess("Write them as plain notes", changes, { review }) }];
}

function asParagraphs(document: Document, definition: NodeOf<"footnoteDefinition">, lead: string): FixEdit[] {
  const [first, ...rest] = document.lines.covering(definition);
  const marker = /^\s*\[\^[^\]]+\]:[ \t]*/.exec(document.slice(definition))?.[0] ?? "";
  const needsGap = first && !document.lines.isBlank(first.number - 1);
  return [
    ...(needsGap ? [insert(first.start, "\n")] : []),
    respell({ start: definition.start, end: definition.start + marker.length }, lead),
    ...shiftLines(
      rest.filter((line) => indentOf(line) >= CODE_INDENT),
      -CODE_INDENT,
      0,
    ),
  ];
}

/** Markdown between an element's tags, where the renderer passes the whole element through as it is. */
function markdownInHtml({ document, target, targets }: RuleContext): Use[] {
  const hasMarkdownAttribute = ({ rest }: HtmlTag): boolean => /\smarkdown\b(?!=["']?0)/.test(rest);
  return wrappersOf(document).flatMap(({ opener, closer, summary }) => {
    const between = opener.node.parent?.children.slice(opener.node.index + 1, closer.node.index) ?? [];
    if (opener.node.parent !== closer.node.parent || !between.some((block) => usesMarkdown(document, block))) return [];
    if (hasMarkdownAttribute(opener) && targets.mayHave(target, "markdown-attribute")) return [];
    const addAttribute = (tag: HtmlTag, value: string): FixEdit => insertTag(tag.end - 1, ` markdown="${value}"`);
    const edits = [addAttribute(opener, "1")];
    // kramdown would otherwise look for blocks in the summary, and miss its end.
    if (summary && !hasMarkdownAttribute(summary)) edits.push(addAttribute(summary, "span"));
    return {
      at: opener,
      outcome: `shows the Markdown inside this <${opener.name}> as it is written${extensionHint(target, "markdown-attribute")}`,
      fix: targets.allSupport("markdown-attribute") ? repair('Add markdown="1"', edits) : undefined,
    };
  });
}

interface Wrapper {
  readonly opener: HtmlTag;
  readonly closer: HtmlTag;
  readonly summary: HtmlTag | undefined;
}

const WRAPPERS = /^(?:div|details|section|center|figure|aside|article|blockquote|table|tr|td|th)$/i;

function wrappersOf(document: Document): Wrapper[] {
  const wrappers: Wrapper[] = [];
  const open: { opener: HtmlTag; summary: HtmlTag | undefined }[] = [];
  for (const tag of htmlTagsOf(document)) {
    const inner = open.at(-1);
    if (inner && tag.name === "summary" && !tag.isClosing) inner.summary = tag;
    if (!WRAPPERS.test(tag.name) || !isHtmlBlock(tag.node)) continue;
    if (!tag.isClosing) open.push({ opener: tag, summary: undefined });
    else if (inner?.opener.name === tag.name) wrappers.push({ ...(open.pop() as typeof inner), closer: tag });
  }
  return wrappers;
}

/** Plain words read the same either way, and indented HTML only looks like code. */
function usesMarkdown(document: Document, block: Node): boolean {
  if (block.type === "paragraph") return block.children.some(({ type }) => type !== "text" && type !== "html");
  return block.type !== "html" && !isIndentedCode(document, block);
}

function frontMatterIn(format: FrontMatter["format"], context: RuleContext): Use[] {
  const { frontMatter, lines } = context.document;
  if (frontMatter?.format !== format) return [];
  const outcome = `shows ${format.toUpperCase()} front matter as text`;
  return [{ at: lines.get(1), outcome, fix: hideFrontMatter(context, frontMatter) }];
}

function hideFrontMatter({ document, targets }: RuleContext, frontMatter: FrontMatter): Fix | undefined {
  const source = document.slice(frontMatter);
  const yaml =
    frontMatter.format === "toml" && targets.allSupport("yaml-front-matter") && convertFrontMatter(source, "yaml");
  if (yaml) return restyle("Write it as YAML", replace(frontMatter, yaml), asData, { stage: "front-matter" });
  if (source.includes("-->") || !targets.allSupport("html-comment")) return undefined;
  const comment = respell(frontMatter, `<!--\n${document.slice(frontMatter.body)}-->`);
  return repair("Put it in a comment", comment, {
    stage: "front-matter",
    review: "The front matter is now a comment, which no tool reads",
  });
}
