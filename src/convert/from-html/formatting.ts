import type { Element, ElementContent, Parents } from "hast";
import { attribute, element, HEADINGS, isElement } from "../hast.ts";
import { BLOCK_TAGS, isBlank, MARKS } from "./marks.ts";

type Format = "strong" | "em" | "del" | "ins" | "sub" | "sup" | "mark";

const FORMAT_OF_TAG = new Map<string, Format>(
  Object.entries({
    ...{ b: "strong", strong: "strong", i: "em", em: "em", var: "em", cite: "em", dfn: "em" },
    ...{ s: "del", strike: "del", del: "del", u: "ins", ins: "ins", sub: "sub", sup: "sup", mark: "mark" },
  } as const),
);

/** Word processors and mail programs format with styles. */
const STYLES: readonly (readonly [Format, RegExp])[] = [
  ["strong", /(?<![\w-])font-weight\s*:\s*(?:bold|[6-9]00)/i],
  ["em", /(?<![\w-])font-style\s*:\s*italic/i],
  ["del", /(?<![\w-])text-decoration(?:-line)?\s*:[a-z ]{0,30}line-through/i],
  ["sup", /vertical-align\s*:\s*super/i],
  ["sub", /vertical-align\s*:\s*sub/i],
];

const STRUCTURE = new Set([...BLOCK_TAGS, "tbody", "thead", "tfoot", "tr", "td", "th", "caption", MARKS.note]);
const VERBATIM = ["pre", "code", "tt", "samp", "kbd"];

/**
 * Leaves each format with one tag name, never within itself, and only around running text, as Markdown needs it.
 * `active` are the formats already open. `pending` are those of elements around blocks, as in `<b><p>…</p></b>`, which
 * are carried down to the text.
 */
export function normaliseFormatting(
  parent: Parents,
  active: readonly Format[] = [],
  pending: readonly Format[] = [],
  blocks = blockHolders(parent),
): void {
  const children: ElementContent[] = [];
  let run: ElementContent[] = [];
  const flush = (): void => {
    const wrapped = run.every(isBlank) ? run : pending.reduce((inner, format) => [element(format, {}, inner)], run);
    for (const node of wrapped) children.push(node);
    run = [];
  };
  for (const node of parent.children as ElementContent[]) {
    const isBlock = isElement(node) && blocks.has(node);
    if (isBlock) flush();
    (isBlock ? children : run).push(node);
    if (!isElement(node) || VERBATIM.includes(node.tagName)) continue;
    const formats = formatsOf(node).filter((format) => !active.includes(format));
    if (FORMAT_OF_TAG.has(node.tagName)) node.tagName = "span";
    // These are bold already.
    const implied: Format[] = isElement(node, "th", ...HEADINGS) && "style" in node.properties ? ["strong"] : [];
    const carried = [...(isBlock ? pending : []), ...formats].filter((format) => !implied.includes(format));
    normaliseFormatting(node, [...active, ...formats, ...implied], carried, blocks);
  }
  flush();
  parent.children = children;
}

function formatsOf(node: Element): Format[] {
  const style = attribute(node, "style");
  const own = FORMAT_OF_TAG.get(node.tagName);
  // Google Docs wraps all that is copied from it in a <b> that is not bold.
  const isUndone = own === "strong" && /(?<![\w-])font-weight\s*:\s*(?:normal|400)/i.test(style);
  const styled = STYLES.flatMap(([format, pattern]) => (style && pattern.test(style) ? format : []));
  return [...new Set([...(own && !isUndone ? [own] : []), ...styled])];
}

/** The blocks, and every element with one inside. */
function blockHolders(parent: Parents, found = new Set<Parents>()): Set<Parents> {
  for (const child of parent.children) {
    if (!isElement(child)) continue;
    if (STRUCTURE.has(child.tagName)) found.add(child);
    if (blockHolders(child, found).has(child)) found.add(parent);
  }
  return found;
}
