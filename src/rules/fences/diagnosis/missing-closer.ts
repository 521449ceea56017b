import type { Document } from "../../../document/document.ts";
import type { Fence } from "../../../document/fences.ts";
import { FREE_TEXT, MARKDOWN } from "../../../document/languages.ts";
import { isBlank, type Line } from "../../../document/lines.ts";
import { isSentence, isStatement, proseScore, startOfProse } from "../../../document/unmarked/prose-or-code.ts";
import type { FenceFault } from "./faults.ts";
import { type FenceLine, fenceLineOn } from "./fence-lines.ts";

/** A fence with no language that stands where a closer would, with only prose or nothing below it. */
export function opensNothing(document: Document, fence: Fence, texts: readonly string[]): boolean {
  if (fence.node.lang || !document.lines.isBlank(fence.openLine + 1)) return false;
  const first = texts.findIndex((text) => text.trim() !== "");
  return first === -1 || /^-{3,}\s*$/.test(texts[first] ?? "") || startOfProse(texts, "") === first;
}

export function missingCloser(
  document: Document,
  fence: Fence,
  lines: readonly Line[],
  texts: readonly string[],
  nextOpener: FenceLine | undefined,
): FenceFault {
  const isEmpty = texts.every((text) => text.trim() === "");
  if (isEmpty || opensNothing(document, fence, texts))
    return { kind: "stray", fence, code: unfencedCodeAbove(document, fence), lastLine: fence.openLine };
  // In a sample of Markdown, nothing tells the sample's prose from the document's.
  const isMarkdown =
    MARKDOWN.has(fence.language) ||
    (fence.language === "" &&
      /^(?:#{1,3} \p{Lu}.*\n+)+(?:[-*] |\p{Lu})/u.test(texts.slice(0, 8).join("\n")) &&
      texts.some((text) => text.startsWith("## ")));
  const proseIndex =
    closingTagOf(document, fence, texts) ?? (isMarkdown ? undefined : startOfSwallowedProse(texts, fence.language));
  const prose = lines[proseIndex ?? (nextOpener ? introduction(texts) : -1)];
  const lastLine = document.lines.lastWithText((prose?.number ?? (lines.at(-1)?.number ?? 0) + 1) - 1).number;
  return { kind: "unclosed", fence, prose, nextOpener, isEvident: !(isMarkdown && nextOpener), lastLine };
}

/** The index of the line that closes the tag under which the fence opens. */
function closingTagOf(document: Document, fence: Fence, texts: readonly string[]): number | undefined {
  const name = /^\s*<([A-Za-z][\w.-]*)(?:\s[^<>]*)?>\s*$/.exec(
    document.lines.lastWithText(fence.openLine - 1).text,
  )?.[1];
  const index = texts.findIndex((text) => text.trim() === `</${name}>`);
  return name && index > 0 && !texts.slice(0, index).some((text) => text.includes(`<${name}`)) ? index : undefined;
}

function startOfSwallowedProse(texts: readonly string[], language: string): number | undefined {
  // The first paragraph is the block's content, whatever it reads like.
  const firstText = texts.findIndex((text) => text.trim() !== "");
  const firstGap = texts.findIndex((text, index) => index > firstText && text.trim() === "");
  const found = startOfProse(texts, language);
  if (found === undefined || found > (FREE_TEXT.has(language) ? firstGap : firstText)) return found;
  const later = firstGap === -1 ? undefined : startOfProse(texts.slice(firstGap), language);
  return later === undefined ? undefined : firstGap + later;
}

/** The index of a last, lone line such as "Output:" that introduces the next block, or -1. */
export function introduction(texts: readonly string[]): number {
  const last = texts.findLastIndex((text) => text.trim() !== "");
  const standsAlone = last > 1 && texts[last - 1]?.trim() === "";
  return standsAlone && /^(?:#{2,6} |[*_]*\p{L}.*[:：][*_]*\s*$)/u.test(texts[last] ?? "") ? last : -1;
}

/** The first line of the code that a stray fence was meant to close, if it is the opener that is missing. */
function unfencedCodeAbove(document: Document, fence: Fence): Line | undefined {
  if (fence.node.lang || fence.node.parent?.type !== "root") return undefined;
  let first: Line | undefined;
  let balance = 0;
  for (let number = fence.openLine - 1; number > 0 && !fenceLineOn(document, number); number--) {
    const line = document.lines.get(number);
    if (
      line.start < document.contentStart ||
      /^(?:##|[-*] |\d+\. |\||>)/.test(line.text) ||
      isSentence(line.text) ||
      /^\p{Lu}[^=(]*:$/u.test(line.text)
    )
      break;
    if (isBlank(line.text)) continue;
    first = line;
    balance +=
      isStatement(line.text) || proseScore(line.text.trim(), "sh") <= -2 ? 1 : line.text.startsWith("#") ? 0 : -0.5;
  }
  return balance > 0 && !document.lines.isBlank(fence.openLine - 1) ? first : undefined;
}
