import { codeSpan } from "../../../document/syntax.ts";
import { percentEncode } from "../../addresses.ts";
import { type Run, textOf } from "../content.ts";
import { flatMargin } from "../margins.ts";
import { backtickFence, type Platform, type StyleWriter, separateBackticks, ZERO_WIDTH_SPACE } from "../platform.ts";

export const discord: Platform = {
  limit: { length: 2000, parts: Number.POSITIVE_INFINITY },
  escape(text, { isInLink, precedesLink }) {
    if (isInLink) return text;
    // Discord would link a bare address with the backslashes in it, so its colon is escaped too.
    const escaped = escapeText(text).replace(/(?<=https?):(?=\/\/)/g, "\\:");
    // An `@` before the link `everyone@example.com`, which is written as text, would be a mention.
    return precedesLink ? escaped.replace(/@$/, `@${ZERO_WIDTH_SPACE}`) : escaped;
  },
  escapeLineStart: escapeStart,
  styles: { bold: styled("**"), italic: styled("*"), strike: styled("~~"), underline: styled("__") },
  // Two backticks inside would need three outside, which open a block.
  code: (text) => codeSpan(withoutMentions(text).replace(/`(?=`)/g, `\`${ZERO_WIDTH_SPACE}`)),
  canStyleCode: (text) => !/[*\\]|__|~~/.test(text),
  link: (label, url) => `[${label}](${safeUrl(url)})`,
  address(text, url, { after }) {
    if (!url.startsWith("http")) return escapeText(text);
    // Angle brackets mark the end of an address, at the price of its preview.
    return after === "space" && /[\w/=]$/.test(url) ? safeUrl(url) : `<${safeUrl(url)}>`;
  },
  canLabel,
  linksCode: true,
  renumbersLists: true,
  heading: {
    levels: 3,
    write: (markup, depth) => `${"#".repeat(depth)} ${markup.replace(/^[#>-]|(?<= )#+$/g, "\\$&")}`,
  },
  fence: (language) => backtickFence(language, (line) => separateBackticks(withoutMentions(line))),
  margin: flatMargin({ bullets: ["-"], afterNumber: ".", quote: "> ", areSyntax: true }, ZERO_WIDTH_SPACE),
};

function escapeText(text: string): string {
  return withoutMentions(text).replace(/[\\*_~`|[<]|(?<=\])\(/g, "\\$&");
}

/** Discord finds whom to notify in the raw message, so neither a backslash nor a backtick is sure to stop a mention. */
function withoutMentions(text: string): string {
  return text.replace(/@(?=everyone|here)|(?<=<)[@#](?=[!&]?\d)/g, `$&${ZERO_WIDTH_SPACE}`);
}

/** The content of a style or a heading is parsed afresh, so it too can open a block. */
function escapeStart(markup: string): string {
  return markup.replace(/^(?:[#>-]|\+(?= ))/, "\\$&").replace(/^(\d+)\.(?= )/, "$1\\.");
}

function styled(marker: string): StyleWriter {
  return (markup, { before }) =>
    `${before === "markup" ? ZERO_WIDTH_SPACE : ""}${marker}${escapeStart(markup)}${marker}`;
}

function safeUrl(url: string): string {
  return percentEncode(url, /[()*]|@(?=everyone|here)|(?<=_)_|(?<=~)~/g);
}

/** A label takes no escapes, and one with an emoji or an address in it is shown as source. */
function canLabel(label: readonly Run[], url: string): boolean {
  const text = textOf(label);
  const opensBlock = /^\s*(?:[>-]|#+ )/.test(text);
  const hasMarkup = /[\\*~`|[\]<@]|(?<![a-z\d])_|_(?![a-z\d])/iu.test(text);
  const hasEmoji = /\p{Emoji_Presentation}|\uFE0F/u.test(text);
  return url.startsWith("http") && !opensBlock && !hasMarkup && !hasEmoji && !text.includes("://");
}
