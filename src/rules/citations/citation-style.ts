import type { Document } from "../../document/document.ts";
import { guess } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { counted } from "../../engine/wording.ts";
import { gatherSources, SOURCES_HEADING } from "./gather.ts";
import { linkedCitationsOf } from "./linked.ts";
import { isPlainList, markersOf } from "./markers.ts";
import { listedNumbersOf, sourceListOf } from "./source-list.ts";

export const citationStyle = defineRule({
  id: "citation-style",
  severity: "error",
  cause: "other",
  fixes: ["guess"],
  concerns: "style",
  stage: "citations",
  summary: "A citation that is not `[1]`, or is not listed under `## Sources`",
  why: "Every chatbot cites in its own way, and most of those ways do not survive a copy. The fix gathers the sources that the text holds, and makes none up: a number with no source is reported and kept. `x[1]` is no citation, and a footnote that explains stays a footnote.",
  examples: [
    {
      bad: '# Tea\n\nIt is hot. ([Almanac][1])\n\n[1]: https://example.com/tea "On tea"\n',
      good: "# Tea\n\nIt is hot.[1]\n\n## Sources\n\n1. On tea, Almanac — https://example.com/tea\n",
    },
    {
      bad: "# Tea\n\nIt is hot.[1]\n\nCitations:\n[1] https://example.com/tea\n",
      good: "# Tea\n\nIt is hot.[1]\n\n## Sources\n\n1. https://example.com/tea\n",
    },
  ],
  check({ document, report }) {
    const [citations, markers] = [linkedCitationsOf(document), markersOf(document)];
    const listed = listedNumbersOf(document);
    const isListed = ({ numbers }: (typeof markers)[number]): boolean => numbers.some((number) => listed.has(number));
    const odd = [
      ...citations,
      ...markers.filter(
        (marker) => isListed(marker) && !isPlainList(document, marker) && /[,【]/.test(document.slice(marker)),
      ),
    ];
    const list = sourceListOf(document);
    const at =
      odd[0] ?? (list && markers.some(isListed) && !isStandardList(document) ? (list.label ?? list.body) : undefined);
    if (at) {
      report({
        at,
        message: odd[0]
          ? `This citation${odd.length > 1 ? `, like ${counted(odd.length - 1, "other")},` : ""} is not a number in brackets with its source listed`
          : `The sources are not a numbered list under "${SOURCES_HEADING}"`,
        fix: guess(
          `Number the citations, and list them under "${SOURCES_HEADING}"`,
          gatherSources(document, citations, markers),
          {
            review: "Check the list of sources",
          },
        ),
      });
    }
    const reported = new Set<number>();
    for (const marker of markers) {
      const number = marker.numbers.find((cited) => !listed.has(cited) && !reported.has(cited));
      if (number === undefined || marker === at) continue;
      for (const cited of marker.numbers) reported.add(cited);
      report({
        at: marker,
        message: `No source is listed for [${number}]. Add it under "${SOURCES_HEADING}", or remove the marker`,
      });
    }
  },
});

function isStandardList(document: Document): boolean {
  const list = sourceListOf(document);
  return (
    list?.isOrderedList === true && list.label !== undefined && document.slice(list.label).trim() === SOURCES_HEADING
  );
}
