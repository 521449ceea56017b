import { ALLOWED_TAGS } from "../../src/convert/to-html/sanitise.ts";
import { type Document, perDocument } from "../../src/document/document.ts";
import { htmlTagsOf, pairTags, SELF_ENDING_ELEMENTS } from "../../src/document/html.ts";
import type { Node } from "../../src/document/tree.ts";

const LOADING_TAGS = ["img", "picture", "source", "video", "audio"];
const SHOWN_TAGS = new Set(ALLOWED_TAGS.filter((name) => !LOADING_TAGS.includes(name)));

/** The raw HTML to show as source: `suspects`, whatever would load, hide or swallow something, and their partners. */
export function refusedHtml(document: Document, suspects: readonly Node[]): Set<Node> {
  const { pairs, lone } = pairedTagsOf(document);
  const tags = htmlTagsOf(document);
  const refused = new Set(suspects);
  for (const { node } of [...lone, ...tags.filter(({ name }) => !SHOWN_TAGS.has(name.toLowerCase()))])
    refused.add(node);

  // An opening bracket that is no whole tag starts a comment, a declaration or a tag that was cut off.
  const tagStarts = new Set(tags.map(({ start }) => start));
  for (const node of document.nodes("html"))
    for (const { index } of document.slice(node).matchAll(/<[A-Za-z!?/]/g))
      if (!tagStarts.has(node.start + index)) refused.add(node);

  const partners = new Map<Node, Node[]>(document.nodes("html").map((node) => [node, []]));
  for (const [opener, closer] of pairs) {
    partners.get(opener.node)?.push(closer.node);
    partners.get(closer.node)?.push(opener.node);
  }
  for (const node of refused) for (const partner of partners.get(node) ?? []) refused.add(partner);
  return refused;
}

const SELF_ENDING = new Set([...SELF_ENDING_ELEMENTS, "thead", "tbody", "tfoot", "colgroup", "rt", "rp"]);

/** The pairs of the raw HTML, and the `lone` tags that lack the partner they need. */
export const pairedTagsOf = perDocument((document) => {
  const { pairs, unpaired } = pairTags(htmlTagsOf(document));
  return { pairs, lone: unpaired.filter(({ name, isClosing }) => isClosing || !SELF_ENDING.has(name.toLowerCase())) };
});
