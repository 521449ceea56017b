import { type Edit, insert, remove, replace, rewrite } from "../../document/edit.ts";
import { blocksHolding, isEscaped, proseOf, unionOf } from "../../document/prose.ts";
import { matchesAtAny } from "../../document/search.ts";
import { type Span, spanOfMatch } from "../../document/span.ts";
import type { Feature } from "../../targets/features.ts";
import { type Fix, guess, repair } from "../fix.ts";
import type { RuleContext } from "../rule.ts";

const TEXT = String.raw`\[(?:[^\[\]\n]|\[[^\[\]\n]{0,300}\]){1,500}\]`;
const ADDRESS = String.raw`(?:https?:\/\/|mailto:|www\.|\.{1,2}\/|#(?=[a-z]))[^\s()]{1,2000}(?:\([^\s()]*\)[^\s()]*)?|[\w./-]{1,200}\.(?:mdx?|html|png|jpg|svg|pdf)(?:#[\w-]+)?`;

interface Malformation {
  readonly pattern: RegExp;
  readonly cause: string;
  /** A target that has this takes it as it is. */
  readonly unless?: Feature;
  fix(at: Span, match: RegExpExecArray): Fix | undefined;
}

const MALFORMATIONS: readonly Malformation[] = [
  {
    pattern: new RegExp(String.raw`(${TEXT})([ \t\u00A0]+|\n)\((?:${ADDRESS})(?: "[^"\n]*")?\)`, "g"),
    cause: "A gap parts the text from the address",
    fix: ({ start }, [, text = "", gap = ""]) => {
      // "[1] (https://…)" cites a source, and "[x] (…)" is a task.
      if (/^\[(?:\d+|[ xX]|\^.*)\]$/.test(text)) return undefined;
      return (gap === "\n" ? guess : repair)(
        "Close the gap",
        remove({ start: start + text.length, end: start + text.length + gap.length }),
      );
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
          ])
        : undefined,
  },
  {
    pattern: new RegExp(
      String.raw`(?<![\w\])])(\([^()\n]{1,300}\))\[(?:${ADDRESS.replaceAll("[^\\s()]", "[^\\s()\\]]")})\](?![(\[])`,
      "g",
    ),
    cause: "The brackets are the wrong way round",
    fix: ({ start, end }, [, text = ""]) => {
      const swap = (offset: number, bracket: string): Edit =>
        replace({ start: offset, end: offset + bracket.length }, bracket);
      return repair("Swap the brackets", [swap(start, "["), swap(start + text.length - 1, "]("), swap(end - 1, ")")]);
    },
  },
  {
    pattern: new RegExp(
      String.raw`(${TEXT})\(((?:[^\s()"<>\u2E2E]|\([^()\n]{1,40}\)){1,2000}(?: +(?:[^\s()"<>\u2E2E]|\([^()\n]{1,40}\)){1,2000}){1,12})(?: "[^"\n]*")?\)`,
      "g",
    ),
    cause: "The address holds a space",
    unless: "spaced-address",
    fix: ({ start }, [, text = "", address = ""]) => {
      const endsAsFile = /\.[a-z][a-z\d]{1,4}(?:#\S*)?$/i.test(address);
      if (!endsAsFile && !/^(?:https?:\/\/|\.{1,2}\/|#)/.test(address)) return undefined;
      if (/ =\d*x\d*$|[,;] /.test(address)) return undefined;
      const addressStart = start + text.length + 1;
      const title = /^(https?:\/\/[^\s/]+|\S+(?= “)) [“]?(.*?)[”]?$/.exec(address);
      if (title) {
        const at = { start: addressStart + (title[1]?.length ?? 0) + 1, end: addressStart + address.length };
        return (address.endsWith("”") ? repair : guess)(
          "Put the title in straight quotes",
          replace(at, `"${title[2]}"`),
        );
      }
      const spaces = [...address.matchAll(/ /g)].map((space) => rewrite(spanOfMatch(space, addressStart), "%20"));
      return (endsAsFile || address.startsWith("#") ? repair : guess)("Write each space as %20", spaces);
    },
  },
  {
    pattern: new RegExp(String.raw`${TEXT}\(https?:\/\/[^\s()]{1,2000}(?=[ \t]*$)`, "gm"),
    cause: "The address is never closed",
    fix: ({ end }, [whole]) => guess("Close the bracket", insert(/[.,;]$/.test(whole) ? end - 1 : end, ")")),
  },
];

export function checkSyntax({ document, target: reader, targets, report }: RuleContext): void {
  const reversed = matchesAtAny(document.masked, "[", /(?<=\))/y) ? blocksHolding(document, ")[") : [];
  for (const block of unionOf(blocksHolding(document, "]", /\]\s*[(（]/y), reversed)) {
    const prose = proseOf(document, block);
    for (const { pattern, cause, unless, fix } of MALFORMATIONS) {
      const target = unless ? targets.lacking(unless) : reader;
      if (!target) continue;
      for (const match of prose.matchAll(pattern)) {
        const at = spanOfMatch(match, block.start);
        const textEnd = at.start + (match[1]?.length ?? 1) - 1;
        const isText = document.isProse(at.start) && document.isProse(textEnd) && !isEscaped(prose, match.index);
        const found = isText ? fix(at, match) : undefined;
        if (found) report({ at, message: `${cause}, so ${target.label} shows the link's syntax as text`, fix: found });
      }
    }
  }
}
