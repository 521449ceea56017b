import type { View } from "../engine/analysis.ts";
import { redactSecrets } from "../engine/secrets/redact.ts";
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
