import type { Document } from "../../../document/document.ts";
import { fenceOf, fencePrefix } from "../../../document/fences.ts";
import { type Span, spanOfMatch } from "../../../document/span.ts";
import type { Node } from "../../../document/tree.ts";
import { insertTag } from "../../../engine/exceptions.ts";
import { type Fix, guess } from "../../../engine/fix.ts";
import type { RuleContext } from "../../../engine/rule.ts";
import { quoted } from "../../../engine/wording.ts";
import type { Use } from "../construct.ts";
import { codeAt, withEntity } from "./escapes.ts";

/** A raw region, or an opener with what follows it up to its closer, if one is near. */
const TOKEN =
  /\{%-?\s*(raw|comment)\s*-?%\}(?:(?!\{%-?\s*\1\s*-?%\})[\s\S])*?\{%-?\s*end\1\s*-?%\}|\{\{-?\s*["'][^}\n]{1,200}\}\}|\{\{(?:(?:(?!\{\{)[\s\S]){0,500}?\}\})?|\{%(?:(?:(?!\{%)[\s\S]){0,2000}?%\})?/g;
const GLOBALS = [
  "site",
  "page",
  "post",
  "layout",
  "content",
  "paginator",
  "include",
  "jekyll",
  "theme",
  "forloop",
  "tablerowloop",
];
const TAGS =
  /^(?:(?:end)?(?:if|unless|case|for|capture|tablerow|highlight|ifchanged)|elsif|else|when|break|continue|cycle|assign|increment|decrement|include|include_relative|link|post_url|seo|gist|feed_meta)$/;
/** Of Jinja, Django and Twig, and so of no Jekyll plugin. */
const FOREIGN_TAGS =
  /^(?:(?:end)?(?:block|macro|with|filter|autoescape|verbatim)|elif|extends|load|set|url|static|csrf_token|trans|import|from)$/;
/** What a page does on purpose even in code. */
const FILLS_IN_CODE = /^(?:include|include_relative|link|post_url)$/;

export function liquid(context: RuleContext): Use[] {
  const { document } = context;
  const start = document.contentStart;
  if (document.parent || /^render_with_liquid: *false/m.test(document.text.slice(0, start))) return [];
  const body = document.text.slice(start);
  const defined = new Set([
    ...GLOBALS,
    ...[...body.matchAll(/\{%-?\s*(?:assign|capture|for|tablerow|increment|decrement)\s+([\w-]+)/g)].map(
      ([, name]) => name,
    ),
  ]);
  const reportedCode = new Set<Node>();
  return [...body.matchAll(TOKEN)].flatMap((match) => {
    const at = spanOfMatch(match, start);
    const code = codeAt(document, at.start);
    const outcome =
      match[1] || (code && reportedCode.has(code))
        ? undefined
        : outcomeOf(context, match[0], code !== undefined, defined);
    if (!outcome) return [];
    if (code) reportedCode.add(code);
    return { at, outcome, fix: code ? rawAround(context, code) : inProse(context, at) };
  });
}

function outcomeOf(
  { surroundings }: RuleContext,
  source: string,
  isCode: boolean,
  defined: ReadonlySet<string | undefined>,
): string | undefined {
  const where = isCode ? ", even in code" : "";
  if (source.length === 2) return `takes ${quoted(source)} for the start of Liquid${where}, and the build fails`;
  const word = /^\{[{%]-?\s*([\w-]*)/.exec(source)?.[1] ?? "";
  if (source.startsWith("{{")) {
    const isMeant = defined.has(word) || /^\{\{-?\s*["']/.test(source);
    return isMeant ? undefined : `runs ${quoted(source)} as Liquid${where}, and leaves nothing in its place`;
  }
  if (TAGS.test(word))
    return isCode && !FILLS_IN_CODE.test(word) && !/\b(?:site|page)\./.test(source) && !/^(?:end|els)/.test(word)
      ? `runs ${quoted(source)} as Liquid, even in code`
      : undefined;
  // In a site, a plugin may bring the tag.
  const mayBeKnown = !isCode && surroundings?.site !== undefined && !FOREIGN_TAGS.test(word);
  return mayBeKnown
    ? undefined
    : `runs ${quoted(source)} as Liquid${where}, and the build fails on a tag that it does not know`;
}

/** Where another target would show the raw tags, they hide in comments. */
function rawTags({ targets }: RuleContext): [string, string] | undefined {
  if (targets.allSupport("liquid")) return ["{% raw %}", "{% endraw %}"];
  return targets.allSupport("html-comment") ? ["<!-- {% raw %} -->", "<!-- {% endraw %} -->"] : undefined;
}

function rawAround(context: RuleContext, code: Node): Fix | undefined {
  const { document } = context;
  const [open, close] = rawTags(context) ?? [];
  if (!open || /\{%-?\s*(?:end)?raw\b/.test(document.slice(code))) return undefined;
  const fence = code.type === "code" ? fenceOf(document, code) : undefined;
  const [before, after] =
    code.type !== "code" ? [open, close] : fence ? onOwnLines(fencePrefix(document, fence), open, close) : [];
  const at = code.type === "code" && !fence ? indentedCodeOf(document, code) : code;
  // A comment that opens a line would make an HTML block of the paragraph.
  if (
    code.type !== "code" &&
    open.startsWith("<") &&
    /^[ \t>]*(?:[-*+] |\d+\. )?$/.test(document.text.slice(document.lines.at(code.start).start, code.start))
  )
    return undefined;
  if (!at) return undefined;
  const edits = [insertTag(at.start, before ?? `${open}\n\n`), insertTag(at.end, after ?? `\n\n${close}`)];
  return guess("Mark it as raw", edits);
}

function onOwnLines(prefix: string, open: string, close: string | undefined): [string, string] {
  return [`${open}\n${prefix}`, `\n${prefix}${close}`];
}

function indentedCodeOf(document: Document, code: Node): Span | undefined {
  return code.parent?.type === "root"
    ? { start: document.lines.at(code.start).start, end: document.lines.at(code.end - 1).end }
    : undefined;
}

function inProse({ document, targets }: RuleContext, at: Span): Fix {
  const isRawTag = /^\{%-?\s*(?:end)?raw\b/.test(document.slice(at));
  if (
    !targets.allSupport("liquid") ||
    isRawTag ||
    at.end - at.start === 2 ||
    document.leafAt(at.start)?.type !== "text"
  )
    return withEntity(document, at);
  return guess("Mark it as raw", [insertTag(at.start, "{% raw %}"), insertTag(at.end, "{% endraw %}")]);
}
