import { anchorsOf, headingSlugs } from "../../document/anchors.ts";
import type { Document } from "../../document/document.ts";
import type { Edit } from "../../document/edit.ts";
import { remove, sortEdits } from "../../document/edit.ts";
import { contains, type Span } from "../../document/span.ts";
import { markedTocOf } from "../../document/toc.ts";
import type { PlacedFinding } from "../../edit/breakage.ts";
import { findBreakage } from "../../edit/breakage.ts";
import type { Change } from "../../edit/change.ts";
import { anchorChanges, type FragmentLink, idAmong, originsAround, relink } from "../../edit/relink.ts";
import { leavesCurrentToc, tocRepair } from "../../edit/toc.ts";
import type { Analysis, Problem, View } from "../../engine/analysis.ts";
import { toFinding } from "../../engine/finding.ts";
import { quoted } from "../../engine/wording.ts";
import { deadAnchor } from "../../rules/links/dead-anchor.ts";
import { fingerprintOf, newProblems } from "../../workspace/adoption/known-findings.ts";
import type { Files } from "../../workspace/changes/incoming-links.ts";
import { anchorsLost, linksInto, routesInto, searchLinks } from "../../workspace/changes/incoming-links.ts";
import type { OpenFile } from "../../workspace/changes/open.ts";
import {
  analyserAfter,
  isChanged,
  type Revision,
  requireEncodable,
  revised,
} from "../../workspace/changes/revision.ts";

/** What a change would do to the project. Nothing is written yet. */
export interface Proposal {
  /** The first is of the edited file, and the others of files that link to it. */
  readonly revisions: readonly [Relinked, ...Relinked[]];
  /** Only those that the change adds, placed in the text as it would be. An error among them refuses it. */
  readonly findings: readonly PlacedFinding[];
  readonly linkCount: number;
  /** To the edited file, after its links. */
  readonly tocEdits: readonly Edit[];
  /** The names of the files that may link to a changed anchor, and cannot be read. */
  readonly unreadable: readonly string[];
  /** The names of the files that may link to one by a route from a site's root. */
  readonly routed: readonly string[];
}

interface Relinked extends Revision {
  readonly linkEdits: readonly Edit[];
}

/**
 * Takes a file with a change applied, keeps the links to its headings alive, and puts the result through the gate.
 * With `keepsToc`, a marked table of contents that was up to date stays so.
 */
export function propose(files: Files, revision: Revision, change: Change, keepsToc: boolean): Proposal {
  const { analysis } = revision.file;
  const updatesToc = keepsToc && leavesCurrentToc(analysis, revision.source);
  const {
    revisions: [edited, ...linkers],
    findings: misleading,
    ...links
  } = followAnchors(files, revision, change, updatesToc);
  const tocEdits = updatesToc ? tocRepair(edited.source, analysis.settings) : [];
  const revisions = [{ ...edited, source: edited.source.edited(tocEdits) }, ...linkers] as const;
  requireEncodable(revisions);
  const findings = revisions.some(isChanged) ? [...findingsAdded(files, revisions, change), ...misleading] : [];
  return { ...links, revisions, findings, tocEdits };
}

