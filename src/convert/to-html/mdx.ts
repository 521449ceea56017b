import type { Properties } from "hast";
import type { Handler, Handlers } from "mdast-util-to-hast";
import type { Document } from "../../document/document.ts";
import type { NodeOf } from "../../document/tree.ts";
import { quoted } from "../../engine/wording.ts";
import { element, placed, text } from "../hast.ts";
import type { Lose } from "../loss.ts";

const PROPERTY_NAMES = new Map([
  ["class", "className"],
  ["colspan", "colSpan"],
  ["rowspan", "rowSpan"],
  ["srcset", "srcSet"],
]);

/** Nothing is evaluated: expressions are shown as written, and components give way to their content. */
export function mdxHandlers(document: Document, lose: Lose): Handlers {
  const expression: Handler = (_, node) => {
    if (/^\s*(?:\/\*(?:(?!\*\/)[\s\S])*\*\/\s*)?$/.test(node.value)) return undefined;
    const literal = /^\s*(["'])([^"'\\]*)\1\s*$/.exec(node.value)?.[2];
    if (literal !== undefined) return text(literal);
    lose(node, `The expression ${quoted(document.slice(node))} is not evaluated, and is shown as code`);
    return placed(element("code", {}, [text(document.slice(node))]), node);
  };

  const jsx: Handler = (state, written) => {
    const node: NodeOf<"mdxJsxFlowElement" | "mdxJsxTextElement"> = written;
    const children = state.all(written);
    const content = node.type === "mdxJsxFlowElement" ? state.wrap(children) : children;
    if (!node.name) return content;
    if (!/^[a-z][a-z\d]*$/.test(node.name)) {
      lose(node, `The component <${node.name}> is not run${children.length > 0 ? ": only its content is kept" : ""}`);
      return content;
    }
    const properties: Properties = {};
    for (const attribute of node.attributes) {
      if (attribute.type === "mdxJsxAttribute" && (typeof attribute.value !== "object" || attribute.value === null))
        properties[PROPERTY_NAMES.get(attribute.name) ?? attribute.name] = attribute.value ?? true;
      else lose(node, `A computed attribute of <${node.name}> was left out`);
    }
    return placed(element(node.name, properties, content), written);
  };

  return {
    mdxjsEsm: (_, node) => void lose(node, "The import or export was left out"),
    mdxFlowExpression: expression,
    mdxTextExpression: expression,
    mdxJsxFlowElement: jsx,
    mdxJsxTextElement: jsx,
  };
}
