import { replace } from "../../document/edit.ts";
import { plainText } from "../../document/tree.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

export const uselessLink = defineRule({
  id: "useless-link",
  aliases: ["no-useless-links", "useless-links"],
  severity: "error",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "A link whose text repeats its address",
  why: "It spends the tokens twice. MDX has no `<https://…>`, so there the address stands bare, where nothing behind it would join it.",
  examples: [{ bad: "See [https://example.com](https://example.com).\n", good: "See <https://example.com>.\n" }],
  check({ document, targets, report }) {
    for (const link of document.nodes("link")) {
      const text = plainText(link);
      const repeats = /^https?:\/\/[^\s<>]+$/.test(text) ? link.url === text : link.url === `mailto:${text}`;
      const isPlain =
        link.children.every(({ type }) => type === "text") && !link.title && document.text[link.start] === "[";
      if (!repeats || !isPlain || document.hasDialect(link)) continue;
      const standsFree =
        /^[.,;:)]?(?:\s|$)/.test(document.text.slice(link.end, link.end + 2)) &&
        /[\w/]$/.test(text) &&
        !text.includes("{");
      const shorter = targets.allSupport("angle-autolink") ? `<${text}>` : standsFree ? text : undefined;
      if (shorter)
        report({
          at: link,
          message: "This link's text repeats its address",
          fix: layout("Write the address once", replace(link, shorter)),
        });
    }
  },
});
