import { type Edit, OffsetMap } from "../../document/edit.ts";
import { type Section, sectionsOf } from "../../document/sections.ts";
import type { SourceText } from "../../document/source-text.ts";
import type { Span } from "../../document/span.ts";
import { Addresses } from "../../edit/address.ts";
import { findBreakage } from "../../edit/breakage/find.ts";
import type { Change } from "../../edit/change.ts";
import { wordingOf } from "../../edit/heading-text.ts";
import { whyNoSection } from "../../edit/nested-heading.ts";
import { Refusal } from "../../edit/refusal.ts";
import { type AnchorMoves, anchorChanges, idAmong, relink } from "../../edit/relink.ts";
import { renameHeading } from "../../edit/rename-heading.ts";
import { reword } from "../../edit/reword.ts";
import { leavesCurrentToc, tocRepair } from "../../edit/toc.ts";
import { Analysis, type Problem } from "../../engine/analysis.ts";
import { linksInto, searchLinksAmong } from "../../workspace/changes/incoming-links.ts";
import { revised } from "../../workspace/changes/revision.ts";
import { routesInto } from "../../workspace/changes/site-routes.ts";
import { discover } from "../../workspace/discover.ts";
import { realPathOf } from "../../workspace/file-tree.ts";
import { isInside, isMarkdownName } from "../../workspace/paths.ts";
import { netEdits } from "./net-edits.ts";
import type { EditorFile, Page } from "./page.ts";

export interface FileEdits {
  readonly file: EditorFile;
  readonly edits: readonly Edit[];
}

interface Renaming {
  readonly files: readonly FileEdits[];
  /** The names of the files that may still link to the old anchor: they cannot be read, or link by a site's route. */
  readonly unsure: readonly string[];
}

/** The words that a rename at `offset` would replace. Nothing if no heading is there. */
export function renamedWords(page: Page, offset: number): Span | undefined {
  const heading = sectionAt(page, offset)?.heading;
  if (!heading) return undefined;
  const { document } = page.file.analysis;
  return heading.children.length === 0 ? wordingOf(document, heading) : reword(document, heading, "");
}

/** What `doc rename-heading` would write if every buffer were saved. It writes nothing. */
export function renameAt(page: Page, offset: number, title: string): Renaming {
  const section = sectionAt(page, offset);
  if (!section) throw new Refusal("only a heading can be renamed. Put the cursor on one.");
  const { file } = page;
  const { source, views, settings } = file.analysis;
  const change = renameHeading(views[0], new Addresses(views[0]).of(section), title);
  const reworded = source.edited(change.edits);
  const after = revised({ file, source: reworded });
  const { moves } = anchorChanges(views[0], after.analysis.views[0], change.headingOrder ?? []);

  const linkEdits = relink(linksInto(page.project, after, file, page.tree), moves);
  const relinked = reworded.edited(linkEdits);
  const tocEdits = leavesCurrentToc(file.analysis, reworded) ? tocRepair(relinked, settings) : [];
  const final = relinked.edited(tocEdits);
  refuseNewErrors(file.analysis, final, change);

  const rounds = [change.edits, linkEdits, tocEdits].map((edits) => new OffsetMap(edits));
  const { files, unsure } = followMoves(page, moves);
  return { files: [{ file, edits: netEdits(source, final, rounds) }, ...files], unsure };
}

/** Links are followed, so the file is judged alone. An old fault in a rewritten link is still old, hence the counts. */
function refuseNewErrors({ source, settings }: Analysis, renamed: SourceText, { edits }: Change): void {
  const alone = { ...settings, surroundings: undefined };
  const [before, after] = [new Analysis(source, alone), new Analysis(renamed, alone)];
  const spare = new Map<string, number>();
  for (const { rule, severity } of before.problems)
    if (severity === "error") spare.set(rule.id, (spare.get(rule.id) ?? 0) + 1);
  const isNew = ({ rule, severity }: Problem): boolean => {
    if (severity !== "error") return false;
    const left = spare.get(rule.id) ?? 0;
    spare.set(rule.id, left - 1);
    return left === 0;
  };
  const broken = findBreakage({ before: before.document, after: after.document, edits });
  const error = after.problems.find(isNew) ?? broken.find(({ severity }) => severity === "error");
  if (error) throw new Refusal(`the new title would add an error. ${error.message} (${error.rule.id}).`);
}

function sectionAt({ file, isExcluded }: Page, offset: number): Section | undefined {
  const { document } = file.analysis;
  const line = document.lines.at(offset);
  const heading = document.nodes("heading").find((node) => {
    const { start, end } = wordingOf(document, node);
    return start <= line.end && end >= line.start;
  });
  if (!heading) return undefined;
  if (isExcluded) throw new Refusal('the config excludes it. Take it out of "exclude" to edit it.');
  const section = sectionsOf(document).find((candidate) => candidate.heading === heading);
  if (section) return section;
  throw new Refusal(`${whyNoSection(document, heading)} Edit it by hand.`);
}

function followMoves(page: Page, moves: AnchorMoves): Renaming {
  if (moves.size === 0 || page.buffer.path === undefined) return { files: [], unsure: [] };
  const { project, tree, file: target } = page;
  const searched = { paths: otherFiles(page), tree, open: page.neighbour };
  const { linkers, mentioners, unreadable } = searchLinksAmong(project, searched, target, [...moves.keys()]);
  const routed = [...linkers.map(({ file }) => file), ...mentioners].filter((file) =>
    routesInto(project, file, target).some((link) => idAmong(moves, link) !== undefined),
  );
  return {
    files: linkers
      .map(({ file, links }) => ({ file, edits: relink(links, moves) }))
      .filter(({ edits }) => edits.length > 0),
    unsure: [...unreadable, ...routed.map(({ name }) => name)].sort(),
  };
}

/** Those that `check` visits and those that are open, each once. */
function otherFiles({ project, root, tree, file }: Page): string[] {
  const open = tree.buffers.flatMap(({ path }) =>
    path && isMarkdownName(path) && isInside(root, path) && !project.configs.isExcluded(path) ? path : [],
  );
  const byRealPath = new Map([...open, ...discover(project, [root]).files].map((path) => [realPathOf(path), path]));
  byRealPath.delete(file.realPath);
  return [...byRealPath.values()];
}
