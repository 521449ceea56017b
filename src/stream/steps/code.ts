import type { Document } from "../../document/document.ts";
import { type Fence, fenceOf } from "../../document/fences.ts";
import { marginOf } from "../../document/lines.ts";
import {
  arrivingLine,
  continuationAt,
  endPhrase,
  lastBlock,
  type Mark,
  type Phrase,
  readDraft,
  type Step,
} from "../draft.ts";

/** Adds the closer of an open fence, in the place of any half of one. */
export const closeFence: Step = (draft) => {
  const fence = openFence(draft);
  if (!fence) return undefined;
  const line = arrivingLine(draft);
  const margin = continuationAt(draft, fence.node.start);
  const unindented = line.text.slice(marginOf(line.text.slice(0, margin.length)).length).trimStart();
  const mayBeCloser = line.number > fence.openLine && fence.run.startsWith(unindented);
  const closed = (mayBeCloser ? draft.text.slice(0, line.start) : `${draft.text}\n`) + margin + fence.run;
  // A blank line ends a quote, and its fence with it. A closer would then open another.
  return openFence(readDraft(closed)) ? undefined : closed;
};

function openFence(draft: Document): Fence | undefined {
  const block = lastBlock(draft);
  const fence = block.type === "code" ? fenceOf(draft, block) : undefined;
  return fence?.closeLine === undefined ? fence : undefined;
}

export function closeCodeSpan(draft: Document, phrase: Phrase, mark: Mark): string | undefined {
  // In "don`t" it is an apostrophe, and three within a line are a misplaced fence.
  if (!/^``?$/.test(mark.text) || /[A-Za-z\d]/.test(mark.before)) return undefined;
  const rest = draft.text.slice(mark.end, phrase.end);
  // Prose that names the character: "a ` sign", "a backtick (`)".
  if (mark.text === "`" && (/^\s/.test(rest) || /^(?:\(\)|""|'')$/.test(mark.before + mark.after))) return undefined;
  // Leave out half a closer and, in a table, half an escaped pipe.
  const code = rest.replace(lastBlock(draft).type === "table" ? /(?<!`)`+$|\\$/ : /(?<!`)`+$/, "");
  if (code.trim() === "") return draft.text.slice(0, mark.start);
  return endPhrase(draft, phrase, mark.end, code + mark.text);
}
