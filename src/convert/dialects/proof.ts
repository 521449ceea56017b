import { withBodies } from "../../document/bodies.ts";
import type { Document } from "../../document/document.ts";
import { linksOf, localAddress } from "../../document/links.ts";
import { quoted } from "../../engine/wording.ts";
import type { Loss } from "../loss.ts";

/** Bounded, since a word of megabytes would overflow the stack of the pattern. */
const WORD = /[\p{L}\p{N}]{1,100000}/gu;
/** Words that are markup in some dialect, although the parser takes them for text. */
const MARKUP =
  /^\[![\w-]+\]|:[\w+-]+:|&amp;|\{[\w:-]+\}$|\^[\w-]+$|^\([\w:.-]+\)=$|%%[\s\S]*?(?:%%|$)|^% .*|\{\{(?:(?!\{\{)[\s\S])*?\}\}|\{%(?:(?!\{%)[\s\S])*?%\}/gm;

/**
 * Compares the source as its renderer reads it with the result as the destination does.
 * A word that one shows and the other does not is a loss, unless one was already reported for its block.
 */
export function reportMissing(input: Document, output: Document, losses: Loss[]): void {
  if (input.text === output.text && input.grammar === output.grammar) return;
  const shown = shownWords(output);
  const reported = new Set(losses.map(({ line }) => line));
  for (const node of [...input.nodes("text"), ...input.nodes("inlineCode"), ...input.nodes("code")]) {
    if (input.hasDialect(node) || (node.type === "code" && node.lang?.startsWith("{"))) continue;
    const words = node.value.replace(MARKUP, " ").match(WORD) ?? [];
    const missing = words.filter((word) => {
      const count = shown.get(word) ?? 0;
      shown.set(word, count - 1);
      return count <= 0;
    });
    const lines =
      missing.length > 0 ? input.lines.covering(node.parent?.type === "paragraph" ? node.parent : node) : [];
    if (lines.length > 0 && !lines.some(({ number }) => reported.has(number)))
      losses.push({
        line: input.lines.numberAt(node.start),
        message: `The result does not show ${quoted(missing.join(" "))}`,
      });
  }
}

function shownWords(output: Document): Map<string, number> {
  const texts = withBodies(output).flatMap((part) => [
    ...(["text", "inlineCode", "code", "html"] as const).flatMap((type) => part.nodes(type).map(({ value }) => value)),
    ...part.nodes("code").map(({ lang }) => lang ?? ""),
    ...linksOf(part).map(({ url }) => localAddress(url)?.path ?? url),
    ...part.nodes("image").map(({ alt }) => alt ?? ""),
  ]);
  const counts = new Map<string, number>();
  // A heading may have become the title.
  for (const text of [...texts, output.frontMatter ? output.slice(output.frontMatter) : ""])
    for (const word of text.match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}
