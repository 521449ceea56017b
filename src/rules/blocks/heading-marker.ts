import { CODE_INDENT, prefixOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { perDocument } from "../../document/document.ts";
import { replace } from "../../document/edit.ts";
import { blocksHolding, type ContentLine, contentLines, paragraphsWithLine } from "../../document/prose.ts";
import { span, spanOfMatch } from "../../document/span.ts";
import type { NodeOf } from "../../document/tree.ts";
import { nextSibling } from "../../document/tree.ts";
import { substitute, toMarkup, unnested } from "../../engine/exceptions.ts";
import { type FixMaker, guess, repair } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { codePointName } from "../../engine/wording.ts";
import { markersBelow } from "../lists/item-edits.ts";
import { ODD_SPACES } from "./odd-spaces.ts";

const MARKER = new RegExp(`^([${ODD_SPACES}]*)([#＃]{1,6})(?![#＃])([ \\t${ODD_SPACES}]*)(?=[^ \\t${ODD_SPACES}])`);
const CANDIDATE = new RegExp(`(?:[ \\t>]|[-*+] |\\d{1,9}\\. ){0,40}[${ODD_SPACES}]*[#＃]`, "y");

export const headingMarker = defineRule({
  id: "heading-marker",
  counterparts: { MD018: ["no-missing-space-atx"], MD020: ["no-missing-space-closed-atx"] },
  severity: "error",
  cause: "other",
  fixes: ["repair", "guess"],
  summary: "Hashes that do not make a heading",
  why: "The hashes must open the line and be followed by a plain space, or they are shown as text. Issue numbers, hashtags, colours, `#include` and a prompt's `##DELIMITERS##` are not headings, and are left alone.",
  advice: "Put a plain space after a heading's hashes.",
  origin: "a heading's hashes typed without their plain space",
  examples: [
    { bad: "##Next steps\n", good: "## Next steps\n" },
    { bad: "It is done.## Next steps\n", good: "It is done.\n\n## Next steps\n" },
  ],
  check(context) {
    for (const paragraph of paragraphsWithLine(context.document, CANDIDATE)) {
      for (const line of contentLines(context.document, paragraph)) checkLine(context, paragraph, line);
    }
    checkGlued(context);
    checkDoubled(context);
  },
});

export function isMeantAsHeading(document: Document, paragraph: NodeOf<"paragraph">, line: ContentLine): boolean {
  const hashes = /^#*/.exec(line.text)?.[0] ?? "";
  return certainty(document, paragraph, line, hashes.length, line.text.slice(hashes.length).trimEnd()) !== undefined;
}

function checkLine(
  { document, targets, report }: RuleContext,
  paragraph: NodeOf<"paragraph">,
  line: ContentLine,
): void {
  const [marker, before = "", hashes = "", gap = ""] = MARKER.exec(line.text) ?? [];
  if (!marker || !document.isProse(line.start) || line.column >= prefixOf(document, paragraph).length + CODE_INDENT)
    return;
  const odd = /[^ \t#]/.exec(marker)?.[0];
  const title = line.text.slice(marker.length).trimEnd();
  const make =
    gap === "" ? certainty(document, paragraph, line, hashes.length, title) : odd && certaintyOfOddGap(hashes, title);
  // Such a line opens with a tag where the renderer has them.
  if (gap === "" && hashes.length === 1 && targets.having("hashtag")) return;
  // A comment in code that is indented with wide spaces.
  if (!make || (hashes.length === 1 && /[\u00A0\u2000-\u200A\u3000]/.test(before))) return;
  const target = odd ? targets.all[0] : targets.lacking("tight-heading");
  if (!target) return;
  const lead = span(line.start, line.start + marker.length);
  const end = lead.end + title.length;
  const closer = gap === "" && isEnclosed(title, hashes.length) ? [substitute(span(end - hashes.length, end), "")] : [];
  const changes = [replace(lead, `${"#".repeat(hashes.length)} `), toMarkup(lead), ...closer];
  const cause = odd
    ? `${codePointName(odd)} stands ${before ? "before" : "in"} the heading marker`
    : "No space follows the hashes";
  report({
    at: { start: line.start, end: line.start + marker.length },
    counterpart: /#\s*$/.test(line.text) ? "MD020" : "MD018",
    message: `${cause}, so ${target.label} shows the line as text`,
    // A line that continued a list item leaves it by becoming a heading.
    fix: make(odd ? "Write the marker with plain hashes and a plain space" : "Add a space after the hashes", [
      ...changes,
      ...markersBelow(document, line.end, paragraph),
      unnested(span(line.start, paragraph.end)),
    ]),
  });
}

/** "# of rows" and "# 1 choice" are written with a no-break space so as to be no heading. */
function certaintyOfOddGap(hashes: string, title: string): FixMaker | undefined {
  if (hashes.length > 1) return repair;
  return /^of\b/.test(title) ? undefined : /^\d+(?: \p{Ll}|$)/u.test(title) ? guess : repair;
}

/** `##Title##` */
function isEnclosed(title: string, depth: number): boolean {
  return /(?<=[^\s#])#+$/.exec(title.slice(-8))?.[0].length === depth;
}

const mentionsOf = perDocument(({ text }) => new Set(text.match(/#(?<=[ `"]#)#+\w+/g)));

/** Whether the text speaks of the line elsewhere, as a prompt does of its delimiters: "Stop at ###End". */
function isQuotedElsewhere(document: Document, line: ContentLine): boolean {
  return mentionsOf(document).has(/^#+\w+/.exec(line.text)?.[0] ?? "");
}

function certaintyOfSubheading(
  document: Document,
  line: ContentLine,
  depth: number,
  title: string,
  opensParagraph: boolean,
): FixMaker | undefined {
  // "##42", the "##ing" of a tokenizer, and the pasting of a C macro.
  if (/^\d+(?:$| \p{Ll})|^\w+##\S|^[a-z]\S*$/u.test(title) || (!opensParagraph && /^[a-z]/.test(title)))
    return undefined;
  const isCapitals = /^[A-Z][A-Z\d_ ]*(?:#*$|:)/.test(title);
  const isOneWord = !/\s/.test(title) && /^[A-Za-z]/.test(title);
  const hasSoundHeadings = document.nodes("heading").length > 0;
  if (isEnclosed(title, depth))
    return isCapitals || hasSoundHeadings || isQuotedElsewhere(document, line) ? undefined : guess;
  if (isOneWord && isQuotedElsewhere(document, line)) return undefined;
  // "###Human: hello" is a turn of a chat template.
  if (/^(?:human|user|assistant|system|instruction|input|response):/i.test(title)) return undefined;
  // "##INFO=<ID=DP>" and "##gff-version 3" open data files, and "##temp is a table" speaks of SQL.
  if (/^\w+=|^[a-z]\S* (?:\d|(?:is|are)\b)/.test(title)) return undefined;
  return isCapitals && isOneWord ? undefined : repair;
}

/** How sure it is that hashes with no space after them were meant as a heading. */
function certainty(
  document: Document,
  paragraph: NodeOf<"paragraph">,
  line: ContentLine,
  depth: number,
  title: string,
): FixMaker | undefined {
  if (!/^[\p{L}\p{N}\p{Extended_Pictographic}*`[【（《"“]/u.test(title) || /(?:^|\s)#\S/.test(title)) return undefined;
  const opensParagraph = line.start === paragraph.start;
  if (depth > 1) return certaintyOfSubheading(document, line, depth, title, opensParagraph);
  const isTagOrCode = /^[\da-f]{3,8}\b|^[\p{Ll}\d[`"]|^[A-Z_]+\b(?! [A-Z])|#|[{;=]|[.。!！,，]$/u.test(
    title.replace(/^\d+\. /, "N"),
  );
  // "#MondayMotivation"
  const isHashtag = /^\p{Lu}\p{Ll}+\p{Lu}\S* \p{Ll}/u.test(title);
  // Visual Basic, PowerShell and playlists have directives with a capital.
  const isDirective = /^(?:(?:Else)?If|Else|End|Region|Const|Requires|Include|Import|Warn|[A-Z][A-Z\d-]+$)\b/.test(
    title,
  );
  if (
    isTagOrCode ||
    isHashtag ||
    isDirective ||
    /^[\dA-F]{6}\b/.test(title) ||
    !opensParagraph ||
    paragraph.parent?.type !== "root" ||
    title.length > 80
  )
    return undefined;
  // A comment touches the line that it explains, and a hashtag opens a sentence or ends the text.
  const next = nextSibling(paragraph);
  if (line.end < paragraph.end || !next || /\b(?:is|are|was|were|has|have)\b|^\S*\d/.test(title.replace(/^\d+\. /, "")))
    return undefined;
  const hasWords = /\S \S/.test(title);
  if (paragraph.index > 0 || document.parent) return hasWords ? guess : undefined;
  const hasSections = /^##/m.test(document.text);
  const headsProse =
    next.type === "paragraph" &&
    /^\p{Lu}\p{Ll}*[ ,.]/u.test(document.text.slice(next.start, next.start + 40)) &&
    /^\p{L}+(?: \p{L}+){1,4}$/u.test(title);
  const hasTitle = document.nodes("heading").some(({ depth }) => depth === 1);
  return hasWords && !hasTitle && (hasSections || headsProse) ? repair : guess;
}

/** A heading whose line break was lost. */
function checkGlued({ document, target, report }: RuleContext): void {
  if (blocksHolding(document, "##").length === 0) return;
  for (const match of document.matchProse(/##(?<=[.!?。！？:：] ?##)#* (?=\S)/g)) {
    const lead = /(?:[.!?。！？] ?|[:：])$/.exec(document.text.slice(Math.max(0, match.index - 2), match.index))?.[0];
    if (
      !lead ||
      match[0].length > 7 ||
      !/^[\p{Lu}\p{Lo}\d*]/u.test(document.text.charAt(match.index + match[0].length))
    )
      continue;
    const paragraph = document.leafAt(match.index)?.parent;
    if (paragraph?.type !== "paragraph" || paragraph.parent?.type !== "root") continue;
    report({
      at: spanOfMatch(match),
      message: `These hashes follow text on their line, so ${target.label} shows them as text`,
      fix: guess("Start the heading on a line of its own", [
        replace({ start: match.index - lead.length + 1, end: match.index }, "\n\n"),
        toMarkup(spanOfMatch(match)),
      ]),
    });
  }
}

function checkDoubled({ document, target, report }: RuleContext): void {
  for (const heading of document.nodes("heading")) {
    const first = heading.children[0];
    if (first?.type !== "text" || document.text[first.start] !== "#") continue;
    const second = /^#{2,6} +(?=\S)/.exec(document.slice(first))?.[0];
    if (!second) continue;
    const at = { start: first.start, end: first.start + second.length };
    report({
      at,
      message: `The marker is written twice, and ${target.label} shows the second`,
      fix: guess("Remove the second marker", substitute(at, "")),
    });
  }
}
