import type { Document } from "./document.ts";
import { definitionsOf } from "./links.ts";
import { isInlineBlock, type Node, type NodeOf } from "./tree.ts";

/** A node reduced to what a reader can tell apart. Two documents with equal shapes render the same. */
export interface Shape {
  readonly type: string;
  readonly value?: string;
  readonly traits?: Readonly<Record<string, unknown>>;
  readonly children: readonly Shape[];
}

/** A declared change of style: what stands in place of a shape whose children are already changed. */
export type Restyling = (shape: Shape) => readonly Shape[];

export function shapeOf(document: Document, restyling?: Restyling): Shape {
  function reduce(node: Node): readonly Shape[] {
    if (node.type === "definition") return [];
    const children = tidyText(node.children.flatMap(reduce), isInlineBlock(node));
    const shape = {
      ...describe(document, node),
      children: node.type === "tableRow" ? withoutEmptyTail(children) : children,
    };
    return restyling ? restyling(shape) : [shape];
  }
  const frontMatter = document.frontMatter
    ? [{ type: "frontMatter", value: document.slice(document.frontMatter), children: [] }]
    : [];
  const root = {
    type: "root",
    children: [
      ...(restyling ? frontMatter.flatMap(restyling) : frontMatter),
      ...document.root.children.flatMap(reduce),
    ],
  };
  return restyling?.(root)[0] ?? root;
}

function describe(document: Document, node: Node): Omit<Shape, "children"> {
  switch (node.type) {
    case "heading":
      return { type: node.type, traits: { depth: node.depth } };
    case "list":
      return { type: node.type, traits: { firstNumber: node.firstNumber } };
    case "listItem":
      return { type: node.type, traits: { checked: node.checked } };
    case "table":
      return { type: node.type, traits: { align: node.align } };
    case "code":
      return { type: node.type, value: node.value, traits: { lang: node.lang, meta: node.meta } };
    case "inlineCode":
      return { type: node.type, value: node.value.replaceAll("\n", " ") };
    case "html":
      return /^<br\s*\/?>$/i.test(node.value) ? { type: "break" } : { type: node.type, value: node.value.trim() };
    case "link":
    case "image":
      return describeLink(node.type, node, node);
    case "linkReference":
    case "imageReference":
      return describeLink(node.type.replace("Reference", ""), node, definitionsOf(document).get(node.identifier));
    case "footnoteReference":
    case "footnoteDefinition":
      return { type: node.type, value: node.identifier };
    case "mdxJsxFlowElement":
    case "mdxJsxTextElement":
      return node.name === "br" ? { type: "break" } : { type: node.type, value: describeElement(node) };
    default:
      return "value" in node ? { type: node.type, value: node.value } : { type: node.type };
  }
}

function describeLink(
  type: string,
  node: Node,
  address?: { url: string; title?: string | null },
): Omit<Shape, "children"> {
  return { type, traits: { url: address?.url, title: address?.title ?? null, alt: "alt" in node ? node.alt : null } };
}

/** A JSX element's name and attributes, without positions. */
function describeElement({ name, attributes }: NodeOf<"mdxJsxFlowElement" | "mdxJsxTextElement">): string {
  return JSON.stringify([name, attributes], (key, value: unknown) =>
    key === "position" || key === "data" ? undefined : value,
  );
}

/** Joins neighbouring text and collapses its white space, as a browser does. */
function tidyText(shapes: readonly Shape[], trimsEnds: boolean): Shape[] {
  const joined: Shape[] = [];
  for (const shape of shapes) {
    const last = joined.at(-1);
    if (shape.type === "text" && last?.type === "text")
      joined[joined.length - 1] = { ...last, value: `${last.value}${shape.value}` };
    else joined.push(shape);
  }
  return joined.flatMap((shape, index) => {
    if (shape.type !== "text") return [shape];
    let value = (shape.value ?? "").replace(/[ \t\n]+/g, " ");
    if (joined[index - 1]?.type === "break" || (trimsEnds && index === 0)) value = value.replace(/^ /, "");
    if (joined[index + 1]?.type === "break" || (trimsEnds && index === joined.length - 1))
      value = value.replace(/ $/, "");
    return value === "" ? [] : [{ ...shape, value }];
  });
}

/** A short row renders as one padded with empty cells. */
function withoutEmptyTail(cells: readonly Shape[]): readonly Shape[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell.children.length > 0) + 1);
}

export function shapesAreEqual(a: Shape, b: Shape): boolean {
  return (
    a.type === b.type &&
    a.value === b.value &&
    a.children.length === b.children.length &&
    JSON.stringify(a.traits) === JSON.stringify(b.traits) &&
    a.children.every((child, index) => shapesAreEqual(child, b.children[index] as Shape))
  );
}
