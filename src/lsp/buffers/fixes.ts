import type { Edit, OffsetMap } from "../../document/edit.ts";
import type { Analysis, Problem } from "../../engine/analysis.ts";
import { type FixScope, runFixLoop } from "../../engine/fix-loop.ts";
import { netEdits } from "./net-edits.ts";
import type { Page } from "./page.ts";

/** What `fix` would write. */
export function fixAll({ file: { path, analysis }, histories, isExcluded }: Page): Edit[] {
  if (isExcluded) return [];
  const scopes = histories.map((history) => history.scopeFor(path, analysis.source.text));
  return provenEdits(analysis, scopes, false);
}

/** The fix of one problem, even a guess. Nothing if it fails its proof. */
export function fixOne(analysis: Analysis, problem: Problem): Edit[] {
  const alone: FixScope = { select: (problems) => problems.filter((other) => other === problem), moved: () => alone };
  return problem.fix ? provenEdits(analysis, [alone], true) : [];
}

function provenEdits(analysis: Analysis, scopes: readonly FixScope[], unsafe: boolean): Edit[] {
  const rounds: OffsetMap[] = [];
  const recorder: FixScope = {
    select: (problems) => problems,
    moved(map) {
      rounds.push(map);
      return recorder;
    },
  };
  const result = runFixLoop(analysis, { unsafe, scopes: [...scopes, recorder] });
  return netEdits(analysis.source, result.analysis.source, rounds);
}
