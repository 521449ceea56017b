import { FILLER } from "../../document/dialect/mask.ts";
import type { Document } from "../../document/document.ts";
import { insert, remove, replaceEnds } from "../../document/edit.ts";
import { blocksHolding, type InlineBlock, inlineBlockOf, isEscaped, proseOf } from "../../document/prose.ts";
import { rareCharactersOf } from "../../document/rare-characters.ts";
import { type Span, span, spanOfMatch } from "../../document/span.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { substitute, toMarkup, toStruck } from "../../engine/exceptions.ts";
import { type Fix, guess, repair } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { mendFlanking } from "./flanking.ts";
import { mendPadding, opensLine } from "./padding.ts";

/** A run of asterisks. */
interface Marker extends Span {
  readonly isLiteral: boolean;
}

export const brokenEmphasis = defineRule({
  id: "broken-emphasis",
  counterparts: { MD037: ["no-space-in-emphasis"] },
  severity: "error",
  cause: "other",
  fixes: ["repair", "guess"],
  concerns: "appearance",
  summary: "Emphasis markers that stay literal",
  why: "A marker must touch its text, and cannot stand between punctuation and a letter, as it often does in Chinese, Japanese and Korean. The fix moves the space or the punctuation outside the markers. Markers that stand free in the middle of a sentence are a guess. Powers, globs, `**kwargs` and bold within bold are left alone.",
  advice: "Keep spaces and closing punctuation outside the `**`.",
  origin: "a space or punctuation on the wrong side of a marker",
  examples: [
    { bad: "**Departure: **Friday\n", good: "**Departure:** Friday\n" },
    { bad: "**材料：**面粉\n", good: "**材料**：面粉\n" },
    { bad: "** Note: ** Bring cash.\n", good: "**Note:** Bring cash.\n" },
  ],
  check(context) {
    const { document } = context;
    // Markers that pair up wrongly may leave none literal, but then bold stands within bold.
    const nested = document
      .nodes("strong")
      .filter(({ parent }) => parent?.type === "strong")
      .flatMap((inner) => inlineBlockOf(inner) ?? []);
    for (const block of new Set([...blocksHolding(document, "*"), ...nested])) checkBlock(context, block);
    checkFullwidth(context);
    checkPadded(context);
  },
});

function checkBlock(context: RuleContext, block: InlineBlock): void {
  const { document } = context;
  const prose = proseOf(document, block);
  const runs = [...prose.matchAll(/\*+/g)].flatMap((match): Marker[] => {
    const run = spanOfMatch(match, block.start);
    const isGlob =
      /[/\\]/.test(prose[match.index - 1] ?? "") ||
      /^(?:\/\*|\/\w+[./]|\.[a-z]{1,4}\b)/.test(prose.slice(match.index + match[0].length, match.index + 40));
    return isGlob && document.isProse(run.start)
      ? []
      : [{ ...run, isLiteral: document.isProse(run.start) && !isEscaped(prose, match.index) }];
  });
  const strong = runs.filter(({ start, end }) => end - start === 2 || end - start === 3);
  // Bold seldom spans lines, so pairing by line keeps one stray marker from upsetting the rest.
  const byLine = groupByLine(document, strong);
  const isWrapped =
    strong.length % 2 === 0 &&
    byLine.some((line) => line.length % 2 === 1) &&
    !block.children.some(({ type }) => type === "break");
  const groups = isWrapped ? [strong] : byLine;
  for (const markers of groups) {
    if (markers.length % 2 === 0) checkPairs(context, block, markers);
    else checkUnpaired(context, block, markers);
  }
  const single = runs.filter(({ start, end, isLiteral }) => end - start === 1 && isLiteral);
  if (single.length % 2 === 0) checkPairs(context, block, single);
}

