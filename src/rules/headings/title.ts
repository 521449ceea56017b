import type { Document } from "../../document/document.ts";
import { isDialectOnly } from "../../document/prose.ts";
import { type Node, plainText } from "../../document/tree.ts";

const PREAMBLE = new Set(["html", "definition", "thematicBreak", "mdxjsEsm", "mdxFlowExpression"]);

/** The first block with words in it. A logo, badges, a comment or a folded `<details>` may stand above a title. */
export function openingBlockOf(document: Document): Node | undefined {
  let isFolded = false;
  return document.root.children.find((block) => {
    if (block.type === "html") {
      const tag = block.value.match(/<\/?(?:details|think(?:ing)?)\b/gi)?.at(-1);
      if (tag) isFolded = !tag.startsWith("</");
    }
    if (isFolded || PREAMBLE.has(block.type)) return false;
    if (block.type !== "paragraph") return true;
    return plainText(block).trim() !== "" && !isDialectOnly(document.masked.slice(block.start, block.end));
  });
}
