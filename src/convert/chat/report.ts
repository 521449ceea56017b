import type { Document } from "../../document/document.ts";
import type { Span } from "../../document/span.ts";
import { counted } from "../../engine/wording.ts";
import type { Lose } from "../loss.ts";

export interface Report {
  /** Content is left out or altered, so each place is worth a look. */
  readonly lose: Lose;
  /** The content is all there, in another form, such as a heading as a bold line. Each kind is reported only once. */
  readonly degrade: Lose;
}

interface Entry {
  at: Span;
  readonly message: string;
  readonly lines: Set<number>;
}

/** Runs `work`, and passes on what it reports in the document's order: each message once, or once for each line. */
export function withReport<T>(document: Document, lose: Lose, work: (report: Report) => T): T {
  const entries = new Map<string, Entry>();
  const collector = (isPerLine: boolean) => (at: Span, message: string) => {
    const line = document.lines.numberAt(at.start);
    const key = isPerLine ? `${line} ${message}` : message;
    const entry = entries.get(key) ?? { at, message, lines: new Set() };
    if (at.start < entry.at.start) entry.at = at;
    entry.lines.add(line);
    entries.set(key, entry);
  };
  const result = work({ lose: collector(true), degrade: collector(false) });
  for (const { at, message, lines } of [...entries.values()].sort((a, b) => a.at.start - b.at.start)) {
    const more = lines.size - 1;
    lose(at, more === 0 ? message : `${message} (here and on ${counted(more, "more line")})`);
  }
  return result;
}
