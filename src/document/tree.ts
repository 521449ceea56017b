import type { Nodes, Root } from "mdast";
import { type Limits, nestingError } from "./limits.ts";
import type { Span } from "./span.ts";

interface Placement extends Span {
  readonly parent: Node | undefined;
  /** Among its parent's children. */
  readonly index: number;
  readonly children: readonly Node[];
}

/** mdast calls an ordered list's first number `start`, which here is an offset. */
type Renamed<T> = T extends { type: "list" } ? { readonly firstNumber: number | undefined } : unknown;

type Placed<T> = T extends unknown ? Omit<T, "children" | "position" | "start"> & Placement & Renamed<T> : never;

/** An mdast node that knows its offsets and its parent. */
export type Node = Placed<Nodes>;
export type NodeType = Node["type"];
export type NodeOf<T extends NodeType> = Extract<Node, { type: T }>;

export interface Tree {
  readonly root: NodeOf<"root">;
  readonly byType: ReadonlyMap<NodeType, readonly Node[]>;
  /** The nodes without children, in order. */
  readonly leaves: readonly Node[];
}

export const NO_CHILDREN: readonly Node[] = [];

/** Turns an mdast tree, in place, into nodes with offsets and parents, and indexes them by type. */
export function indexTree(parsed: Root, limits: Limits): Tree {
  const byType = new Map<NodeType, Node[]>();
  const leaves: Node[] = [];

  function place(source: Nodes, parent: Node | undefined, index: number, level: number): void {
    // A list and its item, like a paragraph and its text, are one level to a reader.
    if (level > limits.maxNesting + 2) throw nestingError(source.position?.start.line ?? 1, limits);
    const placement = source as unknown as { -readonly [K in keyof Placement]: Placement[K] };
    const node = source as unknown as Node;
    if (source.type === "list") Object.assign(source, { firstNumber: source.start ?? undefined });
    placement.start = source.position?.start.offset ?? parent?.start ?? 0;
    placement.end = source.position?.end.offset ?? placement.start;
    placement.parent = parent;
    placement.index = index;
    const sameType = byType.get(source.type);
    if (sameType) sameType.push(node);
    else byType.set(source.type, [node]);

    if ("children" in source && source.children.length > 0) {
      const childLevel = source.type === "list" ? level : level + 1;
      let childIndex = 0;
      for (const child of source.children) place(child, node, childIndex++, childLevel);
    } else {
      placement.children = NO_CHILDREN;
      if (parent) leaves.push(node);
    }
  }

  place(parsed, undefined, 0, 0);
  return { root: parsed as unknown as NodeOf<"root">, byType, leaves };
}

export function previousSibling(node: Node): Node | undefined {
  return node.parent?.children[node.index - 1];
}

export function nextSibling(node: Node): Node | undefined {
  return node.parent?.children[node.index + 1];
}

/** The nearest node of one of `types`, starting with `node` itself. */
export function closest<T extends NodeType>(node: Node | undefined, ...types: T[]): NodeOf<T> | undefined {
  let current = node;
  while (current && !(types as NodeType[]).includes(current.type)) current = current.parent;
  return current as NodeOf<T> | undefined;
}

/** The text that a reader sees in `node`. */
export function plainText(node: Node): string {
  if (node.type === "text" || node.type === "inlineCode") return node.value;
  if (node.type === "break") return "\n";
  return node.children.map(plainText).join("");
}

export type List = NodeOf<"list">;
export type Item = NodeOf<"listItem">;

export function itemsOf(list: List): readonly Item[] {
  return list.children as readonly Item[];
}

/** A block that holds running text. */
export function isInlineBlock({ type }: Node): boolean {
  return type === "paragraph" || type === "heading" || type === "tableCell";
}

/** How many `*` or `_` stand at each end of an emphasis or strong node. */
export function markerWidth({ type }: Node): number {
  return type === "strong" ? 2 : 1;
}
