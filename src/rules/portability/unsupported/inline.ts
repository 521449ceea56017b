// Syntax within a line: marks, breaks, escapes, emoji and the forms of a link.

import { nameToEmoji } from "gemoji";
import { foreignSpansOf } from "../../../document/document.ts";
import { insert, replace, replaceEnds } from "../../../document/edit.ts";
import { destination, isImageName, linksOf, localAddress } from "../../../document/links.ts";
import { inlineBlockAt, isEscaped } from "../../../document/prose.ts";
import { type Span, span, spanOfMatch } from "../../../document/span.ts";
import { closest } from "../../../document/tree.ts";
import { type Fix, guess, layout, repair, respell, substitute, toMarkup, toText } from "../../../engine/fix.ts";
import type { RuleContext } from "../../../engine/rule.ts";
import { quoted } from "../../../engine/wording.ts";
import type { Feature } from "../../../targets/features.ts";
import { writtenAnchor } from "../../links/dead-anchor.ts";
import { encodedPath } from "../../links/missing-file.ts";
import { allowsTag, type Constructs, type Use } from "../construct.ts";

export const INLINE: Constructs = {
  strikethrough,
  mark: highlights,
  "backslash-break": backslashBreaks,
  "punctuation-escapes": escapes,
  "emoji-shortcode": emoji,
  "bare-url": bareAddresses,
  "angle-autolink": angleLinks,
  "wiki-link": wikiLinks,
  "page-link": linksToSources,
};

function strikethrough(context: RuleContext): Use[] {
  const { document } = context;
  return document
    .nodes("delete")
    .filter(({ start }) => document.text.startsWith("~~", start))
    .map((at) => ({
      at,
      outcome: "shows the tildes and strikes nothing out",
      fix: allowsTag(context, "del") ? asTag(at, "del") : undefined,
    }));
}

/** Puts a tag in place of the two characters at each end. */
function asTag({ start, end }: Span, name: string): Fix {
  const [opener, closer] = [span(start, start + 2), span(end - 2, end)];
  return repair(`Use <${name}>`, [
    respell(opener, `<${name}>`),
    respell(closer, `</${name}>`),
    toMarkup(opener),
    toMarkup(closer),
    toText(span(opener.end, closer.start)),
  ]);
}

