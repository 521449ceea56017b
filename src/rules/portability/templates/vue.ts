import { calloutsOf } from "../../../document/callouts.ts";
import { htmlTagsOf } from "../../../document/html.ts";
import { mergeSpans, type Span, spanAt, spanOfMatch } from "../../../document/span.ts";
import { insertTag } from "../../../engine/exceptions.ts";
import { guess } from "../../../engine/fix.ts";
import type { RuleContext } from "../../../engine/rule.ts";
import { quoted } from "../../../engine/wording.ts";
import type { Use } from "../construct.ts";
import { closersOf } from "../html-equivalents.ts";
import { codeAt } from "./escapes.ts";

const INTERPOLATION = /\{\{((?:(?!\{\{)[^\n]){1,500}?)\}\}/g;

export function interpolations({ document }: RuleContext): Use[] {
  if (!document.text.includes("{{")) return [];
  const tags = htmlTagsOf(document);
  const scripts = document.nodes("html").filter(({ value }) => /^\s*<script\b/.test(value));
  const defined = new Set(
    [
      ...scripts.map(({ value }) => value),
      ...tags.map(({ rest }) => (/\s(?:v-for|v-slot|#)/.test(rest) ? rest : "")),
    ].flatMap((code) => code.match(/[\w$]+/g) ?? []),
  );
  const shielded: Span[] = mergeSpans([
    ...tags
      .filter(({ rest }) => /\bv-pre\b/.test(rest))
      .map((tag) => ({ start: tag.start, end: closersOf(document).get(tag)?.end ?? tag.end })),
    ...calloutsOf(document)
      .filter(({ type }) => type === "v-pre")
      .map(({ header, closer }) => ({ start: header.start, end: closer?.end ?? header.end })),
  ]);
  const seen = new Set<number>();
  return [...document.text.matchAll(INTERPOLATION)].flatMap((match) => {
    const leaf = document.leafAt(match.index);
    const name = /^[\s(!]*([\w$]*)/.exec(match[1] ?? "")?.[1] ?? "";
    const isMeant =
      defined.has(name) || /^(?:\$|\d|Math$|Date$|JSON$|new$)/.test(name) || /^\s*["']/.test(match[1] ?? "");
    if ((leaf?.type !== "text" && leaf?.type !== "inlineCode") || isMeant || spanAt(shielded, match.index)) return [];
    const at = codeAt(document, match.index) ?? spanOfMatch(match);
    if (seen.has(at.start)) return [];
    seen.add(at.start);
    return {
      at: spanOfMatch(match),
      outcome: `runs ${quoted(match[0])} as a Vue expression${leaf.type === "text" ? "" : ", even in a code span"}`,
      fix: guess("Shield it with v-pre", [insertTag(at.start, "<span v-pre>"), insertTag(at.end, "</span>")]),
    };
  });
}
