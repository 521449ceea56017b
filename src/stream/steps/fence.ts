import type { Document } from "../../document/document.ts";
import { type Fence, fenceOf } from "../../document/fences.ts";
import { arrivingLine, continuationAt, lastBlock, readDraft, type Step } from "../draft.ts";

function openFence(draft: Document): Fence | undefined {
  const block = lastBlock(draft);
  const fence = block.type === "code" ? fenceOf(draft, block) : undefined;
  return fence?.closeLine === undefined ? fence : undefined;
}

export const closeFence: Step = (draft) => {
  const fence = openFence(draft);
  if (!fence) return undefined;
  const line = arrivingLine(draft);
  const margin = continuationAt(draft, fence.node.start);
  const unindented = line.text.slice(/^[ \t>]*/.exec(line.text.slice(0, margin.length))?.[0].length).trimStart();
  const mayBeCloser = line.number > fence.openLine && fence.run.startsWith(unindented);
  const closed = (mayBeCloser ? draft.text.slice(0, line.start) : `${draft.text}\n`) + margin + fence.run;
  // A blank line ends a quote, and its fence with it. A closer would then open another.
  return openFence(readDraft(closed)) ? undefined : closed;
};
