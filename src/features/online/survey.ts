import { bodiesOf } from "../../document/bodies.ts";
import type { Document } from "../../document/document.ts";
import { replace } from "../../document/edit.ts";
import type { Analysis, Problem } from "../../engine/analysis.ts";
import { guess } from "../../engine/fix.ts";
import { deadLink, type WebLink, webLinksOf } from "../../rules/links/dead-link.ts";
import { GitHistory } from "../../workspace/adoption/changes.ts";
import type { History } from "../../workspace/adoption/history.ts";
import type { Project } from "../../workspace/project.ts";
import { type RunOptions, run } from "../../workspace/run/run.ts";

/** The links worth a request: for each file, their addresses by offset. */
export type Survey = ReadonlyMap<string, ReadonlyMap<number, string>>;

/**
 * Checks the files as if every web link were dead, and sees which would be reported.
 * So whatever silences a finding, a comment, a config or a baseline, also spares the request.
 */
export function survey(project: Project, options: RunOptions): Survey {
  const files = new Map<string, ReadonlyMap<number, string>>();
  run(project, {
    ...options,
    web: {
      verdictOn: () => ({ status: "dead", reason: "" }),
      select(path, problems, analysis) {
        const flagged = problems.filter(({ rule }) => rule.id === deadLink.id);
        const starts = new Set(onChangedLines(flagged, path, analysis, options.histories).map(({ start }) => start));
        const links = analysis.views.flatMap(({ document }) => linksWithBodies(document));
        files.set(path, new Map(links.flatMap(({ start, address }) => (starts.has(start) ? [[start, address]] : []))));
        return [];
      },
    },
  });
  return files;
}

/** Git knows the old text and not the old web, so a link is new where a fix would be allowed to touch it. */
function onChangedLines(
  problems: readonly Problem[],
  path: string,
  analysis: Analysis,
  histories: readonly History[],
): readonly Problem[] {
  const git = histories.find((history) => history instanceof GitHistory);
  if (!git || problems.length === 0) return problems;
  const { text } = analysis.source;
  const touches = problems.map((problem) => ({
    ...problem,
    fix: guess("Touch the address", replace(problem, text.slice(problem.start, problem.end))),
  }));
  return git.scopeFor(path, text).select(touches, analysis);
}

function linksWithBodies(document: Document): WebLink[] {
  const inBodies = bodiesOf(document).flatMap((body) =>
    linksWithBodies(body.document).map((link) => ({ ...link, ...body.toParent(link) })),
  );
  return [...webLinksOf(document), ...inBodies];
}
