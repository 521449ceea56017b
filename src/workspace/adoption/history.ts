import type { Lines } from "../../document/lines.ts";
import type { Problem } from "../../engine/analysis.ts";
import type { FixScope } from "../../engine/fix-loop.ts";

/** An earlier state of the project, whose findings are neither reported nor fixed. Paths are absolute. */
export interface History {
  /** For the summary: "in .proofmark-baseline.json", "already in main". */
  readonly description: string;
  newAmong(path: string, problems: readonly Problem[], lines: Lines): readonly Problem[];
  /** What may be fixed in the file's present text. */
  scopeFor(path: string, text: string): FixScope;
}
