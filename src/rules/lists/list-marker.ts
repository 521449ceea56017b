import { markerOf, prefixOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, replace } from "../../document/edit.ts";
import { columnAfter } from "../../document/lines.ts";
import { type ContentLine, contentLines, endsInHardBreak, paragraphsWithLine } from "../../document/prose.ts";
import { type Node, type NodeOf, nextSibling, previousSibling } from "../../document/tree.ts";
import { ODD_SPACES } from "../blocks/odd-spaces.ts";
import { repair } from "../fix.ts";
import { defineRule } from "../rule.ts";
import { codePointName } from "../wording.ts";
import { findTabbedLists } from "./tabbed-lists.ts";

const GLYPHS = "•●◦○▪▫■‣⁃∙·・\\uF0B7\\uF0A7";
/** These open a line of prose too, so one alone is no item. */
const DASHES = "–‑";
const SPACE = ` \\t${ODD_SPACES}`;
const MARKER = new RegExp(`^([${SPACE}]*)([${GLYPHS}${DASHES}]|[-*+]|\\d{1,3}[.)])([${SPACE}]*)(?=[^${SPACE}])`);
const CANDIDATE = new RegExp(
  `[ \\t>]*(?:[${ODD_SPACES}${GLYPHS}${DASHES}]|(?:[-*+]|\\d{1,3}[.)])[^ \\t\\n*\\d-]|-\\*\\*)`,
  "y",
);

