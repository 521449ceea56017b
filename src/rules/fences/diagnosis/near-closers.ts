import type { Document } from "../../../document/document.ts";
import type { Fence } from "../../../document/fences.ts";
import { FREE_TEXT, KNOWN_LANGUAGES } from "../../../document/languages.ts";
import { isBlank, type Line } from "../../../document/lines.ts";
import { insideLiterals, isSentence, proseScore, STRONG } from "../../../document/unmarked/prose-or-code.ts";
import type { FaultOf } from "./faults.ts";
import { type FenceLine, fenceLineOn, fenceLinesAfter, stanceOf } from "./fence-lines.ts";

export function findGluedCloser(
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
export function findFalseCloser(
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