function groupByLine(document: Document, markers: readonly Marker[]): Marker[][] {
  const groups: Marker[][] = [];
  let lineEnd = -1;
  for (const marker of markers) {
    if (marker.start > lineEnd) groups.push([]);
    lineEnd = document.lines.at(marker.start).end;
    groups.at(-1)?.push(marker);
  }
  return groups;
}

function checkPairs(
  { document, target, targets, report }: RuleContext,
  block: InlineBlock,
  markers: readonly Marker[],
): void {
  const faults: { at: Span; isPadded: boolean; edits: FixEdit[]; isEvident: boolean }[] = [];
  const isNested = holdsInnerPair(document, markers);
  for (let index = 0; index + 1 < markers.length; index += 2) {
    const [opener, closer] = [markers[index] as Marker, markers[index + 1] as Marker];
    if (opener.end - opener.start !== closer.end - closer.start || parsedAsPair(document, opener, closer)) continue;
    const padding = isNested ? undefined : mendPadding(document, block, opener, closer);
    const edits = padding?.edits ?? (targets.lacking("cjk-emphasis") && mendFlanking(document, opener, closer));

    if (edits)
      faults.push({
        at: { start: opener.start, end: closer.end },
        isPadded: padding !== undefined,
        edits,
        isEvident: padding?.isEvident ?? true,
      });
  }
  // One line's markers pair up as a whole, so they are mended as a whole.
  const [first] = faults;
  if (!first) return;
  const edits = faults.flatMap((fault) => fault.edits);
  const usesTags = edits.some(({ named }) => named);
  const { label } = targets.lacking("cjk-emphasis") ?? target;
  const title = usesTags ? "Use HTML tags for the emphasis" : "Move the markers against the words";
  const cause = first.isPadded
    ? "A space stands inside the markers"
    : "A marker stands between punctuation and a letter";
  report({
    at: first.at,
    counterpart: first.isPadded ? "MD037" : undefined,
    message: `${cause}, so ${label} shows the asterisks`,
    fix:
      usesTags && !targets.allSupport("raw-html")
        ? undefined
        : (faults.every(({ isEvident }) => isEvident) ? repair : guess)(title, [...edits, ...markers.map(toMarkup)]),
  });
}

/** `**Do **not** delete**`, `**In **init**.py**`: paired from the left, the stressed word would be the plain one. */
function holdsInnerPair({ masked }: Document, markers: readonly Marker[]): boolean {
  const sides = (marker: Marker | undefined): string =>
    marker ? masked.charAt(marker.start - 1) + (masked[marker.end] ?? " ") : "";
  return markers.some(
    (marker, index) =>
      index % 2 === 1 && /^\s\S$/.test(sides(marker)) && /^[^\s(][^\p{L}\p{N}]$/u.test(sides(markers[index + 1])),
  );
}

function parsedAsPair(document: Document, opener: Span, closer: Span): boolean {
  for (
    let node = document.leavesWithin({ start: opener.end, end: closer.start })[0]?.parent;
    node;
    node = node.parent
  ) {
    if (
      (node.type === "strong" || node.type === "emphasis") &&
      node.start >= opener.start &&
      node.start < opener.end &&
      node.end > closer.start &&
      node.end <= closer.end
    )
      return true;
  }
  return false;
}

/** A marker that has no mate. */
function checkUnpaired(
  { document, target, report }: RuleContext,
  block: InlineBlock,
  markers: readonly Marker[],
): void {
  const [marker, ...others] = markers.filter(({ isLiteral }) => isLiteral);
  if (!marker || others.length > 0 || marker.end - marker.start !== 2) return;
  const lineEnd = Math.min(block.end, document.lines.at(marker.start).end);
  const after = document.masked.slice(marker.end, lineEnd).replace(/(?<![\s|])[\s|]+$/, "");
  const before = document.masked.slice(Math.max(block.start, marker.start - 3), marker.start);
  // "*Terms apply" above makes it a footnote's mark.
  if (/^[\s>]*(?:[-+] )?\*\p{Lu}[^*]*$/u.test(document.lines.get(document.lines.numberAt(marker.start) - 1).text))
    return;
  let fix: Fix;
  if (opensLine(document, block, marker) && /^[\p{Lu}\p{Lo}]/u.test(after) && !after.includes(FILLER)) {
    const label = /^[^:：*]{1,60}[:：](?=\s)/.exec(after)?.[0];
    const isLopsided = /^[^*]+[^\s*]\*(?!\*)/.exec(after)?.[0];
    if (!label && !isLopsided && after.includes("*")) return;
    const closer = marker.end + (isLopsided ?? label ?? after).length;
    fix = guess("Close the bold text", [
      insert(closer, isLopsided ? "*" : "**"),
      toMarkup(marker),
      ...(isLopsided ? [toMarkup(span(closer - 1, closer))] : []),
    ]);
  } else if (
    /\p{L}[\p{L}:：.)]$/u.test(before) &&
    (/[:：]$/.test(before) || /^[:：]/.test(after)) &&
    /^[:：]?(?:\s|$)/.test(after)
  ) {
    fix = guess("Remove the marker", substitute(marker, ""));
  } else return;
  report({ at: marker, message: `This "**" has no mate, so ${target.label} shows it`, fix });
}

