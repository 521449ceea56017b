import { CODE_INDENT, indentOf, prefixOf } from "../../../document/containers.ts";
import type { Document } from "../../../document/document.ts";
import type { Fence } from "../../../document/fences.ts";
import { findFrontMatter } from "../../../document/front-matter.ts";
import { FREE_TEXT, MARKDOWN } from "../../../document/languages.ts";
import { isBlank } from "../../../document/lines.ts";
import { proseScore } from "../../../document/unmarked/prose-or-code.ts";
import type { FaultOf } from "./faults.ts";
import { countBareRun, type FenceLine, fenceLineOn, fenceLinesAfter, stanceOf } from "./fence-lines.ts";

/** Languages with which editors wrap a prompt file. */
const PROMPT_WRAPPERS = new Set(["prompt", "chatagent", "chatmode", "instructions", "skill", "mdc"]);

export function findWrapping(document: Document, fence: Fence): FaultOf<"wrapped"> | undefined {
  if (fence.node !== document.root.children[0] || document.parent || document.frontMatter) return undefined;
  const { language, openLine, run } = fence;
  const holdsPrompt =
    PROMPT_WRAPPERS.has(language) && findFrontMatter(document.text, fence.opener.end + 1) !== undefined;
  const isEvident = MARKDOWN.has(language) || holdsPrompt;
  // A title or file name on the fence makes it a sample.
  if ((!isEvident && language !== "") || fence.node.meta) return undefined;

  const lastLine = document.lines.lastWithText(document.lines.count).number;
  const last = fenceLineOn(document, lastLine);
  const inner = fenceLinesAfter(document, openLine, Number.POSITIVE_INFINITY);
  const endsWithCloser = last !== undefined && lastLine > openLine + 1 && last.info === "" && last.run.startsWith(run);
  if (!isEvident && !readsAsMarkdown(fence)) return undefined;
  if (endsWithCloser && (fence.closeLine === lastLine || pairsOff(document, inner.slice(0, -1)))) {
    return { kind: "wrapped", fence, closer: last, isEvident, lastLine };
  }
  // An answer that was cut off never reached its closer.
  const isCutOff = isEvident && inner.length > 0 && inner[0]?.info !== "" && pairsOff(document, inner);
  return isCutOff ? { kind: "wrapped", fence, closer: undefined, isEvident: false, lastLine } : undefined;
}

/** Whether the fence lines, read as a document of their own, open and close in turn. */
function pairsOff(document: Document, fenceLines: readonly FenceLine[]): boolean {
  let open: FenceLine | undefined;
  for (const fenceLine of fenceLines) {
    if (open) {
      if (fenceLine.info === "" && fenceLine.run.startsWith(open.run)) open = undefined;
    } else {
      if (fenceLine === fenceLines[0] && stanceOf(document, fenceLine) === "closes") return false;
      open = fenceLine;
    }
  }
  return !open;
}

function readsAsMarkdown({ node }: Fence): boolean {
  const lines = node.value.split("\n").filter((line) => line.trim() !== "");
  const scores = lines.map((line) => proseScore(line, ""));
  const has = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  const isMostlyProse = scores.filter((score) => score < 0).length * 4 < scores.length;
  return /^#{1,2} /.test(lines[0] ?? "") && has(/^##+ /) && has(/^(?:[-*] |\d\. |\*\*|\|)/) && isMostlyProse;
}

/** Finds the spare closer which shows that the fences inside `fence` were meant as its content. */
export function findNesting(document: Document, fence: Fence, isInLiteral: boolean): FaultOf<"nested"> | undefined {
  const following = rivalFenceLines(document, fence);
  const holdsText = isInLiteral || FREE_TEXT.has(fence.language);
  const open: FenceLine[] = [];
  let longestInner = 0;
  for (const [index, fenceLine] of following.entries()) {
    const stance = stanceOf(document, fenceLine);
    const inner = open.at(-1);
    if (fenceLine.info !== "") {
      if (inner && !MARKDOWN.has(inner.info)) return undefined;
      open.push(fenceLine);
    } else if (inner) {
      if (stance === "opens" && inner.info === "") return undefined;
      open.pop();
    } else {
      const leavesPairs = countBareRun(following, index + 1) % 2 === 0;
      const isInnerOpener = stance === "opens" || (stance === undefined && fenceLine.column > fence.column);
      if (leavesPairs && !isInnerOpener) {
        const { number } = fenceLine.line;
        return longestInner > 0
          ? { kind: "nested", fence, closer: fenceLine, longestInner, lastLine: number }
          : undefined;
      }
      if (longestInner === 0 && !(holdsText && isInnerOpener)) return undefined;
      open.push(fenceLine);
    }
    longestInner = Math.max(longestInner, fenceLine.run.length);
  }
  return undefined;
}

/** The later fence lines in the same container that are long enough, and far enough left, to end `fence`. */
function rivalFenceLines(document: Document, fence: Fence): FenceLine[] {
  const margin = prefixOf(document, fence.node).length;
  const rivals: FenceLine[] = [];
  let checked = fence.openLine;
  for (const fenceLine of fenceLinesAfter(document, fence.openLine)) {
    for (; margin > 0 && checked < fenceLine.line.number; checked++) {
      const line = document.lines.get(checked + 1);
      if (!isBlank(line.text) && indentOf(line) < margin) return rivals;
    }
    if (fenceLine.run.startsWith(fence.run) && fenceLine.column < margin + CODE_INDENT) rivals.push(fenceLine);
  }
  return rivals;
}
