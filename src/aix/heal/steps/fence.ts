import type { Document } from "../../../document/document.ts";
import { type Fence, fenceOf } from "../../../document/fences.ts";
import { arrivingLine, lastBlock, readDraft, type Step } from "../draft.ts";

export function openFence(draft: Document): Fence | undefined {
  const block = lastBlock(draft);
  const fence = block.type === "code" ? fenceOf(draft, block) : undefined;
  return fence?.closeLine === undefined ? fence : undefined;
}

/** What a line must start with to continue the block that starts at `offset`: its margin, list markers blanked. */
export function continuationAt(draft: Document, offset: number): string {
  return draft.text.slice(draft.lines.at(offset).start, offset).replace(/[^\t>]/g, " ");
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
