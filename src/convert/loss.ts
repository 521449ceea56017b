import type { Nodes } from "hast";
import type { Span } from "../document/span.ts";

/** Something that a conversion could not carry over as it was. */
export interface Loss {
  /** In the input, from 1. */
  readonly line: number;
  /** What was there and what became of it. */
  readonly message: string;
}

/** Reports a loss at its place in the document being written out. */
export type Lose = (at: Span, message: string) => void;

/** Reports a loss at a node of an HTML tree. */
export type LoseNode = (node: Pick<Nodes, "position">, message: string) => void;

/** For a tree that was parsed from the input, so that its lines are the input's. */
export function losingInto(losses: Loss[]): LoseNode {
  return ({ position }, message) => void losses.push({ line: position?.start.line ?? 1, message });
}

export function ignoreLoss(): void {}
