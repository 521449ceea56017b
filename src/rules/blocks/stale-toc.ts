import { headingSlugs } from "../../document/anchors.ts";
import { insert, replace } from "../../document/edit.ts";
import { localAddress } from "../../document/links.ts";
import { sectionsOf } from "../../document/sections.ts";
import type { Restyling } from "../../document/shape.ts";
import { contains } from "../../document/span.ts";
import {
  closesToc,
  listedLinks,
  markedTocOf,
  opensToc,
  rewriteToc,
  showsTitle,
  type TocEntry,
  tocEntries,
  writeToc,
} from "../../document/toc.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { listIndentOption, listMarkerOption } from "../lists/options.ts";

export const staleToc = defineRule({
  id: "stale-toc",
  severity: "error",
  cause: "other",
  fixes: ["restyle"],
  concerns: "style",
  summary: "A marked table of contents that no longer matches the headings",
  why: "Readers miss the sections that it lacks. It must stand between comments such as `<!-- toc -->` and `<!-- /toc -->`, and it keeps the depth that it has.",
  origin: "headings changed after the table of contents was made",
  options: { listMarker: listMarkerOption, listIndent: listIndentOption },
  examples: [
    {
      bad: "<!-- toc -->\n\n- [Use](#use)\n\n<!-- /toc -->\n\n## Install\n\n## Use\n",
      good: "<!-- toc -->\n\n- [Install](#install)\n- [Use](#use)\n\n<!-- /toc -->\n\n## Install\n\n## Use\n",
    },
  ],
  check({ document, target, options, report }) {
    const toc = markedTocOf(document);
    if (!toc) return;
    const slugs = headingSlugs(document, target.slugRule);
    const bySlug = new Map(sectionsOf(document).map((section) => [slugs.get(section.heading), section]));
    const entries = tocEntries(document, target.slugRule);
    const known = new Set(entries.map(({ section }) => section));
    // Some generators link to the title too, which has no entry.
    const listed = listedLinks(document, toc)
      .map((link) => ({ link, section: bySlug.get(localAddress(link.url)?.fragment) }))
      .filter(({ section }) => !section || known.has(section));

    const listedDepths = new Set(listed.map(({ section }) => section?.heading.depth ?? 0));
    const depth = Math.max(0, ...listedDepths) || DEFAULT_DEPTH;
    const listsEarlier = listed.some(({ section }) => section && section.start < toc.start);
    const wanted = entries.filter(
      ({ section }) =>
        section.heading.depth <= depth &&
        (listsEarlier || section.start > toc.start) &&
        !/omit (?:in|from) toc/.test(document.slice(section.heading)),
    );
    const isListedAt = ({ section }: TocEntry, index: number): boolean =>
      listed[index]?.section === section && showsTitle(listed[index].link, section);
    if (listed.length === wanted.length && wanted.every(isListedAt)) return;

    const list = document.root.children.find((node) => node.type === "list" && contains(toc, node));
    const tocStyle = { marker: options.listMarker, indent: options.listIndent };
    const edit = list
      ? replace(list, rewriteToc(document, list, wanted, tocStyle).trimEnd())
      : insert(toc.end, `${toc.end === toc.start ? "\n" : ""}${writeToc(wanted, tocStyle)}\n`);
    report({
      at: toc.opener,
      garbles: list,
      message: "This table of contents no longer matches the headings",
      fix: restyle("Write it anew", edit, withoutContents),
    });
  },
});

/** For a table that lists no heading yet. */
const DEFAULT_DEPTH = 3;

/** Leaves out the list between the markers. */
const withoutContents: Restyling = (shape) => {
  if (shape.type !== "root") return [shape];
  const opener = shape.children.findIndex(({ type, value = "" }) => type !== "code" && opensToc(value));
  const closer = shape.children.findIndex(({ type, value = "" }) => type !== "code" && closesToc(value));
  const children = shape.children.filter(({ type }, index) => type !== "list" || index < opener || index > closer);
  return [{ ...shape, children }];
};
