import { nameToEmoji } from "gemoji";
import type { ElementContent } from "hast";
import type { Handler } from "mdast-util-to-hast";
import { isMath } from "../../document/dialect/syntax.ts";
import type { Document } from "../../document/document.ts";
import { spansWithin } from "../../document/span.ts";
import { closest, type NodeOf } from "../../document/tree.ts";
import { element, placed, text } from "../hast.ts";
import { formulaIn } from "../math.ts";

export function mathClasses(formula: string): string[] {
  return ["math", formulaIn(formula).isDisplay ? "math-display" : "math-inline"];
}

/** Formulas are no nodes of the tree, so they are cut out of the text that holds them. */
export function textHandler(document: Document): Handler {
  return (_, written) => {
    const node: NodeOf<"text"> = written;
    const value = withoutMargins(node.value);
    const source = document.slice(node);
    const escaped = new Set(source.match(/(?<=\\):[\w+-]{1,60}:/g));
    const prose = (part: string): ElementContent => placed(text(withEmoji(part, escaped)), written);
    const parts: ElementContent[] = [];
    let from = 0;
    for (const span of spansWithin(document.dialectSpans, node)) {
      const formula = withoutMargins(document.slice(span).replace(/\n[ \t>]*/g, "\n"));
      const asParsed = formula.replaceAll("\\|", "|");
      const at = value.indexOf(asParsed, from);
      if (at === -1) continue;
      parts.push(prose(value.slice(from, at)));
      from = at + asParsed.length;
      if (!isMath(span)) {
        // It was hidden from the parser, but here it is only text.
        parts.push(prose(asParsed.replace(/\\([!-/:-@[-`{-~])/g, "$1")));
        continue;
      }
      const className = mathClasses(formula);
      const point = { ...document.lines.position(span.start), offset: span.start };
      // In a cell the backslash only keeps the pipe from ending it. Elsewhere it is TeX's double bar.
      const math = element("span", { className }, [text(closest(node, "tableCell") ? asParsed : formula)]);
      parts.push({ ...math, position: { start: point, end: point } });
    }
    return from === 0 ? prose(value) : [...parts, prose(value.slice(from))];
  };
}

function withoutMargins(value: string): string {
  if (!value.includes("\n")) return value;
  return value.replace(/(?<![ \t])[ \t]+\n/g, "\n").replace(/\n[ \t]+/g, "\n");
}

function withEmoji(value: string, escaped: ReadonlySet<string>): string {
  return value.replace(/(?<![\w:]):([\w+-]{1,60}):(?!\w)/g, (code, name: string) =>
    Object.hasOwn(nameToEmoji, name) && !escaped.has(code) ? (nameToEmoji[name] ?? code) : code,
  );
}
