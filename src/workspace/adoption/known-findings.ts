import { isBlank, type Lines } from "../../document/lines.ts";
import { startsWithFence } from "../../document/syntax.ts";
import type { Problem } from "../../engine/analysis.ts";
import type { FixScope } from "../../engine/fix-loop.ts";
import { digestOf } from "../digest.ts";
import { groupedBy } from "../groups.ts";

/** What identifies a finding when lines move. It has no line number, but three hashes, each of less text than the last. */
export interface Fingerprint {
  readonly rule: string;
  /** Its line with the lines above and below. */
  readonly context: string;
  readonly line: string;
  /** The flagged text alone, if it has a word. A bare `**` or a fence would match any other. */
  readonly text?: string;
}

/** How much of a long line is hashed. */
const LINE_WINDOW = 500;

export function fingerprintOf({ rule, start, end }: Problem, lines: Lines): Fingerprint {
  const line = lines.at(start);
  const column = start - line.start;
  const flagged = line.text.slice(column, Math.min(end - line.start, column + LINE_WINDOW));
  const around = line.text.slice(Math.max(0, column - LINE_WINDOW), column + LINE_WINDOW).trim();
  const isDistinctive = /[\p{L}\p{N}]{3}/u.test(flagged) && !startsWithFence(flagged);
  return {
    rule: rule.id,
    context: hash(neighbour(lines, line.number, -1), around, flagged, neighbour(lines, line.number, 1)),
    line: hash(around, flagged),
    ...(isDistinctive && { text: hash(flagged) }),
  };
}

/** The nearest line with text, up to three away. */
function neighbour(lines: Lines, from: number, step: number): string {
  const text = [1, 2, 3]
    .map((distance) => lines.get(from + distance * step).text)
    .find((candidate) => !isBlank(candidate));
  return text?.slice(0, LINE_WINDOW).trim() ?? "";
}

function hash(...parts: string[]): string {
  return digestOf(parts.join("\n"), 12);
}

/** The problems that `known` does not account for. Each known finding accounts for one, its closest match. */
export function newProblems<T extends Problem>(
  problems: readonly T[],
  lines: Lines,
  known: readonly Fingerprint[],
): readonly T[] {
  if (known.length === 0) return problems;
  let unmatched = problems.map((problem) => ({ problem, fingerprint: fingerprintOf(problem, lines) }));
  let spare = known;
  for (const part of ["context", "line", "text"] as const) {
    const keyOf = (fingerprint: Fingerprint): string => `${fingerprint.rule} ${fingerprint[part]}`;
    const waiting = groupedBy(spare, keyOf);
    unmatched = unmatched.filter(
      ({ fingerprint }) => fingerprint[part] === undefined || !waiting.get(keyOf(fingerprint))?.pop(),
    );
    spare = [...waiting.values()].flat();
  }
  return unmatched.map(({ problem }) => problem);
}

/** An earlier state of the project, whose findings are neither reported nor fixed. Paths are absolute. */
export interface History {
  /** For the summary: "in .proofmark-baseline.json", "already in main". */
  readonly description: string;
  newAmong(path: string, problems: readonly Problem[], lines: Lines): readonly Problem[];
  /** What may be fixed in the file's present text. */
  scopeFor(path: string, text: string): FixScope;
}
