import { CODE_INDENT, indentOf, prefixOf } from "../../../document/containers.ts";
import type { Document } from "../../../document/document.ts";
import { bodyLines, type Fence } from "../../../document/fences.ts";
import { isBlank, type Line, marginOf } from "../../../document/lines.ts";
import { closest } from "../../../document/tree.ts";
import { FREE_TEXT, KNOWN_LANGUAGES, MARKDOWN } from "../languages.ts";
import { insideLiterals, isSentence, isStatement, proseScore, STRONG, startOfProse } from "../prose-or-code.ts";
import type { FaultOf, FenceFault } from "./faults.ts";
import { countBareRun, type FenceLine, fenceLineOn, fenceLinesAfter, stanceOf, unindented } from "./fence-lines.ts";
import { findNesting } from "./wrapping.ts";

/** Why a block does not end where its author meant it to, if it does not. */
export function diagnoseEnd(document: Document, fence: Fence): FenceFault | undefined {
  const nextOpener = innerOpener(document, fence) ?? closerThatOpens(document, fence);
  if (fence.closeLine !== undefined && !nextOpener) return undefined;

  const lines = document.lines.range(fence.openLine + 1, nextOpener ? nextOpener.line.number - 1 : fence.lastBodyLine);
  const texts = unindented(document, fence, lines);
  // A fence line with no language shows nothing by itself: the count of the others must be off too.
  const isAmiss =
    nextOpener?.info !== "" || countBareRun(fenceLinesAfter(document, nextOpener.line.number), 0) % 2 === 1;
  const prose = startOfProse(texts, fence.language);
  const nearMiss =
    isAmiss &&
    (findGluedCloser(document, fence, lines, nextOpener) ??
      findFalseCloser(document, fence, FREE_TEXT.has(fence.language) ? lines : lines.slice(0, prose), nextOpener));
  if (nearMiss) return nearMiss;
  if (!nextOpener) return findOutdenting(document, fence) ?? missingCloser(document, fence, lines, texts, undefined);

  const isInLiteral = insideLiterals([...texts, ""], fence.language).at(-1) === true;
  const mayHoldFences = FREE_TEXT.has(fence.language) || isInLiteral || prose === undefined;
  const nesting =
    mayHoldFences && !opensNothing(document, fence, texts) ? findNesting(document, fence, isInLiteral) : undefined;
  if (nesting) return nesting;
  const isOpenerCertain = nextOpener.info !== "" || prose !== undefined;
  return isAmiss && (isOpenerCertain || introduction(texts) !== -1)
    ? missingCloser(document, fence, lines, texts, nextOpener)
    : undefined;
}

/** A line inside the block that opens another, and would have closed this one but for its language. */
function innerOpener(document: Document, fence: Fence): FenceLine | undefined {
  for (let after = fence.openLine; ; ) {
    const [next] = fenceLinesAfter(document, after, 1);
    if (!next || next.line.number > fence.lastBodyLine) return undefined;
    const margin = prefixOf(document, fence.node).length;
    const isRival = next.run.startsWith(fence.run) && next.column < margin + CODE_INDENT;
    if (isRival && next.info !== "" && marginOf(next.line.text.slice(margin)).includes(">") === false) return next;
    after = next.line.number;
  }
}

function closerThatOpens(document: Document, fence: Fence): FenceLine | undefined {
  const closer = fence.closeLine === undefined ? undefined : fenceLineOn(document, fence.closeLine);
  if (!closer) return undefined;
  const [next] = fenceLinesAfter(document, closer.line.number, 1);
  if (next?.info !== "" || next.run !== closer.run || next.column !== closer.column) return undefined;
  const hasGluedCloser = !FREE_TEXT.has(fence.language) && fence.node.value.includes(`${fence.run}\n\n`);
  return (hasGluedCloser || stanceOf(document, closer) !== "closes") && stanceOf(document, next) !== "opens"
    ? closer
    : undefined;
}

