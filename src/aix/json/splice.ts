import { applyEdits } from "../../document/edit.ts";
import { quoted } from "../../engine/wording.ts";
import type { FieldPath } from "./field-path.ts";
import { JsonError, parseJson, stringsAt } from "./tree.ts";

const NON_ASCII = /[^\0-\x7F]/g;

/** Rewrites the strings at `fields`. Every other character of the JSON stays, as does a string that does not change. */
export function spliceStrings(json: string, fields: readonly FieldPath[], rewrite: (text: string) => string): string {
  const root = parseJson(json);
  const strings = [...new Set(fields.flatMap((field) => stringsAt(root, field)))].sort((a, b) => a.offset - b.offset);
  if (strings.length === 0)
    throw new JsonError(`it has no string at ${fields.map(({ written }) => quoted(written)).join(" or ")}.`);
  const edits = strings.flatMap(({ offset: start, length, value }) => {
    const text = rewrite(value);
    const end = start + length;
    return text === value ? [] : { start, end, text: literalLike(json.slice(start, end), text) };
  });
  return applyEdits(json, edits);
}

/** A string that was written in ASCII, as Python writes it, stays so. */
function literalLike(original: string, text: string): string {
  const literal = JSON.stringify(text);
  if (original.search(NON_ASCII) !== -1) return literal;
  return literal.replace(NON_ASCII, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
