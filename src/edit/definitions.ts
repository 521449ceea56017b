import { bodiesOf } from "../document/bodies.ts";
import { prefixOf } from "../document/containers.ts";
import { Document } from "../document/document.ts";
import { marginOf, oneLine } from "../document/lines.ts";
import { contains, type Span } from "../document/span.ts";
import type { NodeOf } from "../document/tree.ts";
import { counted } from "../engine/wording.ts";

type Definition = NodeOf<"definition" | "footnoteDefinition">;

interface Use extends Span {
  readonly label: string;
}

export interface KeptDefinitions {
  /** Empty if there are none. */
  readonly text: string;
  /** To close a change's summary. */
  readonly note: string;
}

/** The link and footnote definitions in `removed` that the rest of the document, or `content` in its place, needs. */
export function definitionsToKeep(document: Document, removed: Span, content = ""): KeptDefinitions {
  const atRisk = effectiveDefinitions(document).filter((definition) => contains(removed, definition));
  if (atRisk.length === 0) return { text: "", note: "" };

  // The parser sees a reference only where its label is defined.
  const written = new Document(`${content}\n\n${write(document, atRisk)}`, document.reading);
  const inContent = ({ start }: Span): boolean => start < content.length;
  const redefined = new Set(effectiveDefinitions(written).filter(inContent).map(labelOf));
  const lost = new Map(atRisk.map((definition) => [labelOf(definition), definition]));
  const uses = usesIn(document);
  const needed = new Set(
    [...uses.filter((use) => !contains(removed, use)), ...usesIn(written).filter(inContent)].map(({ label }) => label),
  );
  const kept: Definition[] = [];
  // The set grows as it is walked, since a footnote may itself use a definition.
  for (const label of needed) {
    const definition = lost.get(label);
    if (!definition || redefined.has(label)) continue;
    kept.push(definition);
    if (definition.type === "footnoteDefinition")
      for (const use of uses) if (contains(definition, use)) needed.add(use.label);
  }
  kept.sort((a, b) => a.start - b.start);
  const outermost = kept.filter((definition) => !kept.some((other) => other === definition.parent));
  return {
    text: write(document, outermost),
    note: kept.length > 0 ? `; kept ${counted(kept.length, "definition")} still in use` : "",
  };
}

/** Of several with one label, the first counts. */
function effectiveDefinitions(document: Document): Definition[] {
  const byLabel = new Map<string, Definition>();
  for (const definition of [...document.nodes("definition"), ...document.nodes("footnoteDefinition")])
    if (!byLabel.has(labelOf(definition))) byLabel.set(labelOf(definition), definition);
  return [...byLabel.values()];
}

function usesIn(document: Document): Use[] {
  const parsed = (["linkReference", "imageReference", "footnoteReference"] as const)
    .flatMap((type) => [...document.nodes(type)])
    .map((node) => ({ start: node.start, end: node.end, label: labelOf(node) }));
  // The body of an admonition is parsed apart from the page's definitions, so any brackets in it may be a use.
  const bracketed = bodiesOf(document).flatMap(({ document: { text }, toParent }) =>
    [...text.matchAll(/\[([^[\]]+)\]/g)].map(({ 1: label = "", index }) => ({
      ...toParent({ start: index, end: index + 1 }),
      label: oneLine(label).toLowerCase(),
    })),
  );
  return [...parsed, ...bracketed];
}

function labelOf({ type, identifier }: { type: string; identifier: string }): string {
  return (type.startsWith("footnote") ? "^" : "") + oneLine(identifier).toLowerCase();
}

/** At the top level, also those that stood in a list or quote. A footnote would take in a line directly below it. */
function write(document: Document, definitions: readonly Definition[]): string {
  return definitions
    .map((definition, index) => {
      const width = prefixOf(document, definition).length;
      const lines = document.slice(definition).trim().split("\n");
      const text = lines.map((line) => line.slice(Math.min(width, marginOf(line).length))).join("\n");
      const isTight = definition.type === "definition" && definitions[index - 1]?.type === "definition";
      return (index === 0 ? "" : isTight ? "\n" : "\n\n") + text;
    })
    .join("");
}
