import { SourceText } from "../../document/source-text.ts";
import type { FragmentLink } from "../../edit/relink.ts";
import { Analysis } from "../../engine/analysis.ts";
import { deadAnchor } from "../../rules/links/dead-anchor.ts";
import type { History } from "../../workspace/adoption/known-findings.ts";
import { anchorsLost, savedFiles, searchLinks } from "../../workspace/changes/incoming-links.ts";
import { openFile } from "../../workspace/changes/open.ts";
import { unlessFailing } from "../../workspace/file-tree.ts";
import type { Project } from "../../workspace/project.ts";
import { type FileReport, runFiles } from "../../workspace/run/run.ts";

/** The other files, each with only its links to the anchors that the file at `path` had in `earlier` and has lost. */
export async function linksBroken(
  project: Project,
  path: string,
  earlier: string,
  histories: readonly History[],
): Promise<FileReport[]> {
  const reports: FileReport[] = [];
  for (const linker of unlessFailing(() => linksToLostAnchors(project, path, earlier)) ?? []) {
    const [report] = (await runFiles(project, { paths: [linker.path], histories })).files;
    const findings = report?.findings.filter(
      ({ rule, line, endLine }) => rule === deadAnchor.id && linker.lines.some((at) => line <= at && at <= endLine),
    );
    if (report && findings?.length) reports.push({ ...report, findings });
  }
  return reports;
}

function linksToLostAnchors(project: Project, path: string, earlier: string): { path: string; lines: number[] }[] {
  const file = openFile(project, path);
  const lost = anchorsLost(new Analysis(new SourceText(earlier), file.analysis.settings), file.analysis);
  const isLost = ({ fragment }: FragmentLink): boolean =>
    lost.some((id) => id.toLowerCase() === fragment.toLowerCase());
  return searchLinks(savedFiles(project), file, lost).linkers.map(({ file: linker, links }) => ({
    path: linker.path,
    lines: links.filter(isLost).map(({ start }) => linker.analysis.document.lines.numberAt(start)),
  }));
}
