import { spanOfMatch } from "../../document/span.ts";
import { defineRule } from "../../engine/rule.ts";

export const emojiShortcode = defineRule({
  id: "emoji-shortcode",
  severity: "warning",
  cause: "missing-extension",
  fixes: [],
  concerns: "style",
  summary: "An emoji shortcode",
  why: "GitHub shows the emoji, and most other renderers show the colons and the name. The character itself works everywhere.",
  examples: [{ bad: "Done :tada:\n", good: "Done 🎉\n" }],
  check({ document, report }) {
    for (const match of document.matchProse(SHORTCODES)) {
      report({ at: spanOfMatch(match), message: `Most renderers show ${match[0]} as it is written` });
    }
  },
});

/** `:tada:`, or several in a row. Not within a word or an address, as in `a:b:c`. */
const SHORTCODES = /(?<![\w/=:])(?::(?:[a-z][a-z\d_-]{0,40}|[+-]1|100):)+(?![\w`/:])/g;