/** What follows the hyphen or star of `-v, --verbose`, `-DFOO=1`, `-Xmx2g`, `-Wall`, `-Force` and `*args`. */
const FLAG =
  /^(?:[a-zA-Z]{1,3}(?:[,=:]|\s+[-<[A-Z]|\s\s|$)|[b-z] |[\w-]+=|X[a-z]|W(?:all|error|extra|no-)|(?:Force|Recurse|Verbose|WhatIf|Confirm|[A-Z][a-z]+[A-Z]\w+)(?:$|\s+[a-z<[-])|(?:kw)?args\b)/;

interface FalseItem {
  readonly line: ContentLine;
  readonly flaw: "glyph" | "odd-space" | "no-space";
  readonly marker: string;
  /** The whole of what stands before the item's text. */
  readonly lead: string;
  readonly column: number;
}

export const listMarker = defineRule({
  id: "list-marker",
  aliases: ["MD030", "list-marker-space"],
  severity: "error",
  cause: "other",
  fixes: ["repair"],
  concerns: "appearance",
  summary: "Bullets that do not make a list",
  why: "Only `-`, `*`, `+` or a number, followed by a plain space, starts an item. Other lines run together as one paragraph. Where blank lines keep them apart it is a warning, and where hard breaks do it is left alone, unless `other_bullets` is `never`.",
  examples: [
    { bad: "• a blanket\n• cold drinks\n", good: "- a blanket\n- cold drinks\n" },
    { bad: "-Pack the van\n-Lock the door\n", good: "- Pack the van\n- Lock the door\n" },
  ],
  check({ document, target, style, report }) {
    for (const found of findTabbedLists(document, target.label)) report(found);
    for (const paragraph of paragraphsWithLine(document, CANDIDATE)) {
      const lines = contentLines(document, paragraph);
      const items = meantAsItems(
        document,
        paragraph,
        lines.flatMap((line) => readItem(document, line) ?? []),
      );
      const [first] = items;
      if (!first) continue;
      const laterItems = items.filter(({ line }) => line.start > paragraph.start);
      const runsTogether = laterItems.some(
        ({ line }) => !endsInHardBreak(document.lines.get(line.line.number - 1).text),
      );
      const isApart = !runsTogether && first.flaw === "glyph";
      const isTolerated = isApart && style.otherBullets !== "never";
      if (isTolerated && (laterItems.length > 0 || !hasNeighbourLike(document, paragraph, first))) continue;
      report({
        at: { start: first.line.start, end: first.line.start + first.lead.length },
        severity: isTolerated ? "warning" : "error",
        message: `${describe(first)}, so ${target.label} ${runsTogether ? "runs the lines together as one paragraph" : "shows a paragraph, not a list"}`,
        fix: repair(
          first.flaw === "glyph" ? 'Use "- " as the marker' : "Put a plain space after the marker",
          asList(document, paragraph, lines, items),
          { alters: ["nesting"] },
        ),
      });
    }
  },
});

function describe({ flaw, marker, lead }: FalseItem): string {
  if (flaw === "glyph") return `"${marker}" is not a list marker`;
  return flaw === "no-space"
    ? "No space follows the list marker"
    : `${codePointName(lead.replace(marker, "").replace(/[ \t]/g, ""))} stands at the list marker`;
}

function readItem(document: Document, line: ContentLine): FalseItem | undefined {
  const [lead, indent = "", marker = "", gap = ""] = MARKER.exec(line.text) ?? [];
  if (!lead || !document.isProse(line.start)) return undefined;
  const text = line.text.slice(lead.length);
  const item = {
    line,
    marker,
    lead,
    column:
      line.column + columnAfter(indent.replace(/[\u200B-\u200F\u2060\uFEFF]/g, "").replace(/[\u2003\u3000]/g, "  ")),
  };
  if (!/^[-*+\d]/.test(marker))
    return text.startsWith(marker) || (gap === "" && `${DASHES}·○■`.includes(marker))
      ? undefined
      : { ...item, flaw: "glyph" };
  if (gap !== "") return /[^ \t]/.test(indent + gap.charAt(0)) ? { ...item, flaw: "odd-space" } : undefined;
  const opensWithWord = /^(?:\p{L}|\*\*\p{L}|[`["“])/u.test(text);
  const isOtherSyntax = marker === "+" || (marker === "*" && text.includes("*"));
  return opensWithWord && !isOtherSyntax ? { ...item, flaw: "no-space" } : undefined;
}

/** Leaves out what only looks like an item: command-line flags, a dash before a name, a wrapped "1.x". */
function meantAsItems(document: Document, paragraph: Node, items: readonly FalseItem[]): FalseItem[] {
  const unspaced = items.filter(({ flaw }) => flaw === "no-space");
  const looksLikeFlag = ({ line, lead }: FalseItem): boolean => FLAG.test(line.text.slice(lead.length));
  const areFlags = unspaced.filter(looksLikeFlag).length * 2 > unspaced.length;
  const dashes = items.filter(({ marker }) => DASHES.includes(marker));
  const numbered = unspaced.filter(({ marker }) => /\d/.test(marker)).length;
  const opensWithLink = isLink(document.text.slice(paragraph.start, document.lines.at(paragraph.start).end));
  return items.filter((item) => {
    if (DASHES.includes(item.marker)) return dashes.length > 1 || items.length > 1;
    // Links with a dot between them are one row of navigation, wrapped in the source.
    if (opensWithLink && item.flaw === "glyph" && isLink(item.line.text.slice(item.lead.length))) return false;
    if (item.flaw !== "no-space") return true;
    if (areFlags) return false;
    const peers = /\d/.test(item.marker) ? numbered : unspaced.length - numbered;
    return peers > 1 || continuesList(document, paragraph, item);
  });
}

function isLink(text: string): boolean {
  return /^[*_]*(?:!?\[|<a\b).*[)\]>][*_]*\s*$/.test(text);
}

/** Stands in line with the marker of a real list, directly above or below. */
function continuesList(document: Document, paragraph: Node, { line, marker, column }: FalseItem): boolean {
  const below = nextSibling(paragraph);
  const opensList = below?.type === "list" && document.lines.numberAt(below.start) === line.line.number + 1;
  const neighbour = opensList ? below.children[0] : paragraph.parent;
  if (neighbour?.type !== "listItem" || (!opensList && line.start === paragraph.start)) return false;
  const real = markerOf(document, neighbour);
  return real.column === column && real.text.at(-1) === marker.at(-1);
}

function hasNeighbourLike(document: Document, paragraph: Node, { marker }: FalseItem): boolean {
  return [previousSibling(paragraph), nextSibling(paragraph)].some(
    (node) => node?.type === "paragraph" && document.text.startsWith(marker, node.start),
  );
}

function asList(
  document: Document,
  paragraph: NodeOf<"paragraph">,
  lines: readonly ContentLine[],
  items: readonly FalseItem[],
): Edit[] {
  const prefix = prefixOf(document, paragraph);
  const { parent } = paragraph;
  const outer = parent?.type === "listItem" ? markerOf(document, parent) : undefined;
  const levels: { column: number; contentColumn: number }[] = [];
  const edits: Edit[] = [];

  for (const { line, flaw, marker, lead, column } of items) {
    const isSibling =
      outer !== undefined && column <= outer.column && /\d/.test(marker) === (outer.number !== undefined);
    const written = `${flaw === "glyph" ? (isSibling ? outer.text : "-") : marker} `;
    // One stray space does not make a level.
    while ((levels.at(-1)?.column ?? Number.NEGATIVE_INFINITY) > column - 2) levels.pop();
    const markerColumn = isSibling ? outer.column : (levels.at(-1)?.contentColumn ?? prefix.length);
    levels.push({ column, contentColumn: markerColumn + written.length });
    const end = line.start + lead.length;
    const sharesLineWithMarker = /[^\s>]/.test(document.text.slice(line.line.start, line.start));
    if (sharesLineWithMarker) edits.push(replace({ start: line.start, end }, written));
    else
      edits.push(
        replace({ start: line.line.start, end }, prefix.slice(0, markerColumn).padEnd(markerColumn) + written),
      );
  }

  const itemLines = new Set(items.map(({ line }) => line));
  for (const [index, next] of lines.entries()) {
    const above = lines[index - 1];
    if (
      !above ||
      !itemLines.has(above) ||
      itemLines.has(next) ||
      next.column > above.column ||
      !opensSentence(above, next)
    )
      continue;
    // It would become part of the item above.
    edits.push(replace({ start: next.line.start, end: next.start }, `${prefix.trimEnd()}\n${prefix}`));
  }
  return edits;
}

function opensSentence(above: ContentLine, line: ContentLine): boolean {
  if (/^[*_]*\p{Lu}|^[─━═]/u.test(line.text)) return true;
  return /^[*_]*\p{Lo}/u.test(line.text) && /[.。!！?？)）]\s*$/.test(above.text.slice(-8));
}