function findGluedCloser(
  document: Document,
  fence: Fence,
  lines: readonly Line[],
  nextOpener: FenceLine | undefined,
): FaultOf<"glued-closer"> | undefined {
  const { run } = fence;
  for (const line of lines) {
    const text = line.text.trimEnd();
    const at = text.lastIndexOf(run);
    if (at === -1) continue;
    const before = text.slice(0, at);
    const after = text.slice(at + run.length);
    const followsCode =
      !isBlank(before.replace(/(?<![`~\u200B\uFEFF])[`~\u200B\uFEFF]+$/, "")) && !before.includes(run);
    // Prose that mentions a fence sets it off with a space.
    const isMention = FREE_TEXT.has(fence.language) && /\s$/.test(before);
    if (followsCode && !isMention && (after === "" || isSentence(after.trim()))) {
      return {
        kind: "glued-closer",
        fence,
        line,
        run: { start: line.start + at, end: line.start + at + run.length },
        lastLine: line.number,
      };
    }
  }
  const followsCodeDirectly = nextOpener && !document.lines.isBlank(nextOpener.line.number - 1);
  const [firstWord = ""] = nextOpener?.info.split(" ") ?? [];
  if (!followsCodeDirectly || KNOWN_LANGUAGES.has(firstWord) || proseScore(nextOpener.info, "") < STRONG)
    return undefined;
  return { kind: "glued-closer", fence, line: nextOpener.line, run: nextOpener, lastLine: nextOpener.line.number };
}

const NEAR_CLOSER = /^[ \t>\u00A0\u200B\uFEFF]*(`{2,}|~{3,}|'{3}|[´‘’]{3}|｀{3})[ \t\u00A0\u200B]*$/;

/** A closer that is too short, too far right, of the wrong character, or that repeats the language. */
function findFalseCloser(
  document: Document,
  fence: Fence,
  lines: readonly Line[],
  nextOpener: FenceLine | undefined,
): FaultOf<"false-closer"> | undefined {
  const endsBlock = (line: Line): boolean => document.lines.isBlank(line.number + 1);
  const inLiteral = insideLiterals(
    lines.map(({ text }) => text),
    fence.language,
  );
  let inner: FenceLine | undefined;
  for (const [index, line] of lines.entries()) {
    const fenceLine = fenceLineOn(document, line.number);
    if (inner) {
      if (fenceLine?.info === "" && fenceLine.run.startsWith(inner.run)) inner = undefined;
    } else if (fenceLine && stanceOf(document, fenceLine) === "opens") {
      inner = fenceLine;
    } else if (
      index > 0 &&
      NEAR_CLOSER.test(line.text) &&
      !inLiteral[index] &&
      (fenceLine?.column === fence.column || endsBlock(line))
    ) {
      return { kind: "false-closer", fence, line, lastLine: line.number };
    }
  }
  if (!nextOpener || nextOpener.info !== fence.node.lang || !endsBlock(nextOpener.line)) return undefined;
  const [next] = fenceLinesAfter(document, nextOpener.line.number, 1);
  const isCloser = next?.info !== "" && !document.lines.isBlank(nextOpener.line.number - 1);
  return isCloser
    ? { kind: "false-closer", fence, line: nextOpener.line, lastLine: nextOpener.line.number }
    : undefined;
}

function findOutdenting(document: Document, fence: Fence): FaultOf<"outdented"> | undefined {
  if (!closest(fence.node, "listItem", "blockquote")) return undefined;
  const following = fenceLinesAfter(document, fence.lastBodyLine);
  const [closer] = following;
  if (closer?.info !== "" || !closer.run.startsWith(fence.run)) return undefined;
  const stance = stanceOf(document, closer);
  const isSpare = countBareRun(following, 1) % 2 === 0;
  if (stance !== "closes" && (!isSpare || (stance === "opens" && following[1]?.info === ""))) return undefined;
  const firstOutside = document.lines.get(fence.lastBodyLine + 1);
  const isNextItem = bodyLines(document, fence).length > 0 && /^[ \t>]*\d+[.)] /.test(firstOutside.text);
  return isNextItem && indentOf(firstOutside) < fence.column && !isSpare
    ? undefined
    : { kind: "outdented", fence, closer, lastLine: closer.line.number };
}

/** A fence with no language that stands where a closer would, with only prose or nothing below it. */
function opensNothing(document: Document, fence: Fence, texts: readonly string[]): boolean {
  if (fence.node.lang || !document.lines.isBlank(fence.openLine + 1)) return false;
  const first = texts.findIndex((text) => text.trim() !== "");
  return first === -1 || /^-{3,}\s*$/.test(texts[first] ?? "") || startOfProse(texts, "") === first;
}

function missingCloser(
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
    closingTagOf(document, fence, texts) ?? (isMarkdown ? undefined : swallowedProse(texts, fence.language));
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

function swallowedProse(texts: readonly string[], language: string): number | undefined {
  // The first paragraph is the block's content, whatever it reads like.
  const firstText = texts.findIndex((text) => text.trim() !== "");
  const firstGap = texts.findIndex((text, index) => index > firstText && text.trim() === "");
  const found = startOfProse(texts, language);
  if (found === undefined || found > (FREE_TEXT.has(language) ? firstGap : firstText)) return found;
  const later = firstGap === -1 ? undefined : startOfProse(texts.slice(firstGap), language);
  return later === undefined ? undefined : firstGap + later;
}

/** The index of a last, lone line such as "Output:" that introduces the next block, or -1. */
function introduction(texts: readonly string[]): number {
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
      line.start < (document.frontMatter?.end ?? 0) ||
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
