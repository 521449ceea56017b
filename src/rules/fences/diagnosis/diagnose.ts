import { type Document, perDocument } from "../../../document/document.ts";
import { type Fence, fencesOf } from "../../../document/fences.ts";
import type { Span } from "../../../document/span.ts";
import { diagnoseEnd } from "./closers.ts";
import type { FaultOf, FenceFault } from "./faults.ts";
import { fenceLineOn, stanceOf } from "./fence-lines.ts";
import { findGluedCode, findMissedOpeners } from "./openers.ts";
import { findWrapping } from "./wrapping.ts";

/** `garbles` is the text that the parser reads inside out because of the fault. */
export type Diagnosed<F = FenceFault> = F & { readonly garbles: Span };

/**
 * One wrong fence turns every later closer into an opener, and several rules could claim the result.
 * So fences are diagnosed together: each fault gets one explanation, and its echoes get none.
 */
const diagnose = perDocument((document): readonly Diagnosed[] => {
  if (!document.text.includes("```") && !document.text.includes("~~~")) return [];
  const fences = fencesOf(document);
  const missedOpeners = findMissedOpeners(document);
  const faults: Diagnosed[] = [];
  let nextFence = 0;
  let nextOpener = 0;

  while (nextFence < fences.length || nextOpener < missedOpeners.length) {
    const fence = fences[nextFence];
    const missed = missedOpeners[nextOpener];
    const isFenceFirst = fence !== undefined && (!missed || fence.opener.start < missed.opener.start);
    const fault = isFenceFirst ? diagnoseFence(document, fence) : missed;
    const start = isFenceFirst ? fence.opener.start : (missed?.opener.start ?? 0);
    if (isFenceFirst) nextFence++;
    else nextOpener++;
    // After an earlier fault, a spare fence may belong to a block that this fault still hides.
    if (!fault || (fault.kind === "stray" && faults.length > 0)) continue;
    // Only the fault before it shows that this is no code.
    if (fault.kind === "glued-opener" && fault.follows && faults.at(-1)?.kind !== fault.kind) continue;

    let end = Math.max(document.lines.get(fault.lastLine).end, isFenceFirst ? fence.node.end : 0);
    const next = missedOpeners[nextOpener];
    // The echoes of a row of glued openers are left to the last, so that one pass mends them all.
    const isFollowed = fault.kind === "glued-opener" && next?.kind === "glued-opener" && next.follows;
    for (let echo = fences[nextFence]; echo && isEcho(document, echo, fault); echo = fences[++nextFence]) {
      if (!isFollowed) end = Math.max(end, echo.node.end);
      else if (echo.openLine > fault.lastLine) break;
    }
    while ((missedOpeners[nextOpener]?.opener.start ?? Number.POSITIVE_INFINITY) < end) nextOpener++;
    faults.push({ ...fault, garbles: { start, end } });
  }
  return faults;
});

function diagnoseFence(document: Document, fence: Fence): FenceFault | undefined {
  return findWrapping(document, fence) ?? findGluedCode(document, fence) ?? diagnoseEnd(document, fence);
}

/** A block that the parser opened at what was meant as a closer. */
function isEcho(document: Document, fence: Fence, fault: FenceFault): boolean {
  if (fence.openLine <= fault.lastLine) return true;
  const opener = fenceLineOn(document, fence.openLine);
  return opener !== undefined && fault.kind !== "glued-code" && stanceOf(document, opener) !== "opens";
}

export function fenceFaults<K extends FenceFault["kind"]>(document: Document, ...kinds: K[]): Diagnosed<FaultOf<K>>[] {
  return diagnose(document).filter((fault): fault is Diagnosed<FaultOf<K>> => (kinds as string[]).includes(fault.kind));
}
