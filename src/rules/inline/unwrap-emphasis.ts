import type { Document } from "../../document/document.ts";
import { type Edit, insert, remove } from "../../document/edit.ts";
import { inlineBlockAt } from "../../document/prose.ts";
import type { Restyling } from "../../document/shape.ts";
import { markerWidth, type NodeOf } from "../../document/tree.ts";
import { type Fix, restyle } from "../fix.ts";
import { isPreformatted } from "../style/verbatim.ts";
import { isAccidental, mayBeContent } from "./accidental-emphasis.ts";

export type Emphasis = NodeOf<"emphasis" | "strong">;

/** Leaves out markers that are content, as in `__init__.py` and `2*3*4`. */
export function meantAsEmphasis<T extends Emphasis>(document: Document, nodes: readonly T[]): T[] {
  return nodes.filter(
    (node) => !isAccidental(document, node) && !mayBeContent(document, node) && !isPreformatted(document, node),
  );
}

/** Offers no fix where the bare words would open an MDX statement, which has no escape. */
export function unwrapping(document: Document, node: Emphasis, title: string, restyling: Restyling): Fix | undefined {
  const words = document.slice(node).replace(/[*_]/g, "") + document.text.charAt(node.end);
  const opensStatement =
    document.grammar === "mdx" &&
    document.lines.at(node.start).start === node.start &&
    /^(?:import|export) /.test(words);
  return opensStatement ? undefined : restyle(title, unwrap(document, node), restyling);
}

function unwrap(document: Document, node: Emphasis): Edit[] {
  const width = markerWidth(node);
  const textStart = node.start + width;
  const block = inlineBlockAt(document, textStart);
  const lead = document.text.slice(Math.max(block?.start ?? 0, document.lines.at(node.start).start), node.start);
  // "**1. Pack**" would become a list.
  const bare =
    document.text.slice(textStart, Math.min(node.end - width, textStart + 12)) +
    document.text.slice(node.end, node.end + 2);
  const opensBlock =
    block?.type === "paragraph" && /^[\s>]*$/.test(lead)
      ? /^(?:\d+(?=[.)](?:\s|$))|(?=[-+](?:\s|$)|#+\s|>))/.exec(bare)?.[0]
      : undefined;
  const opensTask = block?.parent?.type === "listItem" && lead === "" && /^\[[ xX]\]\s/.test(bare);
  const escapeAt = textStart + (opensBlock?.length ?? 0);
  return [
    remove({ start: node.start, end: textStart }),
    ...(opensBlock === undefined && !opensTask
      ? []
      : [insert(escapeAt < node.end - width ? escapeAt : node.end, "\\")]),
    remove({ start: node.end - width, end: node.end }),
  ];
}
