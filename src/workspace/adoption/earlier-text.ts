import { diffArrays } from "diff";
import { Lines } from "../../document/lines.ts";
import { SourceText } from "../../document/source-text.ts";
import type { Span } from "../../document/span.ts";
import { Analysis } from "../../engine/analysis.ts";
import type { FixScope } from "../../engine/fix-loop.ts";
import { scopeOfLines } from "../../engine/line-scope.ts";
import { unlessFailing } from "../file-tree.ts";
import type { LinkIndex } from "../links/link-index.ts";
import type { Project } from "../project.ts";
import { type Fingerprint, fingerprintOf } from "./known-findings.ts";

/** The findings that the file at `path` had when it held `text`. */
export function findingsOfEarlier(project: Project, links: LinkIndex, path: string, text: string): Fingerprint[] {
  const settings = project.settingsFor(path);
  const fingerprints = unlessFailing(() => {
    const surroundings = links.surroundings(path, settings, true);
    const { problems, document } = new Analysis(new SourceText(text), { ...settings, surroundings });
    return problems.map((problem) => fingerprintOf(problem, document.lines));
  });
  return fingerprints ?? [];
}

/** The lines of `text` that `earlier` did not have. All, for a file that is new. */
export function scopeSince(earlier: string | undefined, text: string): FixScope {
  return scopeOfLines(earlier ? changedLines(new SourceText(earlier).text, text) : [{ start: 0, end: text.length }]);
}

/** Whole lines of `after`, with an empty span where lines were only deleted. */
function changedLines(before: string, after: string): Span[] {
  if (before === after) return [];
  const lines = new Lines(after);
  const spans: Span[] = [];
  let line = 1;
  for (const { added, removed, count } of diffArrays(before.split("\n"), after.split("\n"))) {
    if (added || removed) spans.push(lines.whole(line, line + (added ? count : 0) - 1));
    if (!removed) line += count;
  }
  return spans;
}
