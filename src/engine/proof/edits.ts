import type { Edit } from "../../document/edit.ts";
import type { FixEdit } from "../exceptions.ts";
import type { Fix } from "../fix.ts";
import type { Comparison, Pair } from "./comparison.ts";
import { isKnownSubstitution, isMarkers } from "./markers.ts";
import { isRespelling, respellsFaithfully } from "./respellings.ts";
import { isContent, Role, type Survey } from "./survey.ts";

/** Objects if an edit removes or writes content that its fix does not name, or names more than its kind may. */
export function unprovenEdit(comparison: Comparison, fix: Fix): string | undefined {
  const { before, after } = comparison;
  if (fix.exceptions.some((named) => named.becomes === "markup" && !isMarkers(before.document.slice(named))))
    return "it would turn text into markup";
  if (!respellsFaithfully(comparison, fix)) return "it would change the words";
  const isUnknown = (edit: FixEdit): boolean => edit.named === "substitution" && !isKnownSubstitution(before, edit);
  if (fix.kind === "repair" && fix.edits.some(isUnknown)) return "it would replace text, which only a guess may";

  const written = fix.edits.flatMap((edit) => after.offsetsIn(comparison.resultOf(edit)));
  const writtenMarkup = new Set(
    textAt(
      after,
      written.filter((offset) => !isContent(after.roleAt(offset))),
    ),
  );
  for (const edit of fix.edits.filter((each) => isPlain(comparison, each))) {
    const objection = changedContent(comparison, edit) ?? droppedMarker(comparison, edit, writtenMarkup);
    if (objection) return objection;
  }
  return undefined;
}

/** The characters that an edit removes and writes again. A gap stands for what has no mate in the other version. */
export function pairsInEdit(comparison: Comparison, edit: FixEdit): (Pair | undefined)[] {
  if (!isPlain(comparison, edit)) return [undefined];
  const { before } = comparison;
  const { removed, written } = contentOf(comparison, edit);
  const pairs = removed.map((was, index) => ({ was, is: written[index] as number }));
  const rewritesMarkup = before.offsetsIn(edit).filter((offset) => !before.isMargin(offset)).length > removed.length;
  return rewritesMarkup ? [undefined, ...pairs, undefined] : pairs;
}

function isPlain(comparison: Comparison, edit: FixEdit): boolean {
  return edit.named !== "substitution" && !isRespelling(comparison, edit);
}

/** The offsets of all but Markdown's markup. */
function contentOf(comparison: Comparison, edit: Edit): { removed: number[]; written: number[] } {
  const { before, after } = comparison;
  return {
    removed: before.offsetsIn(edit).filter((offset) => !isMarker(comparison, offset)),
    written: after.offsetsIn(comparison.resultOf(edit)).filter((offset) => after.roleAt(offset) !== Role.markup),
  };
}

/** In the old text: it is markup, or is named as becoming that. */
function isMarker(comparison: Comparison, offset: number): boolean {
  return comparison.before.roleAt(offset) === Role.markup || comparison.becomes(offset, "markup");
}

function textAt({ document }: Survey, offsets: readonly number[]): string {
  return offsets.map((offset) => document.text[offset]).join("");
}

function changedContent(comparison: Comparison, edit: Edit): string | undefined {
  const { before, after } = comparison;
  const { removed, written } = contentOf(comparison, edit);
  if (textAt(before, removed) === textAt(after, written)) return undefined;
  const roles = new Set([
    ...removed.map((offset) => before.roleAt(offset)),
    ...written.map((offset) => after.roleAt(offset)),
  ]);
  if (roles.has(Role.codeBlock) || roles.has(Role.codeSpan)) return "it would alter code";
  if (roles.has(Role.math) || roles.has(Role.template)) return "it would edit template or math syntax";
  if (roles.has(Role.address)) return "it would change an address";
  if (roles.has(Role.metadata)) return "it would change the front matter";
  return roles.has(Role.tag) || roles.has(Role.html) ? "it would alter HTML" : "it would change the words";
}

/** A marker may be rewritten or moved. One that simply goes takes a heading, a bullet or a sign with it. */
function droppedMarker(comparison: Comparison, edit: Edit, writtenMarkup: ReadonlySet<string>): string | undefined {
  const { before, after } = comparison;
  if (after.offsetsIn(comparison.resultOf(edit)).some((offset) => after.roleAt(offset) === Role.markup))
    return undefined;
  const isDropped = (offset: number): boolean =>
    isMarker(comparison, offset) && !before.isMargin(offset) && !writtenMarkup.has(before.document.text.charAt(offset));
  return before.offsetsIn(edit).some(isDropped) ? "it would drop a marker" : undefined;
}
