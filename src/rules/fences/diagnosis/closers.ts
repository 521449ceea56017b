import { CODE_INDENT, indentOf, prefixOf } from "../../../document/containers.ts";
import type { Document } from "../../../document/document.ts";
import { bodyLines, type Fence, fenceOf } from "../../../document/fences.ts";
import { FREE_TEXT } from "../../../document/languages.ts";
import { marginOf } from "../../../document/lines.ts";
import { closest, previousSibling } from "../../../document/tree.ts";
import { insideLiterals, startOfProse } from "../../../document/unmarked/prose-or-code.ts";
import type { FaultOf, FenceFault } from "./faults.ts";
import {
  countBareRun,
  type FenceLine,
  fenceLineOn,
  fenceLinesAfter,
  nextFenceLine,
  stanceOf,
  unindented,
} from "./fence-lines.ts";
import { introduction, missingCloser, opensNothing } from "./missing-closer.ts";
import { findFalseCloser, findGluedCloser } from "./near-closers.ts";
import { findNesting } from "./wrapping.ts";

/** Why a block does not end where its author meant it to, if it does not. */
export function diagnoseEnd(document: Document, fence: Fence): FenceFault | undefined {
  if (repeatsCloser(document, fence)) return { kind: "stray", fence, code: undefined, lastLine: fence.openLine };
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

/** A bare fence directly under a closer and over a blank line, without which the fences below pair off. */
function repeatsCloser(document: Document, { node, openLine }: Fence): boolean {
  const above = previousSibling(node);
  if (node.lang || above?.type !== "code" || !document.lines.isBlank(openLine + 1)) return false;
  const following = fenceLinesAfter(document, openLine);
  return (
    fenceOf(document, above)?.closeLine === openLine - 1 &&
    following[0]?.info === "" &&
    countBareRun(following, 0) % 2 === 0 &&
    stanceOf(document, following[0]) === "opens"
  );
}

/** A line inside the block that opens another, and would have closed this one but for its language. */
function innerOpener(document: Document, fence: Fence): FenceLine | undefined {
  for (let after = fence.openLine; ; ) {
    const next = nextFenceLine(document, after);
    if (!next || next.line.number > fence.lastBodyLine) return undefined;
    const margin = prefixOf(document, fence.node).length;
    const isRival = next.run.startsWith(fence.run) && next.column < margin + CODE_INDENT;
    if (isRival && next.info !== "" && !marginOf(next.line.text.slice(margin)).includes(">")) return next;
    after = next.line.number;
  }
}

function closerThatOpens(document: Document, fence: Fence): FenceLine | undefined {
  if (fence.closeLine === undefined) return undefined;
  const next = nextFenceLine(document, fence.closeLine);
  if (next?.info !== "") return undefined;
  const closer = fenceLineOn(document, fence.closeLine);
  if (!closer || next.run !== closer.run || next.column !== closer.column) return undefined;
  const hasGluedCloser = !FREE_TEXT.has(fence.language) && fence.node.value.includes(`${fence.run}\n\n`);
  return (hasGluedCloser || stanceOf(document, closer) !== "closes") && stanceOf(document, next) !== "opens"
    ? closer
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
