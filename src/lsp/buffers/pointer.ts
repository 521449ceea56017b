import type { Document } from "../../document/document.ts";
import { type LocalAddress, linksOf, localAddress } from "../../document/links.ts";
import type { Span } from "../../document/span.ts";
import type { Node } from "../../document/tree.ts";
import { type Part, partsOf } from "./parts.ts";

/** Text that leads somewhere: to an address in the project, or to the definition of its label. */
export type Pointer = Span & ({ readonly address: LocalAddress } | { readonly definition: Span });

/** By label. */
type Definitions = ReadonlyMap<string, Span>;

const WIKI_LINK = /^\[\[([^|#\\\]]*)(?:#([^|\\\]]+))?/;

/** The innermost one at `offset`, or else one that ends there, where a cursor often stands. */
export function pointerAt(whole: Document, offset: number): Pointer | undefined {
  const parts = partsOf(whole);
  const definitions = { links: definitionsIn(parts, "definition"), notes: definitionsIn(parts, "footnoteDefinition") };
  const near = parts
    .flatMap((part) => pointersIn(part, definitions))
    .filter(({ start, end }) => start <= offset && offset <= end)
    .sort((a, b) => a.end - a.start - (b.end - b.start));
  return near.find(({ end }) => offset < end) ?? near[0];
}

function pointersIn({ document, toWhole }: Part, { links, notes }: Record<"links" | "notes", Definitions>): Pointer[] {
  const inline = [...document.nodes("link"), ...document.nodes("image"), ...document.nodes("definition")];
  const addressed = [...inline.filter((node) => !document.hasDialect(node)), ...linksOf(document)].flatMap((link) => {
    const address = localAddress(link.url);
    return address ? { ...toWhole(link), address } : [];
  });
  const wikiLinks = document.dialectSpans.flatMap((link) => {
    const [written, name = "", heading] = (link.kind === "wiki-link" && WIKI_LINK.exec(document.slice(link))) || [];
    return written ? { ...toWhole(link), address: { path: name.trim(), fragment: heading?.split("#").at(-1) } } : [];
  });
  const labelled = (references: readonly (Node & { identifier: string })[], definitions: Definitions): Pointer[] =>
    references.flatMap((reference) => {
      const definition = definitions.get(reference.identifier);
      return definition ? { ...toWhole(reference), definition } : [];
    });
  return [
    ...addressed,
    ...wikiLinks,
    ...labelled([...document.nodes("linkReference"), ...document.nodes("imageReference")], links),
    ...labelled(document.nodes("footnoteReference"), notes),
  ];
}

/** The first definition of a label wins. */
function definitionsIn(parts: readonly Part[], type: "definition" | "footnoteDefinition"): Definitions {
  const all = parts.flatMap(({ document, toWhole }) =>
    document.nodes(type).map((node) => [node.identifier, toWhole(node)] as const),
  );
  return new Map(all.reverse());
}
