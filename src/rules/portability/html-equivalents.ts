import { prefixOf } from "../../document/containers.ts";
import { type Document, perDocument } from "../../document/document.ts";
import { attributesOfTag, type HtmlTag, htmlTagsOf, isHtmlBlock, VOID_ELEMENTS } from "../../document/html.ts";
import { destination } from "../../document/links.ts";
import { span } from "../../document/span.ts";
import { closest } from "../../document/tree.ts";
import { reparsed, respell, toStruck } from "../../engine/exceptions.ts";
import type { Change } from "../../engine/fix.ts";
import { type Fix, guess, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { allowsTag } from "./construct.ts";

/** By opening tag. */
export const closersOf = perDocument((document): ReadonlyMap<HtmlTag, HtmlTag> => {
  const closers = new Map<HtmlTag, HtmlTag>();
  const open = new Map<string, HtmlTag[]>();
  for (const tag of htmlTagsOf(document)) {
    const name = tag.name.toLowerCase();
    const stack = open.get(name) ?? [];
    open.set(name, stack);
    const opener = tag.isClosing ? stack.pop() : undefined;
    if (opener) closers.set(opener, tag);
    else if (!tag.isClosing && !VOID_ELEMENTS.has(name)) stack.push(tag);
  }
  return closers;
});

/** Tags that look the same, or nearly so, best first. */
const SUBSTITUTES: Readonly<Record<string, readonly string[]>> = {
  center: ['div align="center"'],
  u: ["ins", "em"],
  ins: ["em"],
  s: ["del"],
  strike: ["del"],
  mark: ["strong"],
  samp: ["code"],
  dfn: ["em"],
  acronym: ["abbr"],
};

export function asAllowedTag(context: RuleContext, tag: HtmlTag): Fix | undefined {
  const closer = closersOf(context.document).get(tag);
  const nameOf = (substitute: string): string => substitute.split(" ", 1).join("");
  const standIn = SUBSTITUTES[tag.name.toLowerCase()]?.find((candidate) => allowsTag(context, nameOf(candidate)));
  if (!closer || !standIn) return undefined;
  const edits = [respell(tag, `<${standIn}${tag.rest}>`), respell(closer, `</${nameOf(standIn)}>`)];
  return repair(`Use <${standIn}>`, edits);
}

const MARKERS: Readonly<Record<string, string>> = {
  b: "**",
  strong: "**",
  i: "*",
  em: "*",
  del: "~~",
  s: "~~",
  strike: "~~",
  code: "`",
  kbd: "`",
  tt: "`",
  samp: "`",
};

/** For a renderer that drops all HTML. */
export function asMarkdown({ document }: RuleContext, tag: HtmlTag): Fix | undefined {
  const name = tag.name.toLowerCase();
  const attributes = new Map(attributesOfTag(document, tag).map(({ name: key, value }) => [key, value]));
  const standsAlone = document.slice(tag.node).trim() === document.slice(tag);
  if (!standsAlone) return undefined;
  if (name === "img") return asImage(tag, attributes);
  if (name === "hr" && isHtmlBlock(tag.node)) return repair("Write ***", respell(tag, "***"));
  if (isHtmlBlock(tag.node)) return undefined;
  if (name === "br") return asBreak(document, tag);

  const closer = closersOf(document).get(tag);
  if (!closer || closer.node.parent !== tag.node.parent) return undefined;
  const content = document.text.slice(tag.end, closer.start);
  const around = (open: string, close: string): Change[] => [respell(tag, open), respell(closer, close)];
  const address = attributes.get("href");
  if (name === "a" && address !== undefined && !/[[\]]/.test(content))
    return repair("Write a Markdown link", [
      ...around("[", `](${destination({ url: address })})`),
      reparsed(span(tag.end, closer.start)),
    ]);
  const marker = Object.hasOwn(MARKERS, name) ? MARKERS[name] : undefined;
  // A marker works only against a word, and code would show the markup inside it.
  const isSafe =
    marker === "`"
      ? !/[`&<\\]/.test(content) && content.trim() !== ""
      : /^[\p{L}\p{N}](?:.*[\p{L}\p{N}])?$/su.test(content) ||
        (/^\S(?:.*\S)?$/s.test(content) &&
          /^\s{2}$/.test((document.text[tag.start - 1] ?? " ") + (document.text[closer.end] ?? " ")));
  return marker && isSafe
    ? repair(`Use ${marker}`, [
        ...around(marker, marker),
        (marker === "~~" ? toStruck : reparsed)(span(tag.end, closer.start)),
      ])
    : undefined;
}

function asImage(tag: HtmlTag, attributes: ReadonlyMap<string, string>): Fix | undefined {
  const source = attributes.get("src");
  if (source === undefined) return undefined;
  const edit = respell(
    tag,
    `![${(attributes.get("alt") ?? "").replace(/[[\]\\]/g, "\\$&")}](${destination({ url: source })})`,
  );
  const dropped = [...attributes.keys()].filter((name) => name !== "src" && name !== "alt");
  if (dropped.length === 0) return repair("Write a Markdown image", edit);
  return guess("Write a Markdown image", edit, {
    review: `The image lost its ${dropped.join(" and ")}`,
  });
}

function asBreak(document: Document, tag: HtmlTag): Fix | undefined {
  const paragraph = closest(tag.node, "paragraph");
  if (!paragraph || tag.node.index === 0) return undefined;
  const rest = /^[ \t]*\n?/.exec(document.text.slice(tag.end, paragraph.end))?.[0] ?? "";
  const at = { start: tag.start, end: tag.end + rest.length };
  if (at.end >= paragraph.end) return repair("Remove it", respell(tag, ""));
  return repair(
    "Use a Markdown line break",
    respell(at, rest.endsWith("\n") ? "  \n" : `  \n${prefixOf(document, paragraph)}`),
  );
}
