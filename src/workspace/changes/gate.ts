import { findBreakage } from "../../edit/breakage/find.ts";
import type { Change } from "../../edit/change.ts";
import type { PlacedFinding } from "../../edit/lint.ts";
import type { Analysis, Problem } from "../../engine/analysis.ts";
import { toFinding } from "../../engine/finding.ts";
import { fingerprintOf, newProblems } from "../adoption/known-findings.ts";
import type { Project } from "../project.ts";
import { anchorsLost, searchLinks } from "./incoming-links.ts";
import { analyserAfter, type Revision, revised } from "./revision.ts";

/**
 * The findings that the project would gain: in the revised files, and in those whose links they would kill.
 * Where the change only rearranges, no text is new, so an old fault on a line that had to be touched is still old.
 */
export function findingsAdded(
  project: Project,
  revisions: readonly [Revision, ...Revision[]],
  { edits, headingOrder }: Change,
): PlacedFinding[] {
  const [main] = revisions;
  const revisedPaths = new Set(revisions.map(({ file }) => file.realPath));
  const bystanders = searchLinks(project, main.file, anchorsLost(main.file.analysis, revised(main).analysis))
    .linkers.filter(({ file }) => !revisedPaths.has(file.realPath))
    .map(({ file }) => ({ file, source: file.analysis.source }));
  const analyseBefore = analyserAfter(project, []);
  const analyseAfter = analyserAfter(project, revisions);

  return [...revisions, ...bystanders].flatMap((revision) => {
    const { file } = revision;
    const before = analyseBefore({ file, source: file.analysis.source });
    const after = analyseAfter(revision);
    const added = problemsAdded(before, after, headingOrder !== undefined);
    const broken = revision === main ? findBreakage({ before: before.document, after: after.document, edits }) : [];
    // A rule may have said the same, as of an open comment.
    const isSaid = ({ start }: Problem): boolean =>
      added.some((problem) => problem.severity === "error" && problem.start === start);
    return [...added, ...broken.filter((problem) => !isSaid(problem))].map((problem) => ({
      ...toFinding(problem, after.document.lines),
      ...(revision !== main && { path: file.name }),
    }));
  });
}

function problemsAdded(before: Analysis, after: Analysis, onlyRearranges: boolean): Problem[] {
  // A warning that has become an error is new.
  return (["error", "warning"] as const).flatMap((severity) => {
    const old = before.problems.filter((problem) => problem.severity === severity);
    const now = after.problems.filter((problem) => problem.severity === severity);
    const known = old.map((problem) => fingerprintOf(problem, before.document.lines));
    const added = newProblems(now, after.document.lines, known);
    if (!onlyRearranges) return added;
    const count = (problems: readonly Problem[], id: string): number =>
      problems.filter(({ rule }) => rule.id === id).length;
    return added.filter(({ rule }) => count(now, rule.id) > count(old, rule.id));
  });
}
