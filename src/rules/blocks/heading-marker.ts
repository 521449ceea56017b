import { CODE_INDENT, prefixOf } from "../../document/containers.ts";
import { type Document, perDocument } from "../../document/document.ts";
import { replace } from "../../document/edit.ts";
import { blocksHolding, type ContentLine, contentLines, paragraphsWithLine } from "../../document/prose.ts";
import { span, spanOfMatch } from "../../document/span.ts";
import { BULLET, ODD_SPACES } from "../../document/syntax.ts";
import { type Node, nextSibling } from "../../document/tree.ts";
import { type FixMaker, type FixPart, guess, repair, substitute, toMarkup, unnested } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { codePointName } from "../../engine/wording.ts";
import { markersBelow } from "../lists/item-edits.ts";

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

const CANDIDATE = new RegExp(String.raw`(?:[ \t>]|${BULLET} |\d{1,9}\. ){0,40}[${ODD_SPACES}]*[#＃]`, "y");
/** Its groups are the odd spaces in front, the hashes, and the gap behind them. */
const MARKER = new RegExp(`^([${ODD_SPACES}]*)([#＃]{1,6})(?![#＃])([ \\t${ODD_SPACES}]*)(?=[^ \\t${ODD_SPACES}])`);
const WIDE_SPACE = /[\u00A0\u2000-\u200A\u3000]/;

