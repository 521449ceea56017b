import { nameToEmoji } from "gemoji";
import { replace, replaceEnds } from "../../document/edit.ts";
import { inlineBlockAt, isEscaped } from "../../document/prose.ts";
import { type Span, span, spanOfMatch } from "../../document/span.ts";
import { respell, substitute, toMarkup, toText } from "../../engine/exceptions.ts";
import { type Fix, layout, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import type { Feature } from "../../targets/features.ts";
import { allowsTag, type Constructs, type Use } from "./construct.ts";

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

const MARKED = /(?<![=\w])==(?=[^\s=>\d"'-])(?:[^=\n]|=(?!=)){1,300}(?<=[^\s=<])==(?![=\w])/g;

function marked(context: RuleContext): Use[] {
  const { document } = context;
  return [...document.matchProse(MARKED)].flatMap((match) => {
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
  return [...document.matchProse(/\\[<&$~@=:"%]/g)].flatMap((match) => {
    const at = spanOfMatch(match);
    const character = match[0].charAt(1);
    const feature = ESCAPED_WITH[character];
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
  return [...document.matchProse(/(?<![\w/=]):([\w+-]{2,40}):(?![\w`/])/g)].flatMap((match) => {
    const [whole, name = ""] = match;
    const at = spanOfMatch(match);
    const character = Object.hasOwn(nameToEmoji, name) && inlineBlockAt(document, at.start) && nameToEmoji[name];
    return character
      ? { at, outcome: `shows ${whole} as it is written`, fix: repair(`Write ${character}`, substitute(at, character)) }
      : [];
  });
}

export const INLINE: Constructs = {
  strikethrough,
  mark: marked,
  "backslash-break": backslashBreaks,
  "punctuation-escapes": escapes,
  "emoji-shortcode": emoji,
};
