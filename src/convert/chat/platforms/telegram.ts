import { flatMargin } from "../margins.ts";
import { backtickFence, type Platform, type Size, type StyleWriter, touches } from "../platform.ts";

const MENTION = String.raw`@(?=\w|$)`;
const HASHTAG = String.raw`#(?=\d{0,256}[\p{L}_]|$)`;
const CASHTAG = String.raw`\$(?=[A-Z]{1,8}\b)`;
const COMMAND = String.raw`(?<![/<>])\/(?=\w{1,64}(?![\w/<>])|$)`;
/**
 * The signs of `@name`, `#topic`, `$USD` and `/start`. Telegram finds these after it has removed the markup, so no escape
 * stops them. A sign that ends the text may have its name in the next run.
 */
const TAPPABLE = new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${MENTION}|${HASHTAG}|${CASHTAG}|${COMMAND})`, "gu");
const WORD_JOINER = "\u2060";
const RESERVED = /[\\_*[\]()~`>#+=|{}.!-]/g;

const escapeReserved = (text: string): string => text.replace(RESERVED, "\\$&");
const escapeCode = (code: string): string => code.replace(/[\\`]/g, "\\$&");

const link = (label: string, url: string): string => `[${label}](${url.replaceAll(")", "\\)")})`;

export const telegram: Platform = {
  // Entities past the hundredth are dropped without an error, links among them.
  limit: { length: 4096, parts: 100 },
  measure,
  escape: (text) => escapeReserved(text.replace(TAPPABLE, `$&${WORD_JOINER}`)),
  styles: {
    bold: styled("*"),
    strike: styled("~"),
    italic: underscored("_"),
    underline: underscored("__"),
  },
  code: (text) => `\`${escapeCode(text)}\``,
  canStyleCode: () => false,
  link,
  address(text, url, { before, after }) {
    const isFoundByTelegram = !touches(before) && !touches(after) && text === url && /^https?:\/\/[\w-]+\./.test(url);
    return isFoundByTelegram ? escapeReserved(text) : link(escapeReserved(text), url);
  },
  linksCode: false,
  fence: (language) => backtickFence(language, escapeCode),
  margin: flatMargin({ bullets: ["•", "◦", "▪\uFE0E"], afterNumber: "\\.", quote: ">", areSyntax: false }, ""),
};

/** An escape, a code span, the address of a link, or a marker. */
const MARKUP = /\\(.)|`((?:\\.|[^\\`])*)`|\]\((?:\\.|[^\\)])*\)|__|[*_~[>]/gs;

const unescaped = (code: string): string => code.replace(/\\(.)/gs, "$1");

/** The limit is on the text that is left once the markup is parsed. */
function measure(line: string, isCode: boolean): Size {
  if (isCode) return { length: unescaped(line).length, parts: 0 };
  if (line.startsWith("```")) return { length: 0, parts: 1 };
  let ends = 0;
  const { length } = line.replace(MARKUP, (_, escaped?: string, code?: string) => {
    if (escaped !== undefined) return escaped;
    ends += code === undefined ? 1 : 2;
    return unescaped(code ?? "");
  });
  return { length, parts: Math.ceil(ends / 2) };
}

function styled(marker: string): StyleWriter {
  return (markup) => `${marker}${markup}${marker}`;
}

/** Telegram reads underscores greedily, so those of italics and of underlining must not touch. */
function underscored(marker: string): StyleWriter {
  return (markup, { before }) =>
    `${before === "markup" ? WORD_JOINER : ""}${marker}${markup.replace(/^(?=_)|(?<=_)$/g, WORD_JOINER)}${marker}`;
}
