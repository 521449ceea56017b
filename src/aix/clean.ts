import { type FixResult, fix } from "../engine/engine.ts";
import type { CheckOptions } from "../engine/settings.ts";

export type CleanOptions = Omit<CheckOptions, "profile">;

/** Turns a chatbot's answer into AIX Universal Markdown: `fix` with the `aix` profile and its guesses. */
export function clean(text: string, options: CleanOptions = {}): FixResult {
  return fix(text, { ...options, profile: "aix", unsafe: true });
}
