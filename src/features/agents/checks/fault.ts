import type { Report, Rule } from "../../../engine/rule.ts";

export interface Fault extends Report {
  readonly rule: Rule;
  /** The file's real path within the root. */
  readonly path: string;
}

/** Where a fault of a whole file is shown. */
export function firstLineOf(text: string): Report["at"] {
  return { start: 0, end: text.search(/\n|$/) };
}
