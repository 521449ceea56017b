import type { Document } from "../../document/document.ts";
import { type HtmlTag, htmlTagsOf, isHtmlBlock } from "../../document/html.ts";
import { closest } from "../../document/tree.ts";
import { defineRule } from "../../engine/rule.ts";
import { listOfNames, oneOf } from "../../engine/rule-options.ts";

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
      if (options.rawHtml === "forbid") {
        report({ at: tag, message: `The house style has no HTML, and this is <${name}>` });
      } else if (HAS_MARKDOWN.test(name) && PLAIN_ATTRIBUTES.test(tag.rest) && !needsHtml(document, tag, name)) {
        const message = `Markdown has its own form of <${name}>, which no renderer strips`;
        report({ at: tag, severity: "warning", message });
      }
    }
  },
});

const HAS_MARKDOWN = /^(?:b|strong|i|em|del|code|a|img|hr|h[1-6]|ul|ol|blockquote)$/;

/** All that Markdown's own links and images can say. */
const PLAIN_ATTRIBUTES = /^(?:\s+(?:href|src|alt|title)=(?:"[^"]*"|'[^']*'))*\s*\/?$/;

/** Whether Markdown's own form would fail in this place. */
function needsHtml({ text }: Document, { node, start, end }: HtmlTag, name: string): boolean {
  // <div><b>…
  if (isHtmlBlock(node) && text.slice(node.start, Math.min(start, node.start + 8)).trim() !== "") return true;
  // | <ul><li>… |
  if (name === "ul" || name === "ol") return closest(node, "tableCell") !== undefined;
  if (name !== "strong" && name !== "em") return false;
  // <strong>`map`</strong>s: a marker fails between punctuation and a letter.
  const lastCharacter = /(.)<\//.exec(text.slice(end, end + 300))?.[1] ?? "";
  return /\p{P}|`/u.test(text.charAt(end) + lastCharacter);
}
