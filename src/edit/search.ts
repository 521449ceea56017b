import type { View } from "../engine/analysis.ts";
import { redactSecrets } from "../engine/secrets/patterns.ts";
import { Addresses } from "./address.ts";

export interface Match {
  readonly line: number;
  /** With secrets as asterisks. */
  readonly content: string;
  /** The address of the innermost section around the line. */
  readonly section: string;
}

export function mentions(text: string, query: string): boolean {
  return text.toLowerCase().includes(query.toLowerCase());
}

/** The lines that hold `query`, in any case. */
export function searchLines(view: View, query: string): Match[] {
  const { lines } = view.document;
  const addresses = new Addresses(view);
  const shown = redactSecrets(view.document.text);
  return lines
    .range(1, lines.count)
    .filter(({ text }) => mentions(text, query))
    .map(({ number, start, end }) => ({
      line: number,
      content: shown.slice(start, end),
      section: addresses.of(addresses.at(start)),
    }));
}

const EXCERPT_MARGIN = 60;

/** The part of a long line that is around `query`, in whole characters. */
export function excerptAround(line: string, query: string): string {
  // Lower case is longer for İ alone, which would shift the index.
  const fold = (text: string): string => text.replaceAll("İ", "i").toLowerCase();
  const at = Math.max(0, fold(line).indexOf(fold(query)));
  const start = Math.max(0, at - EXCERPT_MARGIN);
  const end = start + query.length + 2 * EXCERPT_MARGIN;
  const excerpt = line.slice(start, end).replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, "");
  return `${start > 0 ? "…" : ""}${excerpt.trim()}${end < line.length ? "…" : ""}`;
}
