import { blankLineAbove, CODE_INDENT, prefixOf } from "../../document/containers.ts";
import { isHtmlBlock } from "../../document/html.ts";
import { type ContentLine, contentLines } from "../../document/prose.ts";
import { matchesOf, span, spanAt } from "../../document/span.ts";
import { hasInlineMarkup } from "../../document/unmarked/prose-or-code.ts";
import { reparsed } from "../../engine/exceptions.ts";
import { repair } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { fenceFaults } from "../fences/diagnosis/diagnose.ts";

/** These blocks end at their own closing tag, not at a blank line, and hold no Markdown. */
const RAW_BLOCK = /^\s*<(?:[!?]|(?:pre|script|style|textarea)\b)/i;
const RAW_TEXT_OPENS = /<(?:pre|code|script|style|textarea|svg)\b|<!--/i;
const BLOCK_SYNTAX = /^(?:#{1,6} +\S|[-*+] +\S|1[.)] +\S|```|~~~|\|.*\|\s*$)/;

/** Between links, as in the bar at the top of a README, these open no item or row. */
const SEPARATOR = /^[-*+|] /;
/** A comment of a script, and a number with its sign. */
const IS_TEXT = /^# [a-z]|^[-+] +[$€£]?\d[\d.,]*(?: ?\S{1,3})?\s*$/;
/** The name under a quotation. */
const ATTRIBUTION = /^- \p{Lu}\S*(?: \p{Lu}\S*){0,3}$/u;
/** `__init__` and `2*3*4`, which are whole only while they stay HTML. */
const WOULD_BE_EMPHASIS = /(?<![\w`])__[a-z_]+__|[\w)]\*[\w(][^\s*]*\*[\w(]/;
const LINK_ENDS = /<\/a>\s*$|<img\b[^<>]*>\s*$/i;
const PHRASING_TAG = /<(\/?)(?:p|h[1-6]|a|span|summary|sub|sup|small|b|i|em|strong|figcaption|caption|li)(?=[\s>])/gi;

export const htmlBoundary = defineRule({
  id: "html-boundary",
  severity: "error",
  cause: "block-boundary",
  fixes: ["repair"],
  concerns: "appearance",
  summary: "Markdown swallowed by the HTML block above it",
  why: "An HTML block runs to the next blank line, and Markdown inside it is shown as written.",
  advice: "Leave a blank line between an HTML tag and Markdown.",
  examples: [
    {
      bad: "<details>\n<summary>Steps</summary>\n- Unpack it\n\n</details>\n",
      good: "<details>\n<summary>Steps</summary>\n\n- Unpack it\n\n</details>\n",
    },
  ],
  check({ document, target, targets, report }) {
    // In MDX that did not parse, what looks like an HTML block is JSX, which does hold Markdown.
    if (document.reading.grammar === "mdx") return;
    const swallowedFences = new Map(
      fenceFaults(document, "swallowed-opener").map((fault) => [document.leafAt(fault.opener.start), fault.garbles]),
    );

    for (const html of document.nodes("html")) {
      if (/^\s*<!--/.test(html.value) && !html.value.includes("-->") && /\n[^\S\n]*\n/.test(html.value.trimEnd())) {
        report({
          at: document.lines.at(html.start),
          message: `This comment has no "-->", so ${target.label} hides everything below it`,
        });
      }
      // The attribute asks kramdown and Python-Markdown to read the content as Markdown.
      if (
        !html.value.includes("\n") ||
        !isHtmlBlock(html) ||
        RAW_BLOCK.test(html.value) ||
        (/\smarkdown(?:=|\s*>)/.test(html.value) && (!targets.areKnown || !targets.having("markdown-in-html")))
      )
        continue;
      const line = firstMarkdownLine(contentLines(document, html));
      if (!line) continue;
      const prefix = prefixOf(document, html);
      const garbles = swallowedFences.get(html);
      const freesCode = garbles !== undefined || html.value.includes("```");
      // Text directly under the last misread fence may belong to the next HTML block.
      const misread = garbles && (spanAt(document.root.children, garbles.end + 1) ?? garbles);
      const fix = repair(
        "Add a blank line below the HTML",
        [blankLineAbove(line.line, prefix), reparsed(span(line.line.start, Math.max(html.end, misread?.end ?? 0)))],
        { stage: freesCode ? "fences" : undefined },
      );
      report({
        at: line,
        garbles,
        message: `No blank line parts this from the HTML above, so ${target.label} shows its Markdown as written`,
        fix:
          line.column < prefix.length + CODE_INDENT &&
          (freesCode || !WOULD_BE_EMPHASIS.test(html.value.replace(/`[^`\n]*`/g, "")))
            ? fix
            : undefined,
      });
    }
  },
});

/** The first line of the first run of text, between tags, that uses Markdown. */
function firstMarkdownLine(lines: readonly ContentLine[]): ContentLine | undefined {
  let runStart: ContentLine | undefined;
  let isInTag = false;
  let above = "";
  // How many elements are open that hold a line of text, and no blocks.
  let phrasing = 0;
  for (const [index, line] of lines.entries()) {
    const { text } = line;
    if (isInTag || text.startsWith("<")) runStart = undefined;
    else {
      runStart ??= line;
      const isSeparator =
        SEPARATOR.test(text) && (phrasing > 0 || (LINK_ENDS.test(above) && /^. +<(?:a|img)\b/.test(text)));
      if (
        isSeparator ||
        IS_TEXT.test(text) ||
        (ATTRIBUTION.test(text) && /[.!?"”]$/.test(above) && lines[index + 1]?.text.startsWith("</"))
      )
        return undefined;
      if (BLOCK_SYNTAX.test(text) || hasInlineMarkup(text)) return runStart;
    }
    for (const { 1: slash } of matchesOf(text, PHRASING_TAG)) phrasing = Math.max(0, phrasing + (slash ? -1 : 1));
    above = text;
    if (RAW_TEXT_OPENS.test(text) && !/<\/(?:pre|code|script|style|textarea|svg)>|-->/i.test(text)) return undefined;
    const [opens, closes] = [text.search(/<[A-Za-z][^<>]*$/), text.lastIndexOf(">")];
    isInTag = opens !== -1 || (isInTag && closes === -1);
  }
  return undefined;
}
