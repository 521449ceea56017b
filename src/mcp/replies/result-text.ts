import { pageOf } from "../../edit/page.ts";
import { UsageError } from "../../workspace/errors.ts";
import { countTokens } from "../../workspace/tokens.ts";
import type { Reply } from "../tool.ts";

/** The most text in one reply. Clients refuse or cut much more. */
export const TEXT_TOKENS = 12_000;

export function pageFrom(text: string, offset: number, budget = TEXT_TOKENS): string {
  if (offset > 0 && offset >= text.length)
    throw new UsageError(`offset ${offset} is past the end of the text, at ${text.length}. Lower it.`);
  return pageOf(text.slice(offset), budget, countTokens);
}

/** A reply whose point is `text`. The notes come only with its first page. */
export function withResult(notes: readonly string[], text: string, offset = 0): Reply {
  const page = pageFrom(text, offset);
  const end = offset + page.length;
  const rest = end < text.length ? [`Cut, ${text.length - end} characters early: repeat with offset=${end}.`] : [];
  return { lines: [...(offset === 0 ? notes : []), ...rest], texts: [page] };
}
