import { attributesOfTag, type HtmlAttribute, type HtmlTag, htmlTagsOf, isHtmlBlock } from "../../document/html.ts";
import { linksOf } from "../../document/links.ts";
import { respell } from "../../engine/exceptions.ts";
import { type Fix, repair } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import type { HtmlAllowlist } from "../../targets/html-allowlists.ts";
import type { Target } from "../../targets/target.ts";
import { vanishingTags } from "../inline/vanishing-tags.ts";
import { extensionHint } from "./construct.ts";
import { asAllowedTag, asMarkdown } from "./html-equivalents.ts";

/** The elements whose loss a reader would see. A dropped `<section>` or `<colgroup>` changes nothing. */
const VISIBLE_ELEMENTS =
  /^(?:audio|big|button|canvas|center|dfn|embed|font|form|iframe|input|ins|link|mark|marquee|math|meter|object|progress|q|rt|ruby|s|samp|script|select|small|source|strike|style|svg|textarea|u|video)$/;
const VISIBLE_ATTRIBUTES =
  /^(?:style|align|valign|width|height|colspan|rowspan|start|open|name|bgcolor|srcset|on[a-z]+)$/;

export const strippedHtml = defineRule({
  id: "stripped-html",
  severity: "error",
  cause: "stripped-html",
  fixes: ["repair", "guess"],
  concerns: "appearance",
  summary: "A tag or attribute that a named or detected target drops",
  why: "GitHub, npm and PyPI keep only the HTML on their lists, and Hugo keeps none unless `unsafe` is set. The fix uses a tag that is kept, or Markdown. What is dropped without a visible trace, such as `class`, is left alone.",
  examples: [
    { target: "pypi", bad: "<center>Pack light</center>\n", good: '<div align="center">Pack light</div>\n' },
    { target: "hugo", bad: "Press <kbd>Esc</kbd> twice.\n", good: "Press `Esc` twice.\n" },
  ],
  check(context) {
    const { document, targets } = context;
    if (!targets.areKnown) return;
    const placeholders = new Set(vanishingTags(document));
    const tags = htmlTagsOf(document).filter((tag) => !tag.isClosing && !placeholders.has(tag));
    const dropsAll = targets.lacking("raw-html");
    if (dropsAll) return reportAll({ ...context, target: dropsAll }, tags);
    for (const target of targets.all) if (target.html) reportUnlisted({ ...context, target }, target.html, tags);
  },
});

function reportAll(context: RuleContext, tags: readonly HtmlTag[]): void {
  const { target, report } = context;
  for (const [index, tag] of tags.entries()) {
    if (tags[index - 1]?.node === tag.node) continue;
    const dropped = isHtmlBlock(tag.node)
      ? "this HTML block with the text in it"
      : `the tag ${quoted(`<${tag.name}>`)}`;
    report({
      at: tag,
      message: `${target.label} drops ${dropped}${extensionHint(target, "raw-html")}`,
      fix: asMarkdown(context, tag),
    });
  }
}

function keeps({ html }: Target, tag: HtmlTag, attribute: string): boolean {
  return (
    !html ||
    ["*", tag.name.toLowerCase()].some(
      (name) => Object.hasOwn(html.attributes, name) && html.attributes[name]?.has(attribute),
    )
  );
}

function reportUnlisted(context: RuleContext, allowed: HtmlAllowlist, tags: readonly HtmlTag[]): void {
  const { document, target, report } = context;
  for (const tag of tags) {
    const name = tag.name.toLowerCase();
    if (!allowed.tags.has(name)) {
      if (VISIBLE_ELEMENTS.test(name))
        report({
          at: tag,
          message: `${target.label} drops the tag ${quoted(`<${name}>`)}`,
          fix: asAllowedTag(context, tag),
        });
      continue;
    }
    const attributes = attributesOfTag(document, tag);
    for (const attribute of attributes) {
      if (!VISIBLE_ATTRIBUTES.test(attribute.name) || keeps(target, tag, attribute.name)) continue;
      if (attribute.name === "name" && (name !== "a" || attributes.some((other) => other.name === "id"))) continue;
      report({
        at: attribute.whole,
        message: `${target.label} drops the attribute ${attribute.name} from ${quoted(`<${name}>`)}`,
        fix: asKeptAttributes(context, tag, attribute, attributes),
      });
    }
  }
  for (const link of linksOf(document)) {
    const scheme = /^([a-z][a-z\d+.-]+):(?!\d)/i.exec(link.url)?.[1]?.toLowerCase();
    // Those that run code have a rule of their own.
    if (scheme && !allowed.schemes.has(scheme) && !/^(?:javascript|vbscript|file)$/.test(scheme))
      report({ at: link, message: `${target.label} drops addresses that start with ${quoted(`${scheme}:`)}` });
  }
}

/** The declarations of a style that old attributes say as well. */
const AS_ATTRIBUTE: readonly [RegExp, string][] = [
  [/^text-align:(left|center|right)$/, "align"],
  [/^float:(left|right)$/, "align"],
  [/^width:(\d+(?=px$)|\d+%)(?:px)?$/, "width"],
  [/^height:(\d+)px$/, "height"],
];

function asKeptAttributes(
  { targets }: RuleContext,
  tag: HtmlTag,
  attribute: HtmlAttribute,
  all: readonly HtmlAttribute[],
): Fix | undefined {
  const declarations = attribute.name === "style" ? attribute.value.replace(/\s+/g, "").split(";").filter(Boolean) : [];
  const pairs =
    attribute.name === "name"
      ? [{ name: "id", value: attribute.value }]
      : declarations.flatMap((declaration) =>
          AS_ATTRIBUTE.flatMap(
            ([pattern, name]) =>
              pattern
                .exec(declaration)
                ?.slice(1, 2)
                .map((value) => ({ name, value })) ?? [],
          ),
        );
  const works = ({ name }: { name: string }): boolean =>
    targets.all.every((target) => keeps(target, tag, name)) &&
    !all.some((other) => other.name === name) &&
    ((name !== "width" && name !== "height") || /^(?:img|t[dh]|table)$/i.test(tag.name));
  if (pairs.length === 0 || pairs.length < declarations.length || !pairs.every(works) || attribute.value.includes('"'))
    return undefined;
  const written = pairs.map(({ name, value }) => `${name}="${value}"`).join(" ");
  return repair(`Write ${quoted(written)}`, respell(attribute.whole, written));
}
