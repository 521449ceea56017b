import type { HealOptions } from "./mend.ts";
import { Window } from "./window.ts";

export type { HealOptions };

/** What to show after a chunk. */
export interface HealedFrame {
  /** The top-level blocks that this chunk settled, exactly as they arrived. They never change or come again. */
  readonly settled: readonly string[];
  /** All that follows the settled blocks, healed. It replaces the last frame's tail. */
  readonly tail: string;
  /** Every block settled so far, and the tail: `heal` of all that has arrived. */
  readonly text: string;
}

export interface Healer {
  push(chunk: string): HealedFrame;
  /** Settles the rest as it arrived, unhealed, and makes the healer ready for another answer. */
  end(): HealedFrame;
}

/** A half-arrived answer, made fit to show: what is open is closed, and what cannot be judged yet is held back. */
export function heal(text: string, options: HealOptions = {}): string {
  return createHealer(options).push(text).text;
}

/** Heals an answer as it arrives, at a cost per chunk that does not grow with the answer. */
export function createHealer(options: HealOptions = {}): Healer {
  let window = new Window();
  let settledText = "";

  function frame(tail: string): HealedFrame {
    const settled = window.takeSettled();
    settledText += settled.join("");
    return { settled, tail, text: settledText + tail };
  }

  return {
    push(chunk) {
      if (typeof chunk !== "string")
        throw new TypeError(
          `expected text, not ${chunk === null ? "null" : typeof chunk}. Skip deltas that have none.`,
        );
      window.append(chunk);
      return frame(window.healedTail(options));
    },
    end() {
      window.finish();
      const last = frame("");
      window = new Window();
      settledText = "";
      return last;
    },
  };
}
