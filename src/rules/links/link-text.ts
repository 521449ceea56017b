import { oneLine } from "../../document/lines.ts";
import { plainText } from "../../document/tree.ts";
import { defineRule } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";

export const linkText = defineRule({
  id: "link-text",
  aliases: ["MD059", "descriptive-link-text"],
  severity: "warning",
  cause: "other",
  fixes: [],
  concerns: "style",
  summary: 'A link that says only "click here"',
  why: "Screen readers list a page's links without the text around them.",
  examples: [{ bad: "The guide is [here](https://example.com).\n", good: "Read [the guide](https://example.com).\n" }],
  check({ document, report }) {
    for (const link of [...document.nodes("link"), ...document.nodes("linkReference")]) {
      const text = oneLine(plainText(link)).replace(/[.!]$/, "");
      const isCode = link.children.some(({ type }) => type === "inlineCode");
      if (SAYS_NOTHING.test(text) && !isCode)
        report({ at: link, message: `${quoted(text)} does not say where this link leads` });
    }
  },
});

const SAYS_NOTHING =
  /^(?:(?:click |see |go )?here|(?:this )?link|this|(?:read |learn |see )?more|点击这里|这里|こちら|ここ|여기)$/i;
