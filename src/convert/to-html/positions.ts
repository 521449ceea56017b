import type { Root } from "mdast";
import type { Document } from "../../document/document.ts";
import type { Node } from "../../document/tree.ts";

/** The document's tree with mdast's positions, which the HTML utilities carry over to what they make. */
export function withPositions({ root, lines }: Document): Root {
  const point = (offset: number): object => ({ ...lines.position(offset), offset });
  const place = (node: Node): void => {
    Object.assign(node, { position: { start: point(node.start), end: point(node.end) } });
    for (const child of node.children) place(child);
  };
  place(root);
  return root as unknown as Root;
}
