import { FileError } from "../errors.ts";

/** A value for a key that is missing, or an item for the end of a list. What leads to it is created. */
export interface Addition {
  readonly path: readonly string[];
  readonly value: unknown;
  readonly isItem?: boolean;
  /** Dropped where the format has no place for it. */
  readonly comment?: string;
}

/** A language of settings files. Its texts have no BOM, and `add` only inserts, so that all else stays as written. */
export interface DataFormat {
  parse(text: string): unknown;
  add(text: string, addition: Addition): string;
}

export function refusal(cause: string): FileError {
  return new FileError(`${cause}, so it was left as it is. Correct it and run again.`);
}

/** What the addition looks like from `depth` keys down its path. */
export function nestedFrom(depth: number, { path, value, isItem }: Addition): unknown {
  return path.slice(depth).reduceRight((inner, key) => ({ [key]: inner }), isItem ? [value] : value);
}

/** Replaces a range with lines that end as the text's own do. */
export function spliced(text: string, start: number, end: number, lines: string): string {
  return text.slice(0, start) + lines.replaceAll("\n", /\r?\n/.exec(text)?.[0] ?? "\n") + text.slice(end);
}

/** Adds a block at the end, after a blank line. */
export function appended(text: string, block: string): string {
  const gap = text.trim() === "" || /\n\r?\n$/.test(text) ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return spliced(text, text.length, text.length, gap + block);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}
