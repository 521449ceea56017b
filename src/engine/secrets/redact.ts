import { applyEdits, replace } from "../../document/edit.ts";
import { mergeSpans, type Span } from "../../document/span.ts";
import { findSecrets } from "./patterns.ts";

/** Gives its text back at the same length, with each secret as asterisks. */
export type Redact = (text: string) => string;

/** For whatever is printed about these documents: an excerpt or a message no longer shows what gave a secret away. */
export function redactorFor(...documents: readonly string[]): Redact {
  const known = new SecretCopies(documents.flatMap((text) => valuesAt(text, findSecrets(text))));
  return (text) => redactSecretsAnd(text, [...known.in(text), ...known.cutShortIn(text)]);
}

/** A whole text with its secrets, and every copy of them, as asterisks. For a part of one, use `redactorFor`. */
export function redactSecrets(text: string): string {
  return redactSecretsAnd(text, []);
}

function redactSecretsAnd(text: string, others: readonly Span[]): string {
  const secrets = findSecrets(text);
  if (secrets.length + others.length === 0) return text;
  const spans = mergeSpans([...secrets, ...new SecretCopies(valuesAt(text, secrets)).in(text), ...others]);
  return applyEdits(
    text,
    spans.map((span) => replace(span, text.slice(span.start, span.end).replace(/[^\r\n]/g, "*"))),
  );
}

function valuesAt(text: string, spans: readonly Span[]): string[] {
  return spans.map(({ start, end }) => text.slice(start, end));
}

const SHORTEST_SPELLING = 6;
const SHORTEST_KEY_LINE = 16;
const SHORTEST_CUT = 3;

/** Finds known secrets where nothing around them gives them away. One pass serves any number of them. */
export class SecretCopies {
  private readonly spellings: ReadonlySet<string>;
  private readonly lengthsByOpening = new Map<string, Set<number>>();

  constructor(values: readonly string[]) {
    this.spellings = new Set(values.flatMap(spellingsOf));
    for (const spelling of this.spellings) {
      const opening = spelling.slice(0, SHORTEST_SPELLING);
      this.lengthsByOpening.set(opening, (this.lengthsByOpening.get(opening) ?? new Set()).add(spelling.length));
    }
  }

  /** In order, and without overlaps. */
  in(text: string): Span[] {
    if (this.spellings.size === 0) return [];
    const folded = foldCase(text);
    const copies: Span[] = [];
    for (let start = 0; start + SHORTEST_SPELLING <= folded.length; start++) {
      for (const length of this.lengthsByOpening.get(folded.slice(start, start + SHORTEST_SPELLING)) ?? []) {
        if (this.spellings.has(folded.slice(start, start + length))) copies.push({ start, end: start + length });
      }
    }
    return mergeSpans(copies);
  }

  /** Where an excerpt ends in the middle of a secret: `"log in with k9Vt2m…"`. */
  cutShortIn(message: string): Span[] {
    if (this.spellings.size === 0) return [];
    return [...foldCase(message).matchAll(/(?<![^\s"])[^\s"…]+(?=…)/g)].flatMap(({ 0: word, index }) => {
      for (let from = 0; from + SHORTEST_CUT <= word.length; from++) {
        const piece = word.slice(from);
        for (const spelling of this.spellings)
          if (spelling.startsWith(piece)) return { start: index + from, end: index + word.length };
      }
      return [];
    });
  }
}

/** As written; in and out of an address; with Markdown's escapes; in a heading's anchor; and a key line by line. */
function spellingsOf(value: string): string[] {
  const lines = value.split(/(?:[\s>]|\\n)+/);
  if (lines.length > 1) return lines.filter((line) => line.length >= SHORTEST_KEY_LINE).map(foldCase);
  const decoded = value.replace(/%([2-7][\dA-F])/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  return [value, decoded]
    .flatMap((plain) => [
      plain,
      plain.replace(/[#$%&+,/:;=?@^]/g, encodeURIComponent),
      plain.replace(/[_*~]/g, "\\$&"),
      plain.replace(/[^\w-]/g, ""),
    ])
    .filter((spelling) => spelling.length >= SHORTEST_SPELLING)
    .map(foldCase);
}

/** ASCII only, so that offsets hold. */
function foldCase(text: string): string {
  return text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
}
