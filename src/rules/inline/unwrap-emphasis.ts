import type { Document } from "../../document/document.ts";
import { replaceEnds } from "../../document/edit.ts";
import { inlineBlockAt } from "../../document/prose.ts";
import type { Restyling } from "../../document/shape.ts";
import { markerWidth, type NodeOf } from "../../document/tree.ts";
import { type Fix, restyle } from "../../engine/fix.ts";
import { isPreformatted } from "../whitespace/verbatim.ts";
import { isAccidental, mayBeContent } from "./accidental-emphasis.ts";

export type Emphasis = NodeOf<"emphasis" | "strong">;

/** Leaves out markers that are content, as in `__init__.py` and `2*3*4`. */
export function meantAsEmphasis<T extends Emphasis>(document: Document, nodes: readonly T[]): T[] {
  return nodes.filter(
    (node) =>
      hugsWords(document, node) &&
      !isAccidental(document, node) &&
      !mayBeContent(document, node) &&
      !isPreformatted(document, node),
  );
}

const OPENS_WORDS = /^(?:[\p{L}\p{N}\p{So}`*_~$€£<#@¿¡\u2E2E"“‘'«「(（[]|!\[|\\.)/u;

/**
 * Whether the markers stand where a writer puts them. The parser pairs any two, also those of
 * `COUNT(*), SUM(*)`, `(.*)-(.*)`, `--exclude=*.o --include=*.c`, `长*宽*高`, `"**" and "**"`, `LIKE '_a_'`,
 * "files named *tmp*" or `^_^ -_-`.
 */
function hugsWords(document: Document, node: Emphasis): boolean {
  const { masked } = document;
  const width = markerWidth(node);
  const [before, after] = [masked.charAt(node.start - 1), masked.charAt(node.end)];
  const content = masked.slice(node.start + width, node.end - width);
  const { parent } = node;
  if (
    (parent?.type === "emphasis" || parent?.type === "strong") &&
    parent.end - parent.start < 500 &&
    !hugsWords(document, parent)
  )
    return false;
  // In "**A* search**" a star is left over, so the pairs are not the writer's.
  const hasSpareStar = [node.start - 1, node.end].some((offset) => masked[offset] === "*" && document.isProse(offset));
  const isQuoted =
    /["'`]/.test(before) && (content.startsWith(before) || (before === "'" && after === "'" && width === 1));
  const lead = masked.slice(Math.max(0, node.start - 60), node.start);
  const isGlob =
    width === 1 &&
    /^[\w.-]+$/.test(content) &&
    /\b(?:named|matching|match(?:es)?|globs?|patterns?|wildcards?)\b:? (?:\S+,? (?:or |and )?){0,2}$/i.test(lead);
  if (hasSpareStar || isQuoted || isGlob || /^[),;?]/.test(content) || /[(=]$/.test(content)) return false;
  return (
    width === 2 ||
    (OPENS_WORDS.test(content) &&
      !/[\p{L}\p{N}./=\\)\]]/u.test(before) &&
      !/[\p{L}\p{N}]/u.test(after) &&
      !/[\\/]$/.test(content))
  );
}

/** Nothing where the bare words would open a block, as "**1. Pack**" would a list. An escape costs more than it saves. */
export function unwrapping(document: Document, node: Emphasis, title: string, restyling: Restyling): Fix | undefined {
  return opensBlock(document, node) ? undefined : restyle(title, replaceEnds(node, markerWidth(node), ""), restyling);
}

function opensBlock(document: Document, node: Emphasis): boolean {
  const width = markerWidth(node);
  const block = inlineBlockAt(document, node.start + width);
  const line = document.lines.at(node.start);
  const lead = document.text.slice(Math.max(block?.start ?? 0, line.start), node.start);
  if (block?.type !== "paragraph" || !/^[\s>]*$/.test(lead)) return false;
  const bare =
    document.text.slice(node.start + width, Math.min(node.end - width, node.start + 14)) +
    document.text.slice(node.end, node.end + 2);
  const opensTask = block.parent?.type === "listItem" && lead === "" && /^\[[ xX]\]\s/.test(bare);
  const opensStatement = document.grammar === "mdx" && line.start === node.start && /^(?:import|export) /.test(bare);
  return /^(?:(?:\d+[.)]|[-+])(?:\s|$)|#+\s|>)/.test(bare) || opensTask || opensStatement;
}
