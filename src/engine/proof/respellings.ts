import type { Edit } from "../../document/edit.ts";
import type { Span } from "../../document/span.ts";
import { mergeSpans, span } from "../../document/span.ts";
import type { Fix, FixEdit } from "../fix.ts";
import { type CharacterMap, isContent, Place, Role } from "./character-map.ts";
import type { Comparison } from "./comparison.ts";

/** A rule could call any edit a respelling. It is one only if it moves words elsewhere, or removes or writes markup. */
export function isRespelling(comparison: Comparison, edit: FixEdit): boolean {
  if (edit.named !== "respelling") return false;
  const { before, after } = comparison;
  const [removed, written] = [before.offsetsIn(edit), after.offsetsIn(comparison.resultOf(edit))];
  const movesWords = edit.text === "" && removed.length > 0;
  const removesMarkup = removed.some((offset) => isMarkup(before, offset) || comparison.becomes(offset, "markup"));
  const writesTemplate = written.some(
    (offset) => after.roleAt(offset) === Role.template && after.isIn(offset, Place.rawInline),
  );
  const writesEscape = unescaped(edit.text) !== edit.text;
  return (
    movesWords || removesMarkup || writesTemplate || writesEscape || written.some((offset) => isMarkup(after, offset))
  );
}

function isMarkup(characters: CharacterMap, offset: number): boolean {
  return !isContent(characters.roleAt(offset)) && !characters.isQuoteMarker(offset);
}

/** Words may move from one edit of a fix to another, so they are sought in all of them. */
export function respellsFaithfully(comparison: Comparison, { kind, edits }: Fix): boolean {
  const respellings = edits.filter((edit) => isRespelling(comparison, edit));
  if (respellings.length === 0) return true;
  const removed = unescaped(edits.map((edit) => comparison.before.document.slice(edit)).join(" "));
  const written = unescaped(edits.map(({ text }) => text).join(" "));
  return !respellings.some(
    (edit) =>
      losesWord(comparison, edit, written) ||
      cancelsText(comparison, edit) ||
      (kind === "repair" && addsContent(comparison, edit, removed)),
  );
}

function losesWord(comparison: Comparison, edit: Edit, written: string): boolean {
  const { before } = comparison;
  const content = before
    .offsetsIn(edit)
    .filter((offset) => isContent(before.roleAt(offset)) && !comparison.becomes(offset, "markup"));
  return wordsAt(before, content).some((word) => !written.includes(word));
}

/** Text that is struck out or put in a comment is still in the file, and no longer says what it did. */
function cancelsText(comparison: Comparison, edit: Edit): boolean {
  const rolesIn = (characters: CharacterMap, range: Span): Set<Role> =>
    new Set(characters.offsetsIn(range).map((offset) => characters.roleAt(offset)));
  const [was, is] = [rolesIn(comparison.before, edit), rolesIn(comparison.after, comparison.resultOf(edit))];
  return was.has(Role.text) && [Role.hidden, Role.struck].some((role) => is.has(role) && !was.has(role));
}

const SHOWN: ReadonlySet<Role> = new Set([
  Role.text,
  Role.struck,
  Role.number,
  Role.codeSpan,
  Role.codeBlock,
  Role.math,
  Role.html,
]);

/** A repair says nothing new: each word that it shows stood in what it removed, and no address grows. */
function addsContent(comparison: Comparison, edit: Edit, removed: string): boolean {
  const { before, after } = comparison;
  const result = comparison.resultOf(edit);
  const joinsAddress = (offset: number): boolean =>
    after.roleAt(offset - 1) === Role.address && after.roleAt(offset) === Role.address;
  if (joinsAddress(result.start) || joinsAddress(result.end)) return true;
  const words = wordsAt(
    after,
    after.offsetsIn(result).filter((offset) => SHOWN.has(after.roleAt(offset))),
  );
  if (!before.offsetsIn(edit).some((offset) => isMarkup(before, offset)))
    return words.some((word) => !removed.includes(word));
  // Markup may become a label: ":::tip" is "Tip:", and "[[Note#Part]]" is "Note > Part".
  return words.some((word) => !removed.toLowerCase().includes(word.toLowerCase().replace(/^>$|:$/, "")));
}

/** The runs of neighbouring offsets, and so each word with its signs and punctuation. */
function wordsAt({ document }: CharacterMap, offsets: readonly number[]): string[] {
  return mergeSpans(offsets.map((offset) => span(offset, offset + 1))).map((word) => unescaped(document.slice(word)));
}

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"' };

/** Without the escapes that a fix may add or remove. */
function unescaped(source: string): string {
  return source
    .replace(/&(?:#(\d{1,3})|(amp|lt|gt|quot));/g, (_, code: string | undefined, name: string) =>
      code ? String.fromCharCode(Number(code)) : (ENTITIES[name] ?? ""),
    )
    .replaceAll("\\", "");
}
