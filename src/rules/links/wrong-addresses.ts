import { insert } from "../../document/edit.ts";
import { type Link, linksOf } from "../../document/links.ts";
import { span } from "../../document/span.ts";
import { reparsed, respell, substitute } from "../../engine/exceptions.ts";
import { guess, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { starsAround } from "../inline/accidental-emphasis.ts";
import { missingScheme } from "./missing-scheme.ts";

const CJK_PUNCTUATION = /[\u3000-\u3003\u3008-\u3011\uFF01\uFF08\uFF09\uFF0C\uFF1A\uFF1B\uFF1F]/;
/** Directly after a host name or a file name; a path may well be in these scripts. */
const CJK_WORD =
  /(?<=^(?:https?:\/\/)?[\w.:-]+[a-z\d]|\.html?|\))[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/** Links that parse, and lead elsewhere than was meant. */
export function checkAddresses(context: RuleContext): void {
  for (const link of linksOf(context.document))
    (link.form === "autolink" ? checkBareAddress : checkWrittenAddress)(context, link);
}

function checkWrittenAddress({ target, surroundings, report }: RuleContext, link: Link): void {
  const inner = /^\[[^\]]*\]\((https?:[^()\s]+)\)$/.exec(link.url)?.[1];
  if (inner) {
    const fix = (link.url === `[${inner}](${inner})` ? repair : guess)(
      "Keep the inner address",
      substitute(link, inner),
    );
    report({
      at: link,
      message: `This address is itself a link, so ${target.label} looks for a file of that name`,
      fix,
    });
  }
  if (link.url.startsWith("sandbox:"))
    report({ at: link, message: "This address leads into a chatbot's sandbox, which no reader can reach" });
  const lack = missingScheme(link.url);
  if (!lack || surroundings?.resolve(link.url.replace(/[?#].*/s, "")).status === "found") return;
  report({
    at: link,
    message: `${quoted(link.url)} has no "${lack.scheme}", so ${target.label} looks for a file of that name`,
    fix: (lack.isEvident ? repair : guess)(
      `Add "${lack.scheme}"`,
      substitute(span(link.start, link.start), lack.scheme),
    ),
  });
}

function checkBareAddress({ document, target, targets, report }: RuleContext, link: Link): void {
  const source = document.slice(link);
  if (/^[!-~]*$/.test(source)) return;
  const cuts = [source.search(CJK_PUNCTUATION), source.slice(0, 300).search(CJK_WORD)].filter((index) => index > 0);
  const isInFailedLink = /\] *[(（]$/.test(document.text.slice(Math.max(0, link.start - 4), link.start));
  if (
    !target.isRendered ||
    !targets.having("bare-url") ||
    source.startsWith("<") ||
    cuts.length === 0 ||
    isInFailedLink
  )
    return;
  const address = source
    .slice(0, Math.min(...cuts))
    .replace(/(?<![*_~.,])[*_~.,]+$/, "")
    .replace(/^([^(]*?)(?<!\))\)+$/, "$1");
  const at = { start: link.start, end: link.start + address.length };
  // The address has swallowed the closing marker too.
  const isInBold = document.text[link.start - 1] === "*";
  const isAngled = targets.allSupport("angle-autolink") && address.startsWith("http");
  const edits = isAngled
    ? [insert(at.start, "<"), insert(at.end, ">")]
    : [respell(at, `[${address}](${address.startsWith("www.") ? "https://" : ""}${address})`)];
  report({
    at: link,
    message: `${target.label} takes ${quoted(source.slice(address.length))} into this address`,
    // A title in the path may well end in its own punctuation.
    fix: (/\p{Lo}$/u.test(address) && source.length - address.length === 1 ? guess : repair)(
      "Mark where the address ends",
      [...edits, reparsed(link), ...(isInBold ? starsAround(document, link) : [])],
    ),
  });
}
