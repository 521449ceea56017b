import { perDocument } from "../../../document/document.ts";
import { type HtmlTag, htmlTagsOf, VOID_ELEMENTS } from "../../../document/html.ts";

const SELF_ENDING = new Set("p li dt dd tr td th thead tbody tfoot colgroup rt rp".split(" "));

export interface PairedTags {
  /** In the order in which they close. */
  readonly pairs: readonly (readonly [HtmlTag, HtmlTag])[];
  /** Those that lack the partner they need. */
  readonly lone: readonly HtmlTag[];
}

export const pairedTagsOf = perDocument((document): PairedTags => {
  const open = new Map<string, HtmlTag[]>();
  const pairs: [HtmlTag, HtmlTag][] = [];
  const closers: HtmlTag[] = [];
  for (const tag of htmlTagsOf(document)) {
    const name = tag.name.toLowerCase();
    if (VOID_ELEMENTS.has(name)) continue;
    const waiting = open.get(name) ?? [];
    open.set(name, waiting);
    const opener = tag.isClosing ? waiting.pop() : undefined;
    if (opener) pairs.push([opener, tag]);
    else (tag.isClosing ? closers : waiting).push(tag);
  }
  return { pairs, lone: [...closers, ...[...open].flatMap(([name, tags]) => (SELF_ENDING.has(name) ? [] : tags))] };
});
