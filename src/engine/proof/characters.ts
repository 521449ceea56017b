import { type Span, span, spansWithin } from "../../document/span.ts";
import type { Exception } from "../fix.ts";
import { isContent, Place, Role } from "./character-map.ts";
import type { Comparison, Pair } from "./comparison.ts";
import { pairsInEdit, unprovenEdit } from "./edits.ts";
import { widened } from "./reach.ts";
import { changedSpacing } from "./spacing.ts";

/** Follows every character of `regions` into the new text, and objects to the first difference that no fix named. */
export function changedCharacters(comparison: Comparison, regions: readonly Span[]): string | undefined {
  for (const fix of comparison.fixes) {
    const objection = unprovenEdit(comparison, fix);
    if (objection) return objection;
  }
  for (const region of regions) {
    let previous: Pair | undefined;
    for (const pair of pairsIn(comparison, region)) {
      const objection =
        pair && (changedRole(comparison, pair) ?? (previous && changedSpacing(comparison, previous, pair)));
      if (objection) return objection;
      previous = pair;
    }
  }
  return undefined;
}

/** In order, the characters of a region that are not white space. */
function* pairsIn(comparison: Comparison, region: Span): Generator<Pair | undefined> {
  const { before, map } = comparison;
  const edits = spansWithin(map.edits, widened(region));
  for (let index = 0; index <= edits.length; index++) {
    const edit = edits[index];
    const kept = span(edits[index - 1]?.end ?? region.start, edit?.start ?? region.end);
    const shift = map.forward(kept.start, "after") - kept.start;
    for (const was of before.offsetsIn(kept)) yield { was, is: was + shift };
    if (edit) yield* pairsInEdit(comparison, edit);
  }
}

function changedRole(comparison: Comparison, pair: Pair): string | undefined {
  const { before, after } = comparison;
  const [was, is] = [before.roleAt(pair.was), after.roleAt(pair.is)];
  if (was !== is && !mayChange(comparison, pair, was, is))
    return describeChange(was, is, after.isIn(pair.is, Place.cell));
  const leavesContainer = isContent(is) && after.depthAt(pair.is) < before.depthAt(pair.was);
  return leavesContainer && !comparison.becomes(pair.was, "unnested") && !crossesEdge(comparison, pair, Place.rawBlock)
    ? "it would take text out of its list item or quote"
    : undefined;
}

const NAMED_ROLES: Partial<Record<Role, Exception["becomes"]>> = {
  [Role.markup]: "markup",
  [Role.tag]: "markup",
  [Role.text]: "text",
  [Role.struck]: "struck",
  [Role.address]: "address",
};

function mayChange(comparison: Comparison, pair: Pair, was: Role, is: Role): boolean {
  const { before, after } = comparison;
  // Two changes are never allowed: text that goes out of sight, and text that indentation turns into code.
  if (is === Role.hidden && !before.isIn(pair.was, Place.rawBlock | Place.rawInline)) return false;
  if (after.isIn(pair.is, Place.indentedCode) && was !== Role.template) return false;
  const outcome = NAMED_ROLES[is];
  return (
    readsTheSame(was, is) ||
    (outcome !== undefined && comparison.becomes(pair.was, outcome)) ||
    crossesEdge(comparison, pair, Place.rawBlock | Place.rawInline) ||
    joinsTable(comparison, pair, is) ||
    hadNoReading(comparison, pair, was)
  );
}

/** Changes that take nothing from the page, and so need no name. */
function readsTheSame(was: Role, is: Role): boolean {
  // A number reads the same in a marker as in text, and the page counts anew when lists join or part.
  if (is === Role.number) return was === Role.text || was === Role.markup;
  // A definition that is set free makes links of its references.
  if (is === Role.label) return was === Role.text || was === Role.hidden;
  return was === Role.hidden || (is === Role.markup && (was === Role.number || was === Role.label));
}

function joinsTable(comparison: Comparison, pair: Pair, is: Role): boolean {
  const isNewlyStruck = is === Role.struck && comparison.before.isIn(pair.was, Place.cell);
  return comparison.after.isIn(pair.is, Place.table) && !isNewlyStruck && comparison.becomes(pair.was, "table");
}

/** MDX that does not parse has no page. One unclosed tag makes the parser take those around it for text. */
function hadNoReading({ before, after }: Comparison, pair: Pair, was: Role): boolean {
  const isTagOrScript = before.isIn(pair.was, Place.rawInline) || after.isIn(pair.is, Place.rawInline);
  return isTagOrScript && was !== Role.codeSpan && before.document.mdxErrors.length > 0;
}

/** The character passes into or out of one of `places`, and a fix has said so. */
function crossesEdge(comparison: Comparison, { was, is }: Pair, places: number): boolean {
  const isRaw = comparison.before.isIn(was, places) || comparison.after.isIn(is, places);
  return isRaw && comparison.becomes(was, "reparsed");
}

function describeChange(was: Role, is: Role, isInCell: boolean): string {
  const concerns = (...roles: Role[]): boolean => roles.includes(was) || roles.includes(is);
  if (is === Role.hidden) return isInCell ? "it would push text out of a table" : "it would hide text in a comment";
  if (concerns(Role.codeBlock, Role.codeSpan)) return "it would change what is code";
  if (concerns(Role.math)) return "it would change what is math";
  if (concerns(Role.address)) return "it would change an address";
  if (concerns(Role.metadata)) return "it would change the front matter";
  if (!isContent(is)) return "it would turn text into markup";
  return isContent(was) ? "it would change how text is read" : "it would show markup as text";
}
