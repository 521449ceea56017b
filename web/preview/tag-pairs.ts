import { perDocument } from "../../src/document/document.ts";
import { htmlTagsOf } from "../../src/document/html.ts";
import { pairTags } from "../../src/document/tag-pairs.ts";

const SELF_ENDING = new Set("p li dt dd tr td th thead tbody tfoot colgroup rt rp".split(" "));

/** The pairs of the raw HTML, and the `lone` tags that lack the partner they need. */
export const pairedTagsOf = perDocument((document) => {
  const { pairs, unpaired } = pairTags(htmlTagsOf(document));
  return { pairs, lone: unpaired.filter(({ name, isClosing }) => isClosing || !SELF_ENDING.has(name.toLowerCase())) };
});
