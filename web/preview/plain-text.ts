import type { Element, Parents, RootContent } from "hast";
import { attribute, classesOf, elementsIn, HEADINGS, hasClass, isElement, textIn } from "../../src/convert/hast.ts";
import { backticksAround } from "../../src/document/syntax.ts";

const BLOCKS = [
  ...HEADINGS,
  ..."blockquote dd details div dl dt figcaption figure hr li ol p pre section summary table ul".split(" "),
];

/** Text that keeps the structure: markers on lists, tabs between cells, fences around code, addresses after links. */
export function asPlainText(parent: Parents, separator = "\n\n"): string {
  const blocks: string[] = [];
  let line = "";
  for (const child of parent.children) {
    if (isElement(child, ...BLOCKS)) {
      blocks.push(tidied(line), block(child));
      line = "";
    } else line += inline(child);
  }
  return [...blocks, tidied(line)].filter((text) => text !== "").join(separator);
}

/** A break is often followed by a line end of the source. */
function tidied(line: string): string {
  return line.trim().replaceAll("\n\n", "\n");
}

function block(node: Element): string {
  switch (node.tagName) {
    case "hr":
      return "---";
    case "pre":
      return hasClass(node, "as-source") ? textIn(node) : fenced(node);
    case "blockquote":
      return asPlainText(node).replace(/^/gm, "> ");
    case "ul":
    case "ol":
      return list(node);
    case "table":
      return table(node);
    default:
      return asPlainText(node);
  }
}

function fenced(node: Element): string {
  const code = textIn(node).replace(/\n$/, "");
  const language =
    elementsIn(node)
      .flatMap(classesOf)[0]
      ?.replace(/^language-/, "") ?? "";
  const fence = backticksAround(code);
  return `${fence}${language}\n${code}\n${fence}`;
}

function list(node: Element): string {
  const firstNumber = Number(node.properties.start ?? 1);
  return node.children
    .filter((child) => isElement(child))
    .map((item, index) => {
      const marker = node.tagName === "ol" ? `${firstNumber + index}. ` : "- ";
      const separator = item.children.some((child) => isElement(child, "p")) ? "\n\n" : "\n";
      return marker + asPlainText(item, separator).replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
    })
    .join("\n");
}

function table(node: Element): string {
  const elementsOf = ({ children }: Element): Element[] => children.filter((child) => isElement(child));
  const rows = elementsOf(node).flatMap((part) =>
    ["thead", "tbody", "tfoot"].includes(part.tagName) ? elementsOf(part) : part,
  );
  const cellsOf = (row: Element): Element[] => (row.tagName === "tr" ? elementsOf(row) : [row]);
  return rows
    .map((row) =>
      cellsOf(row)
        .map((cell) => asPlainText(cell).replace(/[\t\n]+/g, " "))
        .join("\t"),
    )
    .join("\n");
}

function inline(node: RootContent): string {
  if (node.type !== "element") return textIn(node);
  const content = node.children.map(inline).join("");
  if (node.tagName === "input") return node.properties.checked ? "[x]" : "[ ]";
  if (node.tagName === "img") return attribute(node, "alt");
  if (node.tagName === "br") return "\n";
  if (node.tagName !== "a") return content;
  if ("dataFootnoteBackref" in node.properties) return "";
  if ("dataFootnoteRef" in node.properties) return `[${content}]`;
  const address = attribute(node, "href");
  const isShown = address.replace(/^(?:mailto:|http:\/\/(?=www\.))/, "") === content || address === content;
  return address === "" || isShown ? content : `${content} (${address})`;
}
