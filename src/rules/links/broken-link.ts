import { type Edit, insert, insertContent, remove, replace, rewrite } from "../../document/edit.ts";
import { linksOf } from "../../document/links.ts";
import { blocksMatching, isEscaped, proseOf } from "../../document/prose.ts";
import { type Span, spanOfMatch } from "../../document/span.ts";
import type { Feature } from "../../targets/features.ts";
import { type Fix, guess, repair } from "../fix.ts";
import { defineRule, type RuleContext } from "../rule.ts";
import { quoted } from "../wording.ts";
import { missingScheme } from "./missing-scheme.ts";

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
      String.raw`(${TEXT})\(((?:[^\s()"<>\u2E2E]|\([^()\n]{1,40}\))+(?: +(?:[^\s()"<>\u2E2E]|\([^()\n]{1,40}\))+){1,12})(?: "[^"\n]*")?\)`,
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

export const brokenLink = defineRule({
  id: "broken-link",
  aliases: ["MD011", "no-reversed-links"],
  severity: "error",
  cause: "other",
  fixes: ["repair", "guess"],
  summary: "Link syntax that makes no link, or the wrong one",
  why: "A gap, a space in the address or swapped brackets leave the syntax on the page. A web address without `https://` is a relative link, and a bare address runs on into Chinese, Japanese or Korean text up to the next space.",
  examples: [
    { bad: "See [the guide] (https://example.com).\n", good: "See [the guide](https://example.com).\n" },
    { bad: "See [the guide](www.example.com).\n", good: "See [the guide](https://www.example.com).\n" },
    { bad: "表格在 https://example.com/a，填好后发送。\n", good: "表格在 <https://example.com/a>，填好后发送。\n" },
  ],
  check(context) {
    checkSyntax(context);
    checkAddresses(context);
  },
});

function checkSyntax({ document, target: reader, targets, report }: RuleContext): void {
  for (const block of blocksMatching(document, /\]\s*[(（]|\)\[/g)) {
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

const CJK_PUNCTUATION = /[\u3000-\u3003\u3008-\u3011\uFF01\uFF08\uFF09\uFF0C\uFF1A\uFF1B\uFF1F]/;
/** Directly after a host name or a file name; a path may well be in these scripts. */
const CJK_WORD =
  /(?<=^(?:https?:\/\/)?[\w.:-]+[a-z\d]|\.html?|\))[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

function checkAddresses({ document, target, targets, surroundings, report }: RuleContext): void {
  for (const link of linksOf(document)) {
    if (link.form !== "autolink") {
      const inner = /^\[[^\]]*\]\((https?:[^()\s]+)\)$/.exec(link.url)?.[1];
      if (inner) {
        const fix = repair("Keep the inner address", rewrite(link, inner));
        report({
          at: link,
          message: `This address is itself a link, so ${target.label} looks for a file of that name`,
          fix,
        });
      }
      if (link.url.startsWith("sandbox:"))
        report({ at: link, message: "This address leads into a chatbot's sandbox, which no reader can reach" });
      const lack = missingScheme(link.url);
      if (!lack || surroundings?.resolve(link.url.replace(/[?#].*/s, "")).status === "found") continue;
      report({
        at: link,
        message: `${quoted(link.url)} has no "${lack.scheme}", so ${target.label} looks for a file of that name`,
        fix: (lack.isEvident ? repair : guess)(`Add "${lack.scheme}"`, insertContent(link.start, lack.scheme), {
          alters: link.form === "html" ? ["html"] : [],
        }),
      });
      continue;
    }
    const source = document.slice(link);
    const cuts = [source.search(CJK_PUNCTUATION), source.slice(0, 300).search(CJK_WORD)].filter((index) => index > 0);
    const isInFailedLink = /\] *[(（]$/.test(document.text.slice(Math.max(0, link.start - 4), link.start));
    if (
      !target.isRendered ||
      !targets.having("bare-url") ||
      source.startsWith("<") ||
      cuts.length === 0 ||
      isInFailedLink
    )
      continue;
    const address = source
      .slice(0, Math.min(...cuts))
      .replace(/(?<![*_~.,])[*_~.,]+$/, "")
      .replace(/^([^(]*?)(?<!\))\)+$/, "$1");
    const at = { start: link.start, end: link.start + address.length };
    const isAngled = targets.allSupport("angle-autolink") && address.startsWith("http");
    const edits = isAngled
      ? [insert(at.start, "<"), insert(at.end, ">")]
      : [rewrite(at, `[${address}](${address.startsWith("www.") ? "https://" : ""}${address})`)];
    report({
      at: link,
      message: `${target.label} takes ${quoted(source.slice(address.length))} into this address`,
      // A title in the path may well end in its own punctuation.
      fix: (/\p{Lo}$/u.test(address) && source.length - address.length === 1 ? guess : repair)(
        "Mark where the address ends",
        edits,
      ),
    });
  }
}
