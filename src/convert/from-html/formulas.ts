import type { Element, Root } from "hast";
import { oneLine } from "../../document/one-line.ts";
import { quoted } from "../../engine/wording.ts";
import { attribute, findElement, hasClass, isElement, replaceElements, text, textIn } from "../hast.ts";
import type { LoseNode } from "../loss.ts";
import { type Formula, formulaIn } from "../math.ts";
import { inlineMark, MARKS } from "./marks.ts";

/** Finds the TeX that KaTeX, MathJax, pandoc, Sphinx and Wikipedia leave beside a formula's picture. */
export function markFormulas(tree: Root, lose: LoseNode): void {
  replaceElements(tree, (node) => {
    if (hasClass(node, "MathJax_Preview") || (hasClass(node, "MathJax", "MathJax_Display") && !mathIn(node))) return [];
    const formula = formulaOf(node);
    if (formula?.tex) return [inlineMark(MARKS.formula, formula.tex, node, formula.isDisplay)];
    if (node.tagName !== "math") return undefined;
    const words = oneLine(textIn(node));
    lose(node, `The formula ${quoted(words)} has no TeX source, so only its characters were kept`);
    return [text(words)];
  });
}

function mathIn(node: Element): Element | undefined {
  return node.tagName === "math" ? node : findElement(node, ({ tagName }) => tagName === "math");
}

function formulaOf(node: Element): Formula | undefined {
  const type = attribute(node, "type");
  if (node.tagName === "script" && type.startsWith("math/tex"))
    return { tex: textIn(node).trim(), isDisplay: type.includes("display") };
  const isDisplay = node.tagName === "div" || hasClass(node, "display", "math-display", "katex-display");
  if (node.tagName === "math" || hasClass(node, "katex", "katex-display", "mwe-math-element")) {
    const math = mathIn(node);
    const source = math && findElement(math, (inner) => /x-tex$/i.test(attribute(inner, "encoding")));
    const tex = source ? textIn(source) : math ? attribute(math, "alttext") : "";
    return { tex: tex.trim(), isDisplay: isDisplay || math?.properties.display === "block" };
  }
  const isSource = node.tagName === "math-renderer" || hasClass(node, "math", "arithmatex");
  if (!isSource || node.children.some((child) => isElement(child))) return undefined;
  const formula = formulaIn(textIn(node));
  // Any page may have a class of that name.
  const isTex =
    formula.tex !== textIn(node).trim() || formula.isDisplay || hasClass(node, "math-inline", "math-display");
  return isTex ? { tex: formula.tex, isDisplay: isDisplay || formula.isDisplay } : undefined;
}