/** Makes every link lead to the same heading as before. Its findings are of links that would lead to a namesake. */
function followAnchors(
  files: Files,
  revision: Revision,
  change: Change,
  updatesToc: boolean,
): Omit<Proposal, "tocEdits"> {
  const { file } = revision;
  const { headingOrder, replaced } = change;
  if (!headingOrder && !replaced)
    return { revisions: [{ ...revision, linkEdits: [] }], linkCount: 0, findings: [], unreadable: [], routed: [] };

  const after = revised(revision);
  const [old, now] = [file.analysis.document, after.analysis.document];
  const origins = replaced ? originsAround(old, now, replaced) : (headingOrder ?? []);
  const { moves, removed, inherited } = anchorChanges(file.analysis.views[0], after.analysis.views[0], origins);
  const changed = [...moves.keys(), ...removed];
  const { linkers, mentioners, unreadable } = searchLinks(files, file, changed);
  const isMisled = (link: FragmentLink): boolean => idAmong(inherited, link) !== undefined;

  const ownLinks = linksInto(files, after, file).filter((link) => !replaced || !isNew(link, old, now, replaced));
  const toc = updatesToc ? markedTocOf(now) : undefined;
  // The entry of a removed heading loses its fragment, or the new table would keep it as that of the namesake.
  const droppedEntries = ownLinks.filter((link) => toc && contains(toc, link) && isMisled(link));
  const own = relink(ownLinks, moves);
  // The gate reports a link that dies in a file that is left alone.
  const others = linkers.flatMap(({ file: linker, links }) => {
    const edits = files.mayRelink(linker.path) ? relink(links, moves) : [];
    return edits.length > 0 ? relinked({ file: linker, source: linker.analysis.source }, edits) : [];
  });

  const broken = withoutStubs(changed, after.analysis.views[0]);
  const hasRoute = (other: OpenFile): boolean =>
    routesInto(files, other, file).some((link) => idAmong(broken, link) !== undefined);
  const searched = broken.size > 0 ? [after, ...linkers.map((linker) => linker.file), ...mentioners] : [];
  return {
    revisions: [relinked(revision, sortEdits([...own, ...droppedEntries.map(remove)])), ...others],
    linkCount: others.reduce((sum, { linkEdits }) => sum + linkEdits.length, own.length),
    findings: [
      ...ownLinks.filter((link) => isMisled(link) && !droppedEntries.includes(link)).map((link) => misledIn(now, link)),
      ...linkers.flatMap(({ file: { name, analysis }, links }) =>
        links.filter(isMisled).map((link) => ({ ...misledIn(analysis.document, link), path: name })),
      ),
    ],
    unreadable: broken.size > 0 ? unreadable : [],
    routed: searched.filter(hasRoute).map(({ name }) => name),
  };
}

function relinked({ file, source }: Revision, linkEdits: readonly Edit[]): Relinked {
  return { file, source: source.edited(linkEdits), linkEdits };
}

/** A link on a line that was just written means the anchors as they will be. */
function isNew(link: Span, before: Document, after: Document, replaced: Span): boolean {
  const written = { start: replaced.start, end: after.text.length - (before.text.length - replaced.end) };
  return contains(written, link) && !before.slice(replaced).includes(after.lines.at(link.start).text);
}

/** Leaves out the ids that an anchor other than a heading's still serves. */
function withoutStubs(ids: readonly string[], { document, target }: View): Set<string> {
  const served = anchorsOf(document, target.slugRule).ids;
  const slugs = new Set(headingSlugs(document, target.slugRule).values());
  return new Set(ids.filter((id) => !served.has(id) || slugs.has(id)));
}

function misledIn({ lines }: Document, { start, end, fragment }: FragmentLink): PlacedFinding {
  const message = `The heading of ${quoted(`#${fragment}`)} would be gone, and the link would lead to another of the same name`;
  return toFinding({ rule: deadAnchor, severity: "error", start, end, message, fix: undefined }, lines);
}

/**
 * The gate. It gives the findings that the project would gain: in the revised files, and in those whose links they
 * would break.
 */
function findingsAdded(
  files: Files,
  revisions: readonly [Revision, ...Revision[]],
  { edits, headingOrder }: Change,
): PlacedFinding[] {
  const [main] = revisions;
  const revisedPaths = new Set(revisions.map(({ file }) => file.realPath));
  const bystanders = searchLinks(files, main.file, anchorsLost(main.file.analysis, revised(main).analysis))
    .linkers.filter(({ file }) => !revisedPaths.has(file.realPath))
    .map(({ file }) => ({ file, source: file.analysis.source }));
  const analyseBefore = analyserAfter(files, []);
  const analyseAfter = analyserAfter(files, revisions);

  return [...revisions, ...bystanders].flatMap((revision) => {
    const { file } = revision;
    const before = analyseBefore({ file, source: file.analysis.source });
    const after = analyseAfter(revision);
    const added = problemsAdded(before, after, headingOrder !== undefined);
    const broken = revision === main ? findBreakage({ before: before.document, after: after.document, edits }) : [];
    // A rule may have reported the same, such as an unclosed comment.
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
    // A move or a rename touches lines that it did not write. An old fault on one is still old, hence the counts.
    if (!onlyRearranges) return added;
    const count = (problems: readonly Problem[], id: string): number =>
      problems.filter(({ rule }) => rule.id === id).length;
    return added.filter(({ rule }) => count(now, rule.id) > count(old, rule.id));
  });
}
