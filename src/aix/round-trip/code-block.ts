import type { Element, Nodes } from "hast";
import { attribute, elementsIn, hasClass, isElement } from "../../convert/hast.ts";
import type { Block } from "./block.ts";

/** A `<pre>` as chat interfaces fill it: often with a header that names the language, around the code itself. */
export function readCodeBlock(pre: Element): Pick<Block, "text" | "language" | "caption"> {
  const holders = elementsIn(pre).filter((node) => node.tagName === "code" || hasClass(node, "cm-content"));
  const outermost = holders[0] && holders.length === elementsIn(holders[0]).filter(isCode).length + 1;
  const body = (outermost && holders[0]) || pre;
  const named = /(?:^| )language-(\S+)/.exec(attribute(body, "className"))?.[1];
  return {
    text: linesIn(body)
      .replaceAll("\u00A0", " ")
      .split("\n")
      .map((line) => line.trimEnd())
      .join("\n")
      .replace(/^\n+/, "")
      .trimEnd(),
    language: named ?? (attribute(pre, "language") || undefined),
    // pandoc names a language that it cannot highlight by a bare class.
    caption: `${body === pre ? "" : linesIn(pre, body)} ${attribute(pre, "className")}`,
  };
}

function isCode({ tagName }: Element): boolean {
  return tagName === "code";
}

/** Highlighters end a line with `<br>`, or give each its own element. */
function linesIn(node: Nodes, except?: Element): string {
  if (node.type === "text") return node.value;
  if (node === except || !("children" in node)) return "";
  if (node.type === "element" && node.tagName === "br") return "\n";
  const text = node.children.map((child) => linesIn(child, except)).join("");
  return isElement(node, "div", "p") && !text.endsWith("\n") ? `${text}\n` : text;
}

const SAME_LANGUAGE = [
  "javascript js",
  "typescript ts",
  "python py",
  "bash sh shell zsh",
  "yaml yml",
  "markdown md",
  "cpp c++",
  "csharp cs c#",
  "ruby rb",
  "rust rs",
  "go golang",
  "kotlin kt",
  "text txt plain plaintext none",
].map((names) => names.split(" "));

/** Highlighters rename a language to their own word for it. */
export function isSameLanguage(one: string, other: string): boolean {
  const [first, second] = [one.toLowerCase(), other.toLowerCase()];
  return first === second || SAME_LANGUAGE.some((names) => names.includes(first) && names.includes(second));
}
