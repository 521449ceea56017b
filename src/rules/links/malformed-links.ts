import { type Edit, insert, remove, replace } from "../../document/edit.ts";
import { linksOf } from "../../document/links.ts";
import { blocksHolding, isEscaped, proseOf, unionOf } from "../../document/prose.ts";
import { matchesAtAny } from "../../document/search.ts";
import { matchesOf, type Span, span, spanOfMatch, spansWithin } from "../../document/span.ts";
import type { Exception } from "../../engine/exceptions.ts";
import { reparsed, substitute, toAddress, toMarkup } from "../../engine/exceptions.ts";
import type { Change } from "../../engine/fix.ts";
import { type Fix, guess, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import type { Feature } from "../../targets/features.ts";

const TEXT = String.raw`\[(?:[^\[\]\n]|\[[^\[\]\n]{0,300}\]){1,500}\]`;
const ADDRESS = String.raw`(?:https?:\/\/|mailto:|www\.|\.{1,2}\/|#(?=[a-z]))[^\s()]{1,2000}(?:\([^\s()]*\)[^\s()]*)?|[\w./-]{1,200}\.(?:mdx?|html|png|jpg|svg|pdf)(?:#[\w-]+)?`;

/** A citation, an interval, a task's box, a variable or a class of characters: "[1] (https://…)", "[0, 1]", "[a-z]". */
const NO_LINK_TEXT = /^\[(?:[\d\s,.–:-]+|.|\^.*|(?:\w-\w)+|sic|\.{3}|…|--?\w.*)\]$/u;
/** A placeholder, which the address is the default of, or a remark on the link or on the words before it. */
const ASIDE =
  /^\[(?:path|url|file|dir|host|port|value|pdf|video|optional|required|deprecated|archived|paywall(?:ed)?|beta|new|wip|citation needed)\]$/i;

interface Malformation {
  readonly pattern: RegExp;
  readonly cause: string;
  readonly counterpart?: string;
  /** A target that has this takes it as it is. */
  readonly unless?: Feature;
  fix(at: Span, match: RegExpExecArray): Fix | undefined;
}

const MALFORMATIONS: readonly Malformation[] = [
  {
    pattern: new RegExp(String.raw`(${TEXT})([ \t\u00A0]+|\n)\((?:${ADDRESS})(?: "[^"\n]*")?\)`, "g"),
    cause: "A gap parts the text from the address",
    fix: ({ start, end }, [whole, text = "", gap = ""]) => {
      // "[path] (./out)" gives a placeholder its default.
      if (NO_LINK_TEXT.test(text) || ASIDE.test(text) || /\(\.{1,2}\/[\w/-]*\)$/.test(whole)) return undefined;
      return (gap === "\n" ? guess : repair)("Close the gap", [
        remove({ start: start + text.length, end: start + text.length + gap.length }),
        ...asLink(start, text, start + text.length + gap.length, end),
      ]);
    },
  },
  {
    pattern: new RegExp(`(${TEXT})[（(](?:${ADDRESS.replaceAll("[^\\s()]", "[^\\s()（）]")})[）)]`, "g"),
    cause: "The address stands in fullwidth brackets",
    fix: ({ start, end }, [whole, text = ""]) =>
      whole[text.length] === "（" || whole.endsWith("）")
        ? repair("Use plain brackets", [
            replace({ start: start + text.length, end: start + text.length + 1 }, "("),
            replace({ start: end - 1, end }, ")"),
            ...asLink(start, text, start + text.length, end),
          ])
        : undefined,
  },
  {
    pattern: new RegExp(
      String.raw`(?<![\w\])])(\([^()\n]{1,300}\))\[(?:${ADDRESS.replaceAll("[^\\s()]", "[^\\s()\\]]")})\](?![(\[])`,
      "g",
    ),
    cause: "The brackets are the wrong way round",
    counterpart: "MD011",
    fix: ({ start, end }, [, text = ""]) => {
      // "(a|b)[#abc]" is a regular expression.
      if (/[|*+?^]/.test(text.replace(/\*\*|\?\)$/g, ""))) return undefined;
      const swap = (offset: number, bracket: string): Edit =>
        replace({ start: offset, end: offset + bracket.length }, bracket);
      return repair("Swap the brackets", [
        swap(start, "["),
        swap(start + text.length - 1, "]("),
        swap(end - 1, ")"),
        ...asLink(start, text, start + text.length, end),
      ]);
    },
  },
  {
    pattern: new RegExp(
      String.raw`(${TEXT})\(((?:[^\s()"<>\u2E2E]|\([^()\n]{1,40}\)){1,2000}(?: +(?:[^\s()"<>\u2E2E]|\([^()\n]{1,40}\)){1,2000}){1,12})(?: "[^"\n]*")?\)`,
      "g",
    ),
    cause: "The address holds a space",
    unless: "spaced-address",
    fix: ({ start, end }, [, text = "", address = ""]) => {
      const endsAsFile = /\.[a-z][a-z\d]{1,4}(?:#\S*)?$/i.test(address);
      if (!endsAsFile && !/^(?:https?:\/\/|\.{1,2}\/|#)/.test(address)) return undefined;
      if (/ =\d*x\d*$|[,;] |^(?:see|cf\.?|from|in) /i.test(address)) return undefined;
      const addressStart = start + text.length + 1;
      const link = asLink(start, text, addressStart - 1, end);
      const title = /^(https?:\/\/[^\s/]+|\S+(?= “)) [“]?(.*?)[”]?$/.exec(address);
      if (title) {
        const at = { start: addressStart + (title[1]?.length ?? 0) + 1, end: addressStart + address.length };
        return (address.endsWith("”") ? repair : guess)(
          "Put the title in straight quotes",
          [
            ...(address.charAt(at.start - addressStart) === "“"
              ? [span(at.start, at.start + 1)]
              : [span(at.start, at.start)]),
            span(at.end - Number(address.endsWith("”")), at.end),
          ]
            .flatMap((quote) => [replace(quote, '"'), toMarkup(quote)])
            .concat(link),
        );
      }
      const spaces = [...address.matchAll(/ /g)].map((space) => substitute(spanOfMatch(space, addressStart), "%20"));
      return (endsAsFile || address.startsWith("#") ? repair : guess)("Write each space as %20", [...spaces, ...link]);
    },
  },
  {
    pattern: new RegExp(String.raw`(${TEXT})\(https?:\/\/[^\s()]{1,2000}(?=[ \t]*$)`, "gm"),
    cause: "The address is never closed",
    fix: ({ start, end }, [whole, text = ""]) => {
      const addressEnd = /[.,;]$/.test(whole) ? end - 1 : end;
      const opener = start + text.length;
      return guess("Close the bracket", [
        insert(addressEnd, ")"),
        ...textOfLink(start, text),
        toMarkup(span(opener, opener + 1)),
        toAddress(span(opener + 1, addressEnd)),
      ]);
    },
  },
];

/** Names the brackets around a link's text. */
function textOfLink(start: number, text: string): Exception[] {
  const end = start + text.length;
  return [toMarkup(span(start, start + 1)), toMarkup(span(end - 1, end))];
}

/** The same, and the address in the brackets from `opener` to `end`. */
function asLink(start: number, text: string, opener: number, end: number): Change[] {
  return [
    ...textOfLink(start, text),
    toMarkup(span(opener, opener + 1)),
    toAddress(span(opener + 1, end - 1)),
    toMarkup(span(end - 1, end)),
  ];
}

export function checkSyntax({ document, target: reader, targets, report }: RuleContext): void {
  const reversed = matchesAtAny(document.masked, "[", /(?<=\))/y) ? blocksHolding(document, ")[") : [];
  for (const block of unionOf(blocksHolding(document, "]", /\]\s*[(（]/y), reversed)) {
    const prose = proseOf(document, block);
    for (const { pattern, cause, counterpart, unless, fix } of MALFORMATIONS) {
      const target = unless ? targets.lacking(unless) : reader;
      if (!target) continue;
      for (const match of prose.matchAll(pattern)) {
        const at = spanOfMatch(match, block.start);
        const textEnd = at.start + (match[1]?.length ?? 1) - 1;
        const isText = document.isProse(at.start) && document.isProse(textEnd) && !isEscaped(prose, match.index);
        // "rows[i] (https://…)" indexes a name, and "--host [name] (…)" gives an option its argument.
        const isIndex = /[\w\])]/.test(prose.charAt(match.index - 1).replace("_", ""));
        const followsFlag = /(?:^|\s)--?[a-z][\w-]*[ =]$/.test(prose.slice(Math.max(0, match.index - 40), match.index));
        const found = isText && !isIndex && !followsFlag ? fix(at, match) : undefined;
        if (!found) continue;
        // The "!" of an image, and the quotes of a title, become markup with the brackets.
        const signs = matchesOf(
          prose.slice(Math.max(0, match.index - 1), match.index + match[0].length),
          /^!|(?<= )"|"(?=\)$)/g,
        );
        // A bare address among the brackets runs on past them.
        const bare = spansWithin(linksOf(document), at).filter(({ form }) => form === "autolink");
        const exceptions = [
          ...found.exceptions,
          ...bare.map(reparsed),
          ...signs.map((sign) => toMarkup(spanOfMatch(sign, at.start - Math.min(1, match.index)))),
        ];
        report({
          at,
          counterpart,
          message: `${cause}, so ${target.label} shows the link's syntax as text`,
          fix: { ...found, exceptions },
        });
      }
    }
  }
}
