import { anchorsOf, headingSlugs } from "../../document/anchors.ts";
import type { Document } from "../../document/document.ts";
import { remove, sortEdits } from "../../document/edit.ts";
import { contains, type Span } from "../../document/span.ts";
import { markedTocOf } from "../../document/toc.ts";
import type { Change } from "../../edit/change.ts";
import { originsAround } from "../../edit/heading-origins.ts";
import type { PlacedFinding } from "../../edit/lint.ts";
import { anchorChanges, type FragmentLink, idAmong, relink } from "../../edit/relink.ts";
import type { View } from "../../engine/analysis.ts";
import { toFinding } from "../../engine/finding.ts";
import { quoted } from "../../engine/wording.ts";
import { deadAnchor } from "../../rules/links/dead-anchor.ts";
import { linksInto, searchLinks } from "../../workspace/changes/incoming-links.ts";
import type { OpenFile } from "../../workspace/changes/open.ts";
import { type Revision, revised } from "../../workspace/changes/revision.ts";
import { routesInto } from "../../workspace/changes/site-routes.ts";
import type { Project } from "../../workspace/project.ts";
import { isFixture, isMarkdownFile } from "../../workspace/rewritable.ts";

export interface Relinked {
  /** The first is of the file whose headings changed. */
  readonly revisions: readonly [Revision, ...Revision[]];
  readonly linkCount: number;
  /** Errors for the links to a removed heading that would lead to its namesake. */
  readonly misled: readonly PlacedFinding[];
  /** The names of the files that may link to a changed anchor, and cannot be read. */
  readonly unreadable: readonly string[];
  /** The names of the files that may link to one by a route from a site's root. */
  readonly routed: readonly string[];
}

/**
 * Extends a revision that changes headings, so that every link keeps leading to the same heading.
 * With `keepsToc`, the marked table of contents is about to be brought up to date.
 */
export function followAnchors(project: Project, revision: Revision, change: Change, keepsToc: boolean): Relinked {
  const { file, source } = revision;
  const { headingOrder, replaced } = change;
  if (!headingOrder && !replaced)
    return { revisions: [revision], linkCount: 0, misled: [], unreadable: [], routed: [] };

  const after = revised(revision);
  const [old, now] = [file.analysis.document, after.analysis.document];
  const origins = replaced ? originsAround(old, now, replaced) : (headingOrder ?? []);
  const { moves, removed, inherited } = anchorChanges(file.analysis.views[0], after.analysis.views[0], origins);
  const changed = [...moves.keys(), ...removed];
  const { linkers, mentioners, unreadable } = searchLinks(project, file, changed);
  const isMisled = (link: FragmentLink): boolean => idAmong(inherited, link) !== undefined;

  const ownLinks = linksInto(project, after, file).filter((link) => !replaced || !isNew(link, old, now, replaced));
  const toc = keepsToc ? markedTocOf(now) : undefined;
  // Without its fragment, the entry of a removed heading cannot be taken for that of the namesake.
  const droppedEntries = ownLinks.filter((link) => toc && contains(toc, link) && isMisled(link));
  const own = relink(ownLinks, moves);
  // Nobody named these files. The gate reports a link that dies in one that is left alone.
  const others = linkers
    .filter(({ file: { path } }) => isMarkdownFile(project, path) && !isFixture(project, path))
    .map((linker) => ({ file: linker.file, edits: relink(linker.links, moves) }))
    .filter(({ edits }) => edits.length > 0);

  const broken = withoutStubs(changed, after.analysis.views[0]);
  const hasRoute = (other: OpenFile): boolean =>
    routesInto(project, other, file).some((link) => idAmong(broken, link) !== undefined);
  const searched = broken.size > 0 ? [after, ...linkers.map((linker) => linker.file), ...mentioners] : [];
  return {
    revisions: [
      { file, source: source.edited(sortEdits([...own, ...droppedEntries.map(remove)])) },
      ...others.map((other) => ({ file: other.file, source: other.file.analysis.source.edited(other.edits) })),
    ],
    linkCount: others.reduce((sum, { edits }) => sum + edits.length, own.length),
    misled: [
      ...ownLinks.filter((link) => isMisled(link) && !droppedEntries.includes(link)).map((link) => misledIn(now, link)),
      ...linkers.flatMap(({ file: { name, analysis }, links }) =>
        links.filter(isMisled).map((link) => ({ ...misledIn(analysis.document, link), path: name })),
      ),
    ],
    unreadable: broken.size > 0 ? unreadable : [],
    routed: searched.filter(hasRoute).map(({ name }) => name),
  };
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
