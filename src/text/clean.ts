import { secret } from "../rules/safety/secret.ts";
import { type AppliedFix, type FixResult, fix } from "./check.ts";
import type { CheckOptions } from "./options.ts";

export type CleanOptions = Omit<CheckOptions, "profile">;

/** Turns a chatbot's answer into AIX Universal Markdown: `fix` with the `aix` profile and its guesses. */
export function clean(text: string, options: CleanOptions = {}): FixResult {
  return fix(text, { ...options, ...(isJson(text) && { only: [] }), profile: "aix", unsafe: true });
}

/** Unlike a change of style, this takes something away, so the user must always be told. */
export function replacesSecret({ rule }: Pick<AppliedFix, "rule">): boolean {
  return rule === secret.id;
}

/** A structured answer is no Markdown, and a straightened quote would end one of its strings. */
function isJson(text: string): boolean {
  try {
    return /^\s*[{[]/.test(text) && typeof JSON.parse(text.trim()) === "object";
  } catch {
    return false;
  }
}
