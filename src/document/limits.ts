import { columnAfter } from "./lines.ts";
import { runFinder } from "./runs.ts";

/** Past these the parser is quadratic or runs out of memory, inside a call that cannot be interrupted. */
export interface Limits {
  readonly maxMegabytes: number;
  readonly maxNesting: number;
  /** `*` and `_` in one paragraph. */
  readonly maxEmphasisMarkers: number;
}

export const DEFAULT_LIMITS: Limits = { maxMegabytes: 16, maxNesting: 200, maxEmphasisMarkers: 20_000 };

export const BYTES_PER_MEGABYTE = 1024 * 1024;

export class LimitError extends Error {
  override readonly name = "LimitError";

  constructor(
    readonly limit: keyof Limits,
    problem: string,
  ) {
    const setting = limit.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    super(`${problem}. Split or exclude it, or raise limits.${setting}.`);
  }
}

export function enforceSize(bytes: number, { maxMegabytes }: Limits): void {
  if (bytes > maxMegabytes * BYTES_PER_MEGABYTE) {
    throw new LimitError("maxMegabytes", `the document is larger than the limit of ${maxMegabytes} MB`);
  }
}

export function nestingError(line: number, { maxNesting }: Limits): LimitError {
  return new LimitError("maxNesting", `line ${line} is nested deeper than the limit of ${maxNesting} levels`);
}

const CONTAINER_MARKER = /[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))/y;
const FENCE = /[ \t]*(`{3,}(?!.*?`)|~{3,})/y;
const DELIMITER_ROW = /^(?=.*\|)(?=.*-)[ \t>|:-]+$/;
const RULE = /^[ \t]*(?:-[- \t]*|\*[* \t]*)$/;

/** Throws a LimitError for text that the parser should not be given. */
export function enforceLimits(text: string, limits: Limits): void {
  enforceSize(text.length, limits);
  if (!mayExceed(text, limits)) return;
  let fence: { run: string; column: number } | undefined;
  let inTable = false;
  let markers = 0;
  for (const [index, line] of text.split("\n").entries()) {
    const { depth, end } = containersOf(line);
    FENCE.lastIndex = end;
    const run = FENCE.exec(line)?.[1];
    const column = columnAfter(/^[ \t>]*/.exec(line)?.[0] ?? "");
    if (fence && run?.startsWith(fence.run)) {
      fence = undefined;
      continue;
    }
    if (fence && (column >= fence.column || line.trim() === "")) continue;
    // A fence that does not stand at the margin ends with the list item or quote around it.
    fence = run ? { run, column: line.indexOf(run) } : undefined;
    if (depth > limits.maxNesting && !RULE.test(line)) throw nestingError(index + 1, limits);

    const isEmpty = line.slice(end).trim() === "";
    inTable = !isEmpty && (inTable || DELIMITER_ROW.test(line));
    const startsBlock = /^[ \t>]*(?:[-*+]|\d+[.)]|#{1,6})[ \t]/.test(line);
    const isIndentedCode: boolean = markers === 0 && /^(?: {4}|\t)/.test(line) && depth === 0 && line.length < 1000;
    if (isEmpty || inTable || startsBlock || run) markers = 0;
    if (!isIndentedCode) markers += countEmphasisMarkers(line);
    if (markers > limits.maxEmphasisMarkers) {
      throw new LimitError(
        "maxEmphasisMarkers",
        `the paragraph at line ${index + 1} has more than the limit of ${limits.maxEmphasisMarkers} emphasis markers`,
      );
    }
  }
}

const findMargins = runFinder(/[-*+>\d.) \t]/);

/** Spares ordinary documents the scan by line. */
function mayExceed(text: string, { maxNesting, maxEmphasisMarkers }: Limits): boolean {
  if (text.length > maxEmphasisMarkers && countEmphasisMarkers(text) > maxEmphasisMarkers) return true;
  return findMargins(text, maxNesting).length > 0;
}

function containersOf(line: string): { depth: number; end: number } {
  let depth = 0;
  let end = 0;
  for (CONTAINER_MARKER.lastIndex = 0; CONTAINER_MARKER.test(line); depth++) end = CONTAINER_MARKER.lastIndex;
  return { depth, end };
}

function countEmphasisMarkers(text: string): number {
  let count = 0;
  for (const marker of "*_") {
    for (let at = text.indexOf(marker); at !== -1; at = text.indexOf(marker, at + 1)) count++;
  }
  return count;
}

/** The YAML and TOML parsers recurse on brackets and on keys within keys, and can crash the process. */
export function enforceMetadataNesting(body: string, limits: Limits): void {
  if (body.length <= limits.maxNesting) return;
  let brackets = 0;
  for (const [index, line] of body.split("\n").entries()) {
    let keys = 0;
    for (const [token] of line.matchAll(/"[^"]*"|[[\]{}]|[:?-](?= )/g)) {
      if ("[{".includes(token)) brackets++;
      else if ("]}".includes(token)) brackets = Math.max(0, brackets - 1);
      else if (token.length === 1) keys++;
      if (brackets + keys > limits.maxNesting) throw nestingError(index + 2, limits);
    }
  }
}
