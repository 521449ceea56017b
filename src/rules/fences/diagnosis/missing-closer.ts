import type { Document } from "../../../document/document.ts";
import type { Fence } from "../../../document/fences.ts";
import { FREE_TEXT, MARKDOWN } from "../../../document/languages.ts";
import { isBlank, type Line } from "../../../document/lines.ts";
import { isSentence, isStatement, proseScore, startOfProse } from "../../../document/unmarked/prose-or-code.ts";
import type { FaultOf } from "./faults.ts";
import { type FenceLine, fenceLineOn } from "./fence-lines.ts";

/** A block that has no closer, or that reaches what may be the opener of another. */
export interface SuspectBlock {
  readonly document: Document;
  readonly fence: Fence;
  readonly nextOpener: FenceLine | undefined;
  /** Its body, as far as that opener. */
  readonly lines: readonly Line[];
  /** The same lines, without the fence's margin. */
  readonly texts: readonly string[];
  /** At which of them code gives way to prose. */
  readonly proseIndex: number | undefined;
}

/** Where the block was meant to end, or that it was not meant as a block. */
export function missingCloser(block: SuspectBlock): FaultOf<"stray" | "unclosed"> {
  const { document, fence, lines, texts, nextOpener } = block;
  if (!texts.some(hasText) || opensNothing(block))
    return { kind: "stray", fence, code: unfencedCodeAbove(document, fence), lastLine: fence.openLine };
  // In a sample of Markdown, nothing tells the sample's prose from the document's.
  const isMarkdown = MARKDOWN.has(fence.language) || (fence.language === "" && hasSections(texts));
  let end = findClosingTag(block);
  if (!isMarkdown) end ??= findSwallowedProse(block);
  if (nextOpener) end ??= findIntroduction(texts);
  end ??= lines.length;
  const lastLine = document.lines.lastWithText(fence.openLine + end).number;
  return { kind: "unclosed", fence, prose: lines[end], nextOpener, isEvident: !(isMarkdown && nextOpener), lastLine };
}

const hasText = (line: string): boolean => line.trim() !== "";

/** A bare fence that stands where a closer would, with only prose, a separator or nothing below it. */
export function opensNothing({ document, fence, texts }: SuspectBlock): boolean {
  if (fence.node.lang || !document.lines.isBlank(fence.openLine + 1)) return false;
  const first = texts.findIndex(hasText);
  return first === -1 || /^-{3,}\s*$/.test(texts[first] ?? "") || startOfProse(texts, "") === first;
}

/** The first line of the code that a stray fence was meant to close, if it is the opener that is missing. */
function unfencedCodeAbove(document: Document, { node, openLine }: Fence): Line | undefined {
  if (node.lang || node.parent?.type !== "root" || document.lines.isBlank(openLine - 1)) return undefined;
  let first: Line | undefined;
  let score = 0;
  for (let number = openLine - 1; number > 0 && !fenceLineOn(document, number); number--) {
    const line = document.lines.get(number);
    if (line.start < document.contentStart || isProse(line.text)) break;
    if (isBlank(line.text)) continue;
    first = line;
    score += codeScore(line.text);
  }
  return score > 0 ? first : undefined;
}

/** A subheading, an item, a row or a quote. */
const MARKDOWN_BLOCK = /^(?:##|[-*] |\d+\. |\||>)/;
/** "Usage:" */
const LABEL = /^\p{Lu}[^=(]*:$/u;

function isProse(line: string): boolean {
  return MARKDOWN_BLOCK.test(line) || isSentence(line) || LABEL.test(line);
}

/** A line of code outweighs two other lines. One that opens with `#` may be a comment or a heading. */
function codeScore(line: string): number {
  if (isStatement(line) || proseScore(line.trim(), "sh") <= -2) return 1;
  return line.startsWith("#") ? 0 : -0.5;
}

/** Opens with headings over a bullet or a sentence, and has a `##` somewhere. */
function hasSections(texts: readonly string[]): boolean {
  const opensWithHeadings = /^(?:#{1,3} \p{Lu}.*\n+)+(?:[-*] |\p{Lu})/u.test(texts.slice(0, 8).join("\n"));
  return opensWithHeadings && texts.some((text) => text.startsWith("## "));
}

// These three return an index into the block's lines.

const LONE_OPENING_TAG = /^\s*<([A-Za-z][\w.-]*)(?:\s[^<>]*)?>\s*$/;

/** The `</example>` of a fence that opens under `<example>`. */
function findClosingTag({ document, fence, texts }: SuspectBlock): number | undefined {
  const name = LONE_OPENING_TAG.exec(document.lines.lastWithText(fence.openLine - 1).text)?.[1];
  if (!name) return undefined;
  const index = texts.findIndex((text) => text.trim() === `</${name}>`);
  return index > 0 && !texts.slice(0, index).some((text) => text.includes(`<${name}`)) ? index : undefined;
}

/** The first line of code, or the first paragraph of free text, is the block's content, whatever it reads like. */
function findSwallowedProse({ fence: { language }, texts, proseIndex }: SuspectBlock): number | undefined {
  const firstText = texts.findIndex(hasText);
  const firstGap = texts.findIndex((text, index) => index > firstText && !hasText(text));
  if (proseIndex === undefined || proseIndex > (FREE_TEXT.has(language) ? firstGap : firstText)) return proseIndex;
  const later = firstGap === -1 ? undefined : startOfProse(texts.slice(firstGap), language);
  return later === undefined ? undefined : firstGap + later;
}

/** A last, lone line such as "**Output:**" or "## Output", which introduces the next block. */
export function findIntroduction(texts: readonly string[]): number | undefined {
  const last = texts.findLastIndex(hasText);
  const standsAlone = last > 1 && texts[last - 1]?.trim() === "";
  return standsAlone && /^(?:#{2,6} |[*_]*\p{L}.*[:：][*_]*\s*$)/u.test(texts[last] ?? "") ? last : undefined;
}
