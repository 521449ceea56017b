import { flatMargin } from "../margins.ts";
import {
  backtickFence,
  isInert,
  type Platform,
  type Sides,
  type StyleWriter,
  separateBackticks,
  type TextContext,
  touches,
  ZERO_WIDTH_SPACE,
} from "../platform.ts";

const MARKERS = { bold: "*", italic: "_", strike: "~" } as const;

export const slack: Platform = {
  limit: { length: 4000, parts: Number.POSITIVE_INFINITY },
  escape: escapeText,
  // Slack opens a quote at the entity too.
  escapeLineStart: (line) => line.replace(/^(?=&gt;)/, ZERO_WIDTH_SPACE),
  styles: { bold: styled(MARKERS.bold), italic: styled(MARKERS.italic), strike: styled(MARKERS.strike) },
  code: (text, sides) => setApart(`\`${escapeCode(text)}\``, sides),
  canStyleCode: (text, style) => style === "underline" || !text.includes(MARKERS[style]),
  link: (label, url) => `<${escapeEntities(url)}|${label}>`,
  address: (text, url) =>
    text === url ? `<${escapeEntities(url)}>` : `<${escapeEntities(url)}|${escapeEntities(text)}>`,
  linksCode: true,
  fence: () => backtickFence(undefined, (line) => separateBackticks(escapeEntities(line))),
  margin: flatMargin({ bullets: ["•", "◦", "▪\uFE0E"], afterNumber: ".", quote: "> ", areSyntax: false }, ""),
};

/** mrkdwn has no escape, but a marker between two spaces is text. This counts as a space, and has no width. */
const INVISIBLE_SPACE = "\uFEFF";

function escapeText(text: string, { mayPair }: TextContext): string {
  const literal = text.replace(/[*_~]/g, (marker, index: number) => {
    const isHarmless = isInert(text, index) && (marker === "_" || text[index + 1] === " ");
    // "~5 minutes"
    const meansAbout = /^ ?~\d/.test(text.slice(Math.max(0, index - 1), index + 2)) && !mayPair(marker, "strike");
    return isHarmless || meansAbout ? marker : INVISIBLE_SPACE + marker + INVISIBLE_SPACE;
  });
  // Blocks, and messages sent with `link_names`, look for bare names.
  return escapeCode(literal.replace(/(?<![\p{L}\p{N}])[@#](?=\p{L})/gu, `$&${ZERO_WIDTH_SPACE}`));
}

/** Nothing keeps a backtick from pairing, so a grave accent stands in for it. */
const GRAVE = "\u02CB";

function escapeCode(text: string): string {
  return escapeEntities(text).replaceAll("`", GRAVE);
}

function escapeEntities(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function styled(marker: string): StyleWriter {
  return (markup, sides) => {
    // A delimiter may not face a space, and some readers take a backslash for an escape.
    const start = markup.startsWith(INVISIBLE_SPACE) ? ZERO_WIDTH_SPACE : "";
    const end = /\uFEFF$|\\.?$/.test(markup.slice(-2)) ? ZERO_WIDTH_SPACE : "";
    return setApart(`${marker}${start}${markup}${end}${marker}`, sides);
  };
}

/** Slack sees markup only at the edge of a word. */
function setApart(markup: string, { before, after }: Sides): string {
  return `${touches(before) ? ZERO_WIDTH_SPACE : ""}${markup}${touches(after) ? ZERO_WIDTH_SPACE : ""}`;
}
