import { insert, replace } from "../../document/edit.ts";
import { foreignSpansOf } from "../../document/foreign-spans.ts";
import { destination, isImageName, linksOf, localAddress } from "../../document/links.ts";
import type { Span } from "../../document/span.ts";
import { span } from "../../document/span.ts";
import { closest } from "../../document/tree.ts";
import { respell, toMarkup } from "../../engine/exceptions.ts";
import { guess, layout, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { writtenAnchor } from "../links/dead-anchor.ts";
import { encodedPath } from "../links/missing-file.ts";
import type { Constructs, Use } from "./construct.ts";

function bareAddresses({ document, targets }: RuleContext): Use[] {
  return document.nodes("link").flatMap((link) => {
    const source = document.slice(link);
    if (
      !/^https?:\/\/[^<>]+$/.test(source) ||
      document.hasDialect(link) ||
      closest(link.parent, "link", "linkReference")
    )
      return [];
    // As the text of an HTML link, or the value of a template's argument, it is not meant to be one.
    if (/[>"'=]/.test(document.text[link.start - 1] ?? "")) return [];
    const fix = targets.allSupport("angle-autolink")
      ? layout("Put it in angle brackets", [insert(link.start, "<"), insert(link.end, ">")])
      : layout("Write it as a link", [insert(link.start, "["), insert(link.end, `](${source})`)]);
    return { at: link, outcome: "makes no link of a bare address", fix };
  });
}

/** In MDX they fail the build, which is for mdx-syntax to say. */
function angleLinks({ document, target }: RuleContext): Use[] {
  const links =
    target.grammar === "mdx" ? [] : document.nodes("link").filter(({ start }) => document.text[start] === "<");
  return links.map((link) => {
    const text = document
      .slice(link)
      .slice(1, -1)
      .replace(/[\\[\]*]/g, "\\$&");
    return {
      at: link,
      outcome: "makes no link of an address in angle brackets",
      fix: layout("Write it as a link", replace(link, `[${text}](${destination(link)})`)),
    };
  });
}

/** Not `[[1, 2]]`, a shell test, a table of contents or a TOML table. */
const WIKI_LINK =
  /^\[\[(?![\d\s.,'"-]+\]|_?toc_?\]|[a-z]+(?:\.[a-z-]+){2}|tool\.)([\p{L}\p{N}_./][^|#\\]*)?(?:#([^|\\]+))?(?:\\?\|(.+))?\]\]$/iu;

function wikiLinks(context: RuleContext): Use[] {
  const { document } = context;
  return foreignSpansOf(document).flatMap((span) => {
    const isText =
      span.kind === "wiki-link" &&
      document.leafAt(span.start)?.type === "text" &&
      !/[\w\]]/.test(document.text[span.start - 1] ?? "");
    const [whole, name = "", heading, label] = (isText && WIKI_LINK.exec(document.slice(span))) || [];
    if (!whole || (!name && !heading)) return [];
    const isEmbed = document.text[span.start - 1] === "!";
    const at = { start: span.start - (isEmbed ? 1 : 0), end: span.end };
    return {
      at,
      outcome: `shows ${quoted(document.slice(at))} as it is written`,
      fix: asLink(context, at, { name: name.trim(), heading, label, isEmbed }),
    };
  });
}

interface WikiLink {
  readonly name: string;
  readonly heading: string | undefined;
  readonly label: string | undefined;
  readonly isEmbed: boolean;
}

function asLink(
  { target, surroundings }: RuleContext,
  at: Span,
  { name, heading, label, isEmbed }: WikiLink,
): Use["fix"] {
  const found = name === "" ? "" : surroundings?.findNote?.(name);
  const path = found ?? (/\.[a-z]\w{1,3}$/i.test(name) ? name : `${name}.md`);
  const isImage = isEmbed && isImageName(name);
  const isSize = isImage && /^\d+(?:x\d+)?$/.test(label ?? "");
  const section = heading?.split("#").at(-1)?.trim();
  const isBlock = section?.startsWith("^") === true;
  const fragment = section && !isBlock ? `#${writtenAnchor(target.slugRule()(section))}` : "";
  const text = (isSize ? undefined : label) ?? [name, isBlock && name ? "" : section].filter(Boolean).join(" > ");
  const review = [
    isSize && `The image's size, ${label}, was dropped`,
    isEmbed && !isImage && `${quoted(name)} is now linked, not embedded`,
    isBlock && `The link leads to the page, not to the block ${quoted(section ?? "")}`,
    found === undefined && surroundings?.findNote && `No file is named ${quoted(name)}, so the link may lead nowhere`,
  ].find(Boolean);
  const link = `${isImage ? "!" : ""}[${text}](${encodedPath(path)}${fragment})`;
  return (found === undefined || review ? guess : repair)(
    "Write it as a Markdown link",
    [respell(at, link), ...(isEmbed ? [toMarkup(span(at.start, at.start + 1))] : [])],
    {
      review: review || undefined,
    },
  );
}

function linksToSources({ document }: RuleContext): Use[] {
  return linksOf(document)
    .filter(({ url, form }) => form !== "image" && /\.mdx?$/.test(localAddress(url)?.path ?? ""))
    .map((at) => ({
      at,
      severity: "warning",
      outcome: `leaves this link to a source file as it is, so it misses the page`,
    }));
}

export const LINKS: Constructs = {
  "bare-url": bareAddresses,
  "angle-autolink": angleLinks,
  "wiki-link": wikiLinks,
  "page-link": linksToSources,
};
