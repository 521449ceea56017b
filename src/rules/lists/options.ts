// The options that several rules about lists read.

import { markerOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { mostCommon, oneOf } from "../../engine/rule-options.ts";

export const listMarkerOption = oneOf("The bullet", ["-", "*", "+"], { default: "-", observe: commonestBullet });

export const listIndentOption = oneOf(
  "How far a sublist is indented, if its parent's text starts no further in",
  [2, 4],
  {
    default: 4,
    observe: commonestIndent,
    requiredBy: (targets) => (targets.lacking("content-indent") ? 4 : undefined),
  },
);

export const otherBulletsOption = oneOf(
  "Whether another bullet may start a second list, or mark pros and cons",
  ["meaningful", "never"],
  { default: "meaningful" },
);

function commonestBullet(document: Document): "-" | "*" | "+" | undefined {
  const markers = document.nodes("listItem").map((item) => markerOf(document, item));
  return mostCommon(markers.flatMap(({ number, text }) => (number === undefined ? (text as "-" | "*" | "+") : [])));
}

function commonestIndent(document: Document): 2 | 4 | undefined {
  const indents = document.nodes("listItem").flatMap((item): (2 | 4)[] => {
    const parent = item.index === 0 ? item.parent?.parent : undefined;
    if (parent?.type !== "listItem") return [];
    const outer = markerOf(document, parent);
    // Under a wide marker such as "10. ", both styles look the same.
    if (outer.contentColumn - outer.column >= 4) return [];
    return [markerOf(document, item).column - outer.column >= 4 ? 4 : 2];
  });
  return mostCommon(indents);
}
