import { SourceText } from "../../document/source-text.ts";
import { Analysis } from "../../engine/analysis.ts";
import { deadAnchor } from "../../rules/links/dead-anchor.ts";
import type { History } from "../../workspace/adoption/history.ts";
import { anchorsLost, savedFiles, searchLinks } from "../../workspace/changes/incoming-links.ts";
import { openFile } from "../../workspace/changes/open.ts";
import type { Project } from "../../workspace/project.ts";
import { type FileReport, run } from "../../workspace/run/run.ts";

/** The other files, each with only its links to the anchors that the file at `path` had in `earlier` and has lost. */
export function linksBroken(
  project: Project,
  path: string,
  earlier: string,
  histories: readonly History[],
): FileReport[] {
  const file = openFile(project, path);
  const lost = anchorsLost(new Analysis(new SourceText(earlier), file.analysis.settings), file.analysis);
  const isLost = (fragment: string): boolean => lost.some((id) => id.toLowerCase() === fragment.toLowerCase());
  return searchLinks(savedFiles(project), file, lost).linkers.flatMap(({ file: linker, links }) => {
    const { lines } = linker.analysis.document;
    const numbers = links.flatMap(({ fragment, start }) => (isLost(fragment) ? lines.numberAt(start) : []));
    return run(project, { paths: [linker.path], histories }).files.flatMap((report) => {
      const findings = report.findings.filter(
        ({ rule, line, endLine }) =>
          rule === deadAnchor.id && numbers.some((number) => line <= number && number <= endLine),
      );
      return findings.length > 0 ? { ...report, findings } : [];
    });
  });
}
