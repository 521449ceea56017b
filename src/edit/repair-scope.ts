import { OffsetMap } from "../document/edit.ts";
import type { Span } from "../document/span.ts";
import { closest } from "../document/tree.ts";
import type { Analysis, Problem } from "../engine/analysis.ts";
import type { FixScope } from "../engine/fix-loop.ts";
import { scopeOfLines } from "../engine/line-scope.ts";
import type { Settings } from "../engine/settings.ts";
import { listStyle } from "../rules/lists/list-style.ts";
import { type Change, writtenLines } from "./change.ts";

/** A profile may leave old list numbers and escapes as they are. The faults that an edit adds are still reported and fixed. */
export function settingsForEdit(settings: Settings): Settings {
  const { listNumbering, ...pinned } = settings.style.pinned ?? {};
  const style = listNumbering === "as-written" ? { ...settings.style, pinned } : settings.style;
  return { ...settings, style, avoidsEscapes: false };
}

/**
 * What `--fix` may touch in the changed `text`: the written lines, and the numbers of a list that the change is in.
 * New numbers are the one guess that it admits, since the change is what made them wrong.
 */
export function repairScope(text: string, change: Change): FixScope {
  return withRenumbering(scopeOfLines(writtenLines(text, change)), new OffsetMap(change.edits).results);
}

function withRenumbering(scope: FixScope, places: readonly Span[]): FixScope {
  const renumbers = ({ rule, start }: Problem, { document }: Analysis): boolean => {
    if (rule !== listStyle) return false;
    const item = document.nodes("listItem").findLast((candidate) => candidate.start <= start && start < candidate.end);
    const list = closest(item, "list");
    return list?.ordered === true && places.some((place) => place.start < list.end && list.start <= place.end);
  };
  return {
    select(problems, analysis) {
      const selected = new Set(scope.select(problems, analysis));
      return problems.filter(
        (problem) => (selected.has(problem) && problem.fix.kind !== "guess") || renumbers(problem, analysis),
      );
    },
    moved: (map) =>
      withRenumbering(
        scope.moved(map),
        places.map((place) => map.forwardSpan(place)),
      ),
  };
}