function checkFullwidth({ document, target, report }: RuleContext): void {
  if (!rareCharactersOf(document).includes("＊")) return;
  for (const match of document.matchProse(/(?<!＊)＊＊([^＊\s](?:[^＊\n]{0,200}[^＊\s])?)＊＊(?!＊)/g)) {
    const at = spanOfMatch(match);
    report({
      at,
      message: `Fullwidth asterisks make no emphasis, so ${target.label} shows them`,
      fix: repair(
        "Use plain asterisks",
        replaceEnds(at, 2, "**").flatMap((edit) => [edit, toMarkup(edit)]),
      ),
    });
  }
}

/** `__ Bold __` and `~~ struck ~~`. With a space inside both ends they may be blanks to fill in, or ornaments. */
function checkPadded({ document, target, report }: RuleContext): void {
  if (blocksHolding(document, "__").length === 0 && blocksHolding(document, "~~").length === 0) return;
  for (const match of document.matchProse(/(?<!\S)(__|~~)( ?)(\p{L}[^_~\n]{0,200}?[^\s_~])( ?)\1(?![\w~])/gu)) {
    const [, marker = "", left = "", text = "", right = ""] = match;
    const at = spanOfMatch(match);
    // Two blanks to fill in look the same.
    if (
      left + right === "" ||
      !document.isProse(at.end - 1) ||
      (marker === "__" && left !== "" && right !== "" && !/^\p{Lu}/u.test(text))
    )
      continue;
    const isFree = left !== "" && right !== "";
    const line = document.lines.at(at.start);
    // "~~ Welcome ~~" on a line of its own, and "__slots or __ ": no reader takes these for markers.
    // "Name __ Age __ City __"
    if (isFree && line.text.split(marker).length % 2 === 0) continue;
    if (
      marker === "~~"
        ? isFree && /^[\s>#]*$/.test(line.text.replace(match[0], ""))
        : left === "" && /^\p{Ll}/u.test(text) && /[,;] | (?:the|an?|and|or|with)$/.test(text)
    )
      continue;
    const edits = [
      remove({ start: at.start + 2, end: at.start + 2 + left.length }),
      remove({ start: at.end - 2 - right.length, end: at.end - 2 }),
    ];
    report({
      at,
      counterpart: marker === "__" ? "MD037" : undefined,
      message: `A space stands inside the markers, so ${target.label} shows them`,
      fix: (isFree ? guess : repair)("Move the markers against the words", [
        ...edits,
        ...replaceEnds(at, 2, marker).map(toMarkup),
        ...(marker === "~~" ? [toStruck(at)] : []),
      ]),
    });
  }
}