function checkLine({ document, targets, report }: RuleContext, paragraph: Node, line: ContentLine): void {
  const [marker, indent = "", hashes = "", gap = ""] = MARKER.exec(line.text) ?? [];
  if (!marker || !document.isProse(line.start)) return;
  if (line.column >= prefixOf(document, paragraph).length + CODE_INDENT) return;
  const depth = hashes.length;
  const isTight = gap === "";
  const oddCharacter = /[^ \t#]/.exec(marker)?.[0];
  if (!isTight && !oddCharacter) return;
  const isHashtag = depth === 1 && isTight && targets.having("hashtag");
  const isIndentedComment = depth === 1 && WIDE_SPACE.test(indent);
  if (isHashtag || isIndentedComment) return;

  const title = line.text.slice(marker.length).trimEnd();
  const makeFix = isTight ? judgeTight({ document, paragraph, line, depth, title }) : judgeOddMarker(depth, title);
  const target = oddCharacter ? targets.all[0] : targets.lacking("tight-heading");
  if (!makeFix || !target) return;

  const at = span(line.start, line.start + marker.length);
  const titleEnd = at.end + title.length;
  const changes: FixPart[] = [replace(at, `${"#".repeat(depth)} `), toMarkup(at)];
  if (isTight && isEnclosed(title, depth)) changes.push(substitute(span(titleEnd - depth, titleEnd), ""));
  // A line that continued a list item leaves it by becoming a heading.
  changes.push(...markersBelow(document, line.end, paragraph), unnested(span(line.start, paragraph.end)));
  const remedy = oddCharacter ? "Write the marker with plain hashes and a plain space" : "Add a space after the hashes";
  const cause = oddCharacter
    ? `${codePointName(oddCharacter)} stands ${indent ? "before" : "in"} the heading marker`
    : "No space follows the hashes";
  report({
    at,
    counterpart: /#\s*$/.test(line.text) ? "MD020" : "MD018",
    message: `${cause}, so ${target.label} shows the line as text`,
    fix: makeFix(remedy, changes),
  });
}

// Each `judge` function returns the kind of fix that the evidence allows, or nothing if the line is no heading.

/** "# of rows" and "# 1 choice" are written with a no-break space so as to be no heading. */
function judgeOddMarker(depth: number, title: string): FixMaker | undefined {
  if (depth > 1) return repair;
  if (/^of\b/.test(title)) return undefined;
  return RANK.test(title) ? guess : repair;
}

/** A line whose hashes touch its first word. */
interface TightLine {
  readonly document: Document;
  readonly paragraph: Node;
  readonly line: ContentLine;
  /** How many hashes open it. */
  readonly depth: number;
  /** What follows them. */
  readonly title: string;
}

export function isMeantAsHeading(document: Document, paragraph: Node, line: ContentLine): boolean {
  const depth = line.text.search(/[^#]|$/);
  return judgeTight({ document, paragraph, line, depth, title: line.text.slice(depth).trimEnd() }) !== undefined;
}

/** A letter, a digit or an emoji, or markup, a bracket or a quote that opens. */
const OPENS_TITLE = /^[\p{L}\p{N}\p{Extended_Pictographic}*`[【（《"“]/u;
/** `#tea #coffee` */
const FURTHER_HASHTAG = /(?:^|\s)#\S/;

function judgeTight(tight: TightLine): FixMaker | undefined {
  if (!OPENS_TITLE.test(tight.title) || FURTHER_HASHTAG.test(tight.title)) return undefined;
  return tight.depth > 1 ? judgeSeveralHashes(tight) : judgeOneHash(tight);
}

/** `##42`, `##1 seller` */
const RANK = /^\d+(?:$| \p{Ll})/u;
/** The `##ing` of a tokenizer. */
const WORD_PIECE = /^[a-z]\S*$/;
/** `##name##_t`, in a C macro. */
const TOKEN_PASTING = /^\w+##\S/;
/** `##EXAMPLES`, `##RULES: none` */
const CAPITALS = /^[A-Z][A-Z\d_ ]*(?:#*$|:)/;
/** `###Human: hello` */
const CHAT_TURN = /^(?:human|user|assistant|system|instruction|input|response):/i;
/** `##INFO=<ID=DP>`, `##gff-version 3` */
const DATA_FILE_HEADER = /^\w+=|^[a-z]\S* \d/;
/** "##temp is a table", said of SQL. */
const SUBJECT_OF_SENTENCE = /^[a-z]\S* (?:is|are)\b/;

/** Several hashes have few other uses, so the line is a heading unless it fits one of them. */
function judgeSeveralHashes({ document, paragraph, line, depth, title }: TightLine): FixMaker | undefined {
  const continuesSentence = line.start !== paragraph.start && /^[a-z]/.test(title);
  if (continuesSentence || [RANK, WORD_PIECE, TOKEN_PASTING].some((other) => other.test(title))) return undefined;
  // Prompts part their sections with delimiters such as `##EXAMPLES##` and `###End`.
  const looksLikeDelimiter = (): boolean => CAPITALS.test(title) || isMentioned(document, line);
  if (isEnclosed(title, depth)) {
    const hasSoundHeadings = document.nodes("heading").length > 0;
    return hasSoundHeadings || looksLikeDelimiter() ? undefined : guess;
  }
  const isOneWord = /^[A-Za-z]\S*$/.test(title);
  if (isOneWord && looksLikeDelimiter()) return undefined;
  return [CHAT_TURN, DATA_FILE_HEADER, SUBJECT_OF_SENTENCE].some((other) => other.test(title)) ? undefined : repair;
}

/** `##Title##` */
function isEnclosed(title: string, depth: number): boolean {
  return /(?<=[^\s#])#+$/.exec(title.slice(-8))?.[0].length === depth;
}

/** Whether the text speaks of the line elsewhere: "Stop at ###End". */
function isMentioned(document: Document, line: ContentLine): boolean {
  return mentionsOf(document).has(/^#+\w+/.exec(line.text)?.[0] ?? "");
}

const mentionsOf = perDocument(({ text }) => new Set(text.match(/#(?<=[ `"]#)#+\w+/g)));

/** One hash has many other uses, so the line must fit none of them, and stand where a heading would. */
function judgeOneHash(tight: TightLine): FixMaker | undefined {
  const { document, paragraph, title } = tight;
  if (!headsText(tight) || readsAsOtherThanTitle(title)) return undefined;
  const hasWords = /\S \S/.test(title);
  const opensFile = paragraph.index === 0 && !document.parent;
  if (!opensFile) return hasWords ? guess : undefined;
  const lacksTitle = document.nodes("heading").every(({ depth }) => depth !== 1);
  const hasSections = /^##/m.test(document.text);
  return hasWords && lacksTitle && (hasSections || isPhraseOverProse(tight)) ? repair : guess;
}

/** Alone in its paragraph, with a block below. A comment touches the line that it explains, and a hashtag ends a text. */
function headsText({ paragraph, line }: TightLine): boolean {
  const isAlone = line.start === paragraph.start && line.end >= paragraph.end;
  return isAlone && paragraph.parent?.type === "root" && nextSibling(paragraph) !== undefined;
}

const MAX_TITLE_LENGTH = 80;
/** The number of `#1. Setup`, which is no evidence against a heading. */
const SECTION_NUMBER = /^\d+\. /;
/** `#FF8800` */
const COLOUR = /^[\dA-F]{6}\b/;
/** `#MondayMotivation starts here` */
const CAMEL_CASE_HASHTAG = /^\p{Lu}\p{Ll}+\p{Lu}\S* \p{Ll}/u;
/** `#Region` in Visual Basic, `#Requires` in PowerShell, `#EXTM3U` in a playlist. */
const DIRECTIVE = /^(?:(?:Else)?If|Else|End|Region|Const|Requires|Include|Import|Warn|[A-Z][A-Z\d-]+$)\b/;
/** `#include`, `#fff`, `#42`, `#[derive(Debug)]` */
const NO_CAPITAL = /^[\p{Ll}\d[`"]/u;
/** `#TODO later`, but not `#API Reference`. */
const KEYWORD = /^[A-Z_]+\b(?! [A-Z])/;
/** `#Header { color: red }`, `#Port=22` */
const CODE_SIGN = /[#{;=]/;
/** `#Q3 results` */
const DIGIT_IN_FIRST_WORD = /^\S*\d/;
/** "#Covid cases are rising", "#Blessed today!" */
const SENTENCE = /\b(?:is|are|was|were|has|have)\b|[.。!！,，]$/;

function readsAsOtherThanTitle(title: string): boolean {
  // A capital stands in for the number, so that `#1. setup` opens as a title does.
  const capitalised = title.replace(SECTION_NUMBER, "N");
  const words = title.replace(SECTION_NUMBER, "");
  return (
    title.length > MAX_TITLE_LENGTH ||
    [COLOUR, CAMEL_CASE_HASHTAG, DIRECTIVE].some((other) => other.test(title)) ||
    [NO_CAPITAL, KEYWORD, CODE_SIGN].some((other) => other.test(capitalised)) ||
    [DIGIT_IN_FIRST_WORD, SENTENCE].some((other) => other.test(words))
  );
}

/** Two to five plain words, over a paragraph that opens as a sentence does. */
function isPhraseOverProse({ document, paragraph, title }: TightLine): boolean {
  const next = nextSibling(paragraph);
  if (next?.type !== "paragraph" || !/^\p{L}+(?: \p{L}+){1,4}$/u.test(title)) return false;
  return /^\p{Lu}\p{Ll}*[ ,.]/u.test(document.text.slice(next.start, next.start + 40));
}

/** Two to six hashes after the end of a sentence or a colon. Its group is the space in front. */
const GLUED_MARKER = /##(?<=(?:[.!?。！？]( ?)|[:：])##)#{0,4} (?=\S)/g;

/** "It is done.## Next steps" has lost its line break. */
function checkGlued({ document, target, report }: RuleContext): void {
  if (blocksHolding(document, "##").length === 0) return;
  for (const match of document.matchProse(GLUED_MARKER)) {
    const at = spanOfMatch(match);
    if (!/^[\p{Lu}\p{Lo}\d*]/u.test(document.text.charAt(at.end))) continue;
    const paragraph = document.leafAt(at.start)?.parent;
    if (paragraph?.type !== "paragraph" || paragraph.parent?.type !== "root") continue;
    const gap = span(match[1] ? at.start - 1 : at.start, at.start);
    report({
      at,
      message: `These hashes follow text on their line, so ${target.label} shows them as text`,
      fix: guess("Start the heading on a line of its own", [replace(gap, "\n\n"), toMarkup(at)]),
    });
  }
}

/** `## ## Setup` */
function checkDoubled({ document, target, report }: RuleContext): void {
  for (const heading of document.nodes("heading")) {
    const first = heading.children[0];
    if (first?.type !== "text" || document.text[first.start] !== "#") continue;
    const second = /^#{2,6} +(?=\S)/.exec(document.slice(first))?.[0];
    if (!second) continue;
    const at = span(first.start, first.start + second.length);
    report({
      at,
      message: `The marker is written twice, and ${target.label} shows the second`,
      fix: guess("Remove the second marker", substitute(at, "")),
    });
  }
}
