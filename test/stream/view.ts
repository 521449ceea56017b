import type { Node } from "../../src/document/tree.ts";
import { readDraft } from "../../src/stream/draft.ts";

const BLOCKS = new Set(["paragraph", "heading", "code", "table", "thematicBreak", "blockquote", "list", "listItem"]);

/** What a reader sees of a text, as the oracle for the tests and the benchmark. */
export interface View {
  /** The characters of prose and code, without white space or math, and a `‹type›` where each block opens. */
  readonly shown: string;
  /** The addresses of links and images, other than bare ones. */
  readonly addresses: readonly string[];
}

export function viewOf(text: string): View {
  const draft = readDraft(`\n${text.replace(/\r\n?/g, "\n")}`);
  const addresses: string[] = [];
  const show = (node: Node): string => {
    if ("url" in node && /[[!<]/.test(draft.text.charAt(node.start)) && node.type !== "definition")
      addresses.push(node.url);
    const opening = BLOCKS.has(node.type) ? `‹${node.type}›` : "";
    if (node.type === "code" || node.type === "inlineCode") return opening + node.value;
    if (node.type === "text") return draft.masked.slice(node.start, node.end).replace(/\n[ \t>]*|\u2E2E/g, "");
    return opening + node.children.map(show).join("");
  };
  return { shown: show(draft.root).replace(/\s/g, ""), addresses };
}
