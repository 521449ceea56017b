import { type Document, perDocument } from "../../src/document/document.ts";
import { fenceOf } from "../../src/document/fences.ts";
import type { Span } from "../../src/document/span.ts";
import type { Node, NodeOf, NodeType } from "../../src/document/tree.ts";
import { pairedTagsOf } from "./raw-html.ts";

/** A node as an excerpt needs it. Of those without children, only text can be divided. */
export interface Part extends Span {
  readonly type: NodeType;
  readonly children: readonly Part[];
}

export interface Reference extends Span {
  readonly definition: Span;
}

/** Plain data, from which an excerpt can be cut without a parser. */
export interface Outline {
  readonly markdown: string;
  readonly root: Part;
  /** The raw HTML that opens and closes each element, inner ones first. */
  readonly tagPairs: readonly (readonly [Span, Span])[];
  readonly references: readonly Reference[];
}

const spanOf = ({ start, end }: Span): Span => ({ start, end });

export function outlineOf(document: Document): Outline {
  const { frontMatter, root } = document;
  const front: Part[] = frontMatter ? [{ type: "yaml", ...spanOf(frontMatter), children: [] }] : [];
  const children = [...front, ...root.children.map((node) => partOf(document, node))];
  return {
    markdown: document.text,
    root: { type: "root", start: 0, end: document.text.length, children },
    tagPairs: pairedTagsOf(document).pairs.map(([opener, closer]) => [spanOf(opener.node), spanOf(closer.node)]),
    references: referencesOf(document),
  };
}

function partOf(document: Document, node: Node): Part {
  const part = { type: node.type, ...spanOf(node) };
  if ((node.type === "code" || node.type === "inlineCode") && node.value !== "")
    return { ...part, children: [{ type: "text", ...extentOfCode(document, node), children: [] }] };
  // Where the text of a link is its address or its label, a part of it would lead elsewhere.
  const isOwnAddress =
    (node.type === "link" && document.text[node.start] !== "[") ||
    (node.type === "linkReference" && node.referenceType !== "full");
  return { ...part, children: isOwnAddress ? [] : node.children.map((child) => partOf(document, child)) };
}

/** The code, without what stands around it. */
export function extentOfCode(document: Document, node: NodeOf<"code" | "inlineCode">): Span {
  if (node.value === "") return spanOf(node);
  if (node.type === "inlineCode") {
    const [, run = "", padding = ""] = /^(`+)(?:( )(?=\s*\S.* \1$))?/s.exec(document.slice(node)) ?? [];
    return { start: node.start + run.length + padding.length, end: node.end - run.length - padding.length };
  }
  const codeLines = node.value.split("\n");
  const first = document.lines.get(document.lines.numberAt(node.start) + (fenceOf(document, node) ? 1 : 0));
  const last = document.lines.get(first.number + codeLines.length - 1);
  return { start: Math.max(first.start, first.end - (codeLines[0]?.length ?? 0)), end: last.end };
}

/** The references to links and footnotes that have a definition, in order. */
export const referencesOf = perDocument((document): Reference[] => {
  const resolve = (
    references: readonly NodeOf<"linkReference" | "imageReference" | "footnoteReference">[],
    definitions: readonly NodeOf<"definition" | "footnoteDefinition">[],
  ): Reference[] => {
    const firstByName = new Map(definitions.toReversed().map((node) => [node.identifier.toUpperCase(), node]));
    return references.flatMap((node) => {
      const definition = firstByName.get(node.identifier.toUpperCase());
      return definition ? { ...spanOf(node), definition: spanOf(definition) } : [];
    });
  };
  return [
    ...resolve([...document.nodes("linkReference"), ...document.nodes("imageReference")], document.nodes("definition")),
    ...resolve(document.nodes("footnoteReference"), document.nodes("footnoteDefinition")),
  ].sort((a, b) => a.start - b.start);
});
