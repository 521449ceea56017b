import type { Root } from "hast";
import { fromHtml } from "hast-util-from-html";
import { toMdast } from "hast-util-to-mdast";
import type { Limits } from "../../document/limits.ts";
import { SourceText } from "../../document/source-text.ts";
import { NestingGuard, parseWithinDepth } from "../html-nesting.ts";
import type { Imported } from "../imported.ts";
import type { Loss } from "../loss.ts";
import { losingInto } from "../loss.ts";
import { serialise } from "../markdown/serialise.ts";
import { keepLinkedAnchors } from "./anchors.ts";
import { labelCode } from "./code.ts";
import { markFootnotes } from "./footnotes.ts";
import { normaliseFormatting } from "./formatting.ts";
import { markFormulas } from "./formulas.ts";
import { removeFurniture } from "./furniture.ts";
import { handlersFor, NODE_HANDLERS } from "./handlers.ts";
import { unwrapLayoutTables } from "./tables.ts";
import { tidy } from "./tidy.ts";
import { rebuildWordLists } from "./word-lists.ts";

export function readHtml(html: string, limits: Limits): Imported {
  return importTree(parseHtml(html, limits));
}

export function parseHtml(html: string, limits: Limits): Root {
  const { text } = new SourceText(html);
  new NestingGuard(limits).read(text);
  // A copied row or cell is only read as one within a table.
  const whole = /^\s*<t(?:[rdh]|body|head)[\s>]/i.test(text) ? `<table>${text}` : text;
  return parseWithinDepth(() => fromHtml(whole), limits);
}

/** Each step rewrites the tree, so that the last has only elements with a meaning in Markdown. */
export function importTree(tree: Root): Imported {
  const losses: Loss[] = [];
  const lose = losingInto(losses);
  markFormulas(tree, lose);
  labelCode(tree);
  markFootnotes(tree);
  rebuildWordLists(tree);
  removeFurniture(tree, lose);
  unwrapLayoutTables(tree, lose);
  normaliseFormatting(tree);
  keepLinkedAnchors(tree, lose);
  const markdown = toMdast(tree, { document: true, handlers: handlersFor(lose), nodeHandlers: NODE_HANDLERS });
  tidy(markdown);
  return { ...serialise(markdown), losses };
}
