import { htmlTagsOf, isHtmlBlock } from "../../document/html.ts";
import { closest } from "../../document/tree.ts";
import { defineRule } from "../../engine/rule.ts";
import { listOfNames, oneOf } from "../../engine/rule-options.ts";

const HAS_MARKDOWN = /^(?:b|strong|i|em|del|code|a|img|hr|h[1-6]|ul|ol|blockquote)$/;
/** All that Markdown's own links and images can say. */
const PLAIN_ATTRIBUTES = /^(?:\s+(?:href|src|alt|title)=(?:"[^"]*"|'[^']*'))*\s*\/?$/;

export const rawHtml = defineRule({
  id: "raw-html",
  aliases: ["MD033", "no-inline-html"],
  severity: "error",
  cause: "stripped-html",
  fixes: [],
  concerns: "style",
  summary: "HTML against `raw_html`",
  why: "Renderers strip different tags, and some strip all. `avoid`, the default, warns of a tag that Markdown has a form for. `forbid` reports every tag but those in `allowed_html`. Comments, JSX and a prompt's tags are not reported.",
  options: {
    rawHtml: oneOf("Allow HTML, avoid it where Markdown has the same, or forbid it", ["allow", "avoid", "forbid"], {
      default: "avoid",
    }),
    allowedHtml: listOfNames("Elements that are always allowed"),
  },
  examples: [{ bad: "Run it <em>once</em>.\n", good: "Run it *once*.\n" }],
  check({ document, target, options, report }) {
    if (options.rawHtml === "allow" || !target.isRendered) return;
    const allowed = new Set(options.allowedHtml.map((name) => name.toLowerCase()));
    for (const tag of htmlTagsOf(document)) {
      const name = tag.name.toLowerCase();
      if (tag.isClosing || allowed.has(name)) continue;
      if (options.rawHtml === "forbid")
        report({ at: tag, message: `The house style has no HTML, and this is <${name}>` });
      // Markdown does not work within an HTML block, nor a list in a cell, nor emphasis around code that touches a word.
      const isNested = isHtmlBlock(tag.node)
        ? document.text.slice(tag.node.start, Math.min(tag.start, tag.node.start + 8)).trim() !== ""
        : closest(tag.node, "tableCell") !== undefined && /^[ou]l$/.test(name);
      const isNeeded =
        /^(?:strong|em)$/.test(name) &&
        /\p{P}|`/u.test(
          document.text.charAt(tag.end) + (/(.)<\//.exec(document.text.slice(tag.end, tag.end + 300))?.[1] ?? ""),
        );
      if (
        options.rawHtml === "avoid" &&
        HAS_MARKDOWN.test(name) &&
        PLAIN_ATTRIBUTES.test(tag.rest) &&
        !isNested &&
        !isNeeded
      ) {
        report({
          at: tag,
          severity: "warning",
          message: `Markdown has its own form of <${name}>, which no renderer strips`,
        });
      }
    }
  },
});
