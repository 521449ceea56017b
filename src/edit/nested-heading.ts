import type { Document } from "../document/document.ts";
import { oneLine } from "../document/one-line.ts";
import { type Node, plainText } from "../document/tree.ts";
import { type Heading, parseTitle, quotedTitle, writtenTitle } from "./heading-text.ts";
import { lineRange } from "./part.ts";

/** The heading inside a list, quote or component that the last step of `address` names. */
export function nestedHeadingAt(
  document: Document,
  slugs: ReadonlyMap<Heading, string>,
  address: string,
): Heading | undefined {
  const steps = [address, ...[...address.matchAll(/>/g)].map(({ index }) => address.slice(index + 1))];
  const wanted = new Set(steps.map((step) => parseTitle(step).title.toLowerCase()).filter(Boolean));
  return document.nodes("heading").find((heading) => {
    if (heading.parent?.type === "root") return false;
    const slug = slugs.get(heading) ?? "";
    const line = `@${document.lines.numberAt(heading.start)}`;
    const names = [oneLine(plainText(heading)), writtenTitle(document, heading), slug, `#${slug}`, line];
    return names.some((name) => wanted.has(name.toLowerCase()));
  });
}

export function whyNoSection(document: Document, heading: Heading): string {
  let container: Node = heading;
  while (container.parent?.parent) container = container.parent;
  const { line, end_line } = lineRange(document, container);
  return `the heading ${quotedTitle(heading)} stands inside ${kindOf(container)} on lines ${line}-${end_line}, so it opens no section.`;
}

function kindOf(container: Node): string {
  if (container.type === "mdxJsxFlowElement") return `<${container.name ?? ""}>`;
  if (container.type === "footnoteDefinition") return "a footnote";
  return container.type === "list" ? "a list" : "a quote";
}
