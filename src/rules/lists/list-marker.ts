import { markerOf, prefixOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { replace } from "../../document/edit.ts";
import { type ContentLine, contentLines, endsInHardBreak, paragraphsWithLine } from "../../document/prose.ts";
import { span } from "../../document/span.ts";
import { type Node, type NodeOf, nextSibling, previousSibling } from "../../document/tree.ts";
import { toMarkup, toText, unnested } from "../../engine/exceptions.ts";
import type { Change } from "../../engine/fix.ts";
import { guess, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { defineRule } from "../../engine/rule.ts";
import { codePointName } from "../../engine/wording.ts";
import type { FalseItem, JudgedItem } from "./false-items.ts";
import { CANDIDATE, falseItemsIn } from "./false-items.ts";
import { markersIn } from "./item-edits.ts";
import { otherBulletsOption } from "./options.ts";
import { findTabbedLists } from "./tabbed-lists.ts";

const OPTIONS = { otherBullets: otherBulletsOption };

export const listMarker = defineRule({
  id: "list-marker",
  counterparts: { MD030: ["list-marker-space"] },
  severity: "error",
  cause: "other",
  fixes: ["repair", "guess"],
  concerns: "appearance",
  summary: "Bullets that do not make a list",
  why: "Only `-`, `*`, `+` or a number, followed by a plain space, starts an item. Other lines run together as one paragraph. Where blank lines keep them apart it is a warning, and where hard breaks do it is left alone, unless `other_bullets` is `never`. A marker that is content, such as a minus sign, the dash of dialogue or a dot that tells items apart, stays, and its line gets a break. Flags, pointers, suffixes and host names are left alone.",
  advice: "Start an item with `-` and a plain space.",
  origin: "an item begun with a look-alike of a marker, or without its space",
  options: OPTIONS,
  examples: [
    { bad: "• a blanket\n• cold drinks\n", good: "- a blanket\n- cold drinks\n" },
    { bad: "-Pack the van\n-Lock the door\n", good: "- Pack the van\n- Lock the door\n" },
    { bad: "● Production\n○ Staging\n", good: "● Production  \n○ Staging\n" },
  ],
  check(context) {
    const { document, target, options, report } = context;
    for (const found of findTabbedLists(document, target.label)) report(found);
    for (const paragraph of paragraphsWithLine(document, CANDIDATE)) {
      const items = falseItemsIn(document, paragraph);
      const bullets = items.filter(
        ({ verdict }) => verdict !== "content" && (verdict !== "bullet-or-content" || options.otherBullets === "never"),
      );
      if (bullets.length > 0) checkBullets(context, paragraph, bullets, items);
      else checkMarkedLines(context, paragraph, items);
    }
  },
});

type Paragraph = NodeOf<"paragraph">;

function checkBullets(
  { document, target, options, report }: RuleContext<typeof OPTIONS>,
  paragraph: Paragraph,
  bullets: readonly JudgedItem[],
  all: readonly JudgedItem[],
): void {
  const first = bullets[0] as JudgedItem;
  const runsTogether = runningOn(document, paragraph, all).length > 0;
  const isTolerated = !runsTogether && first.flaw === "glyph" && options.otherBullets !== "never";
  const isOnlyLine = bullets.every(({ line }) => line.start === paragraph.start);
  if (isTolerated && !(isOnlyLine && hasNeighbourLike(document, paragraph, first))) return;
  const make = bullets.every(({ verdict }) => verdict === "bullet") ? repair : guess;
  report({
    at: span(first.line.start, first.line.start + first.lead.length),
    counterpart: first.flaw === "glyph" ? undefined : "MD030",
    severity: isTolerated ? "warning" : "error",
    message: `${describe(first)}, so ${target.label} ${runsTogether ? "runs the lines together as one paragraph" : "shows a paragraph, not a list"}`,
    fix: make(first.flaw === "glyph" ? 'Use "- " as the marker' : "Put a plain space after the marker", [
      ...asList(document, paragraph, bullets, all),
      ...markersIn(document, paragraph),
      unnested(paragraph),
      // An asterisk in one item may have been paired with one in another.
      toText(paragraph),
    ]),
  });
}

/** Lines whose markers must stay as they are can still be kept apart. */
function checkMarkedLines(
  { document, target, targets, report }: RuleContext,
  paragraph: Paragraph,
  items: readonly JudgedItem[],
): void {
  const joined = targets.lacking("newline-break") ? runningOn(document, paragraph, items) : [];
  const [first] = items;
  if (!first || joined.length === 0) return;
  const breaks = joined.map(({ line }) => {
    const above = document.lines.get(line.line.number - 1);
    return replace(span(above.start + above.text.trimEnd().length, above.end), "  ");
  });
  report({
    at: span(first.line.start, first.line.start + first.lead.length),
    message: `"${first.marker}" is not a list marker, so ${target.label} runs the lines together as one paragraph`,
    fix: repair("End the lines with a hard break", breaks),
  });
}

/** The items that the page joins to the line above. */
function runningOn({ lines }: Document, paragraph: Paragraph, items: readonly JudgedItem[]): JudgedItem[] {
  return items.filter(
    ({ line }) => line.start > paragraph.start && !endsInHardBreak(lines.get(line.line.number - 1).text),
  );
}

function describe({ flaw, marker, lead }: FalseItem): string {
  if (flaw === "glyph") return `"${marker}" is not a list marker`;
  return flaw === "no-space"
    ? "No space follows the list marker"
    : `${codePointName(lead.replace(marker, "").replace(/[ \t]/g, ""))} stands at the list marker`;
}

function hasNeighbourLike(document: Document, paragraph: Node, { marker }: FalseItem): boolean {
  return [previousSibling(paragraph), nextSibling(paragraph)].some(
    (node) => node?.type === "paragraph" && document.text.startsWith(marker, node.start),
  );
}

function asList(
  document: Document,
  paragraph: NodeOf<"paragraph">,
  items: readonly FalseItem[],
  marked: readonly FalseItem[],
): Change[] {
  const lines = contentLines(document, paragraph);
  const prefix = prefixOf(document, paragraph);
  const { parent } = paragraph;
  const outer = parent?.type === "listItem" ? markerOf(document, parent) : undefined;
  const levels: { column: number; contentColumn: number }[] = [];
  const edits: Change[] = [];

  for (const { line, flaw, marker, lead, column } of items) {
    const isSibling =
      outer !== undefined && column <= outer.column && /\d/.test(marker) === (outer.number !== undefined);
    const written = `${flaw === "glyph" ? (isSibling ? outer.text : "-") : marker} `;
    // One stray space does not make a level.
    while ((levels.at(-1)?.column ?? Number.NEGATIVE_INFINITY) > column - 2) levels.pop();
    const markerColumn = isSibling ? outer.column : (levels.at(-1)?.contentColumn ?? prefix.length);
    levels.push({ column, contentColumn: markerColumn + written.length });
    const end = line.start + lead.length;
    const digits = lead.search(/\d/);
    edits.push(
      ...(digits === -1
        ? [toMarkup(span(line.start, end))]
        : [
            toMarkup(span(line.start, line.start + digits)),
            toMarkup(span(line.start + digits + marker.length - 1, end)),
          ]),
    );
    const sharesLineWithMarker = /[^\s>]/.test(document.text.slice(line.line.start, line.start));
    if (sharesLineWithMarker) edits.push(replace({ start: line.start, end }, written));
    else
      edits.push(
        replace({ start: line.line.start, end }, prefix.slice(0, markerColumn).padEnd(markerColumn) + written),
      );
  }

  const itemLines = new Set(marked.map(({ line }) => line));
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