/** `==words==`, but not the operators of `a == b`, `x==1` or `==>`. */
const HIGHLIGHT = /(?<![=\w])==(?=[^\s=>\d"'-])(?:[^=\n]|=(?!=)){1,300}(?<=[^\s=<])==(?![=\w])/g;

function highlights(context: RuleContext): Use[] {
  const { document } = context;
  return document.matchProse(HIGHLIGHT).flatMap((match) => {
    const at = spanOfMatch(match);
    if (document.leafAt(at.start)?.parent !== document.leafAt(at.end - 1)?.parent || !document.isProse(at.end - 1))
      return [];
    const asBold = replaceEnds(at, 2, "**").flatMap((edit) => [edit, toMarkup(edit)]);
    return {
      at,
      outcome: "shows the equals signs and highlights nothing",
      fix: allowsTag(context, "mark") ? asTag(at, "mark") : repair("Use bold", asBold),
    };
  });
}

function backslashBreaks({ document }: RuleContext): Use[] {
  return document
    .nodes("break")
    .filter(({ start }) => document.text[start] === "\\")
    .map(({ start }) => ({ start, end: start + 1 }))
    .map((at) => ({
      at,
      outcome: "shows this backslash and breaks no line",
      fix: layout("Use two spaces", replace(at, "  ")),
    }));
}

/** The extensions that give a character a meaning also let it be escaped. */
const ESCAPED_WITH: Readonly<Record<string, Feature>> = {
  $: "dollar-math",
  "~": "strikethrough",
  "=": "mark",
  ":": "emoji-shortcode",
};

const ENTITIES: Readonly<Record<string, string>> = {
  "<": "&lt;",
  "&": "&amp;",
  $: "&#36;",
  "~": "&#126;",
  "@": "&#64;",
};

function escapes({ document, target }: RuleContext): Use[] {
  return document.matchProse(/\\[<&$~@=:"%]/g).flatMap((match) => {
    const at = spanOfMatch(match);
    const character = match[0].charAt(1);
    const feature = ESCAPED_WITH[character];
    // C:\$Recycle.Bin
    const isInPath = /(?:[A-Za-z]:|\\\w+|%\w+%)$/.test(document.text.slice(Math.max(0, at.start - 40), at.start));
    if (isEscaped(document.text, at.start) || isInPath || (feature && target.features.has(feature))) return [];
    const written = ENTITIES[character] ?? character;
    return {
      at,
      outcome: `shows the backslash of ${quoted(match[0])}`,
      fix: repair(`Write ${quoted(written)}`, respell(at, written)),
    };
  });
}

function emoji({ document }: RuleContext): Use[] {
  return document.matchProse(/(?<![\w/=]):([\w+-]{2,40}):(?![\w`/])/g).flatMap((match) => {
    const [whole, name = ""] = match;
    const at = spanOfMatch(match);
    const character = Object.hasOwn(nameToEmoji, name) && inlineBlockAt(document, at.start) && nameToEmoji[name];
    return character
      ? { at, outcome: `shows ${whole} as it is written`, fix: repair(`Write ${character}`, substitute(at, character)) }
      : [];
  });
}

function bareAddresses({ document, targets }: RuleContext): Use[] {
  return document.nodes("link").flatMap((link) => {
    const source = document.slice(link);
    if (!/^https?:\/\/[^<>]+$/.test(source) || document.hasDialect(link)) return [];
    // As the text of another link, in Markdown or HTML, or as a template's argument, it is not meant to be one.
    if (closest(link.parent, "link", "linkReference") || /[>"'=]/.test(document.text.charAt(link.start - 1))) return [];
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

/** `[[Note#Heading|label]]`. The groups are these three. */
const WIKI_LINK = /^\[\[([\p{L}\p{N}_./][^|#\\]*)?(?:#([^|\\]+))?(?:\\?\|(.+))?\]\]$/iu;
const NO_WIKI_LINK = [
  /^\[\[[\d\s.,'"-]+\]/, // A matrix: [[1, 2]]
  /^\[\[_?toc_?\]/iu, // A table of contents
  /^\[\[(?:[a-z]+(?:\.[a-z-]+){2}|tool\.)/iu, // A table of TOML: [[tool.mypy.overrides]]
];

interface WikiLink {
  readonly name: string;
  readonly heading: string | undefined;
  readonly label: string | undefined;
  readonly isEmbed: boolean;
}

function wikiLinks(context: RuleContext): Use[] {
  const { document } = context;
  return foreignSpansOf(document).flatMap(({ kind, start, end }) => {
    if (kind !== "wiki-link" || document.leafAt(start)?.type !== "text") return [];
    const [source, before] = [document.text.slice(start, end), document.text.charAt(start - 1)];
    const isIndex = /[\w\]]/.test(before); // frame[[column]]
    const [, name = "", heading, label] = WIKI_LINK.exec(source) ?? [];
    if (isIndex || (!name && !heading) || NO_WIKI_LINK.some((pattern) => pattern.test(source))) return [];
    const isEmbed = before === "!";
    const at = span(isEmbed ? start - 1 : start, end);
    return {
      at,
      outcome: `shows ${quoted(document.slice(at))} as it is written`,
      fix: asLink(context, at, { name: name.trim(), heading, label, isEmbed }),
    };
  });
}

function asLink({ target, surroundings }: RuleContext, at: Span, { name, heading, label, isEmbed }: WikiLink): Fix {
  const found = name === "" ? "" : surroundings?.findNote?.(name);
  const path = found ?? (/\.[a-z]\w{1,3}$/i.test(name) ? name : `${name}.md`);
  const isImage = isEmbed && isImageName(name);
  const labelIsSize = isImage && /^\d+(?:x\d+)?$/.test(label ?? ""); // ![[a.png|200x100]]
  const section = heading?.split("#").at(-1)?.trim() ?? "";
  const isBlock = section.startsWith("^"); // [[Note#^a1b2]]
  const fragment = section && !isBlock ? `#${writtenAnchor(target.slugRule()(section))}` : "";
  const defaultText = [name, isBlock && name ? "" : section].filter(Boolean).join(" > ");
  const text = label === undefined || labelIsSize ? defaultText : label;

  let review: string | undefined;
  if (labelIsSize) review = `The image's size, ${label}, was dropped`;
  else if (isEmbed && !isImage) review = `${quoted(name)} is now linked, not embedded`;
  else if (isBlock) review = `The link leads to the page, not to the block ${quoted(section)}`;
  else if (found === undefined && surroundings?.findNote)
    review = `No file is named ${quoted(name)}, so the link may lead nowhere`;

  const edit = respell(at, `${isImage ? "!" : ""}[${text}](${encodedPath(path)}${fragment})`);
  const changes = isEmbed ? [edit, toMarkup(span(at.start, at.start + 1))] : [edit];
  return (found === undefined || review ? guess : repair)("Write it as a Markdown link", changes, { review });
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
