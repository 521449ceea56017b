import { anchorsOf, headingSlugs } from "../../document/anchors.ts";
import type { Document } from "../../document/document.ts";
import { htmlAttributesOf, htmlTagsOf } from "../../document/html.ts";
import type { Span } from "../../document/span.ts";
import { plainText } from "../../document/tree.ts";
import { EXPLICIT_ID, letters } from "../../edit/heading-text.ts";
import { idAmong } from "../../edit/relink.ts";
import type { Target } from "../../targets/target.ts";
import { partsOf } from "./parts.ts";

type Anchor = readonly [id: string, place: Span];

/** What `fragment` names in `whole`, under the first of the targets that serves it. */
export function anchorPlace(whole: Document, targets: readonly Target[], fragment: string): Span | undefined {
  for (const target of targets) {
    const anchors = partsOf(whole).flatMap(({ document, toWhole }) =>
      anchorsIn(document, target).map(([id, place]): Anchor => [id, toWhole(place)]),
    );
    const places = new Map(anchors.toReversed());
    const id = idAmong(places, { path: "", fragment, start: 0, end: 0 });
    if (id !== undefined) return places.get(id);
    const loose = target.forgivesAnchorCase && anchors.find(([other]) => letters(other) === letters(fragment));
    if (loose) return loose[1];
  }
  const line = Number(/^L(\d+)/.exec(fragment)?.[1]);
  return line <= whole.lines.count ? whole.lines.get(line) : undefined;
}

/** Strongest claim first. */
function anchorsIn(document: Document, { slugRule }: Target): Anchor[] {
  const served = anchorsOf(document, slugRule).ids;
  const headings = [...headingSlugs(document, slugRule)];
  const lists = [...document.dialectSpans, ...document.nodes("mdxTextExpression")];
  const others: Anchor[] = [
    ...htmlAttributesOf(document).flatMap((at) => (/^(?:id|name)$/.test(at.name) ? [[at.value, at] as const] : [])),
    ...lists.map((list): Anchor => [/^\{[^#]*#([^\s}*]+)/.exec(document.slice(list))?.[1] ?? "", list]),
    // Where `{#id}` is unknown, or known, the slug is made with it, or without.
    ...headings.flatMap(([heading]) =>
      [plainText(heading), plainText(heading).replace(EXPLICIT_ID, "")].map(
        (text): Anchor => [slugRule()(text), heading],
      ),
    ),
    ...htmlTagsOf(document).flatMap((tag) => {
      const title =
        /^h[1-6]$/i.test(tag.name) && /^(.*?)<\/h[1-6]>/is.exec(document.text.slice(tag.end, tag.end + 500));
      return title && !tag.isClosing
        ? [[slugRule()(title[1]?.replace(/<[^<>]*>/g, "").trim() ?? ""), tag] as const]
        : [];
    }),
    ...document.nodes("footnoteDefinition").map((note): Anchor => [`fn-${note.identifier}`, note]),
  ];
  return [...headings.map(([heading, id]): Anchor => [id, heading]), ...others.filter(([id]) => served.has(id))];
}
