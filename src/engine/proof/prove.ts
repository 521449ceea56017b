import { anchorsOf } from "../../document/anchors.ts";
import { withBodies } from "../../document/bodies.ts";
import { Document } from "../../document/document.ts";
import { OffsetMap } from "../../document/edit.ts";
import { LimitError } from "../../document/limits.ts";
import { linksOf, localAddress } from "../../document/links.ts";
import { shapeOf, shapesAreEqual } from "../../document/shape.ts";
import type { Fix } from "../../rules/fix.ts";
import { quoted } from "../../rules/wording.ts";
import { Analysis, type Problem, type View } from "../analysis.ts";
import { isUnchangedOutside, reachOf } from "./reach.ts";
import { objectionInside } from "./roles.ts";

export type Fixable = Problem & { readonly fix: Fix };

export interface Proven {
  readonly after: Analysis;
  readonly map: OffsetMap;
}

/**
 * Applies a batch, parses the result and compares. Returns the result, or the objection.
 * The fixes are in order, do not overlap, and share one kind and one set of declared changes.
 */
export function prove(before: Analysis, batch: readonly Fixable[]): Proven | string {
  const model = batch[0]?.fix;
  if (!model) return "it changes nothing";
  const map = new OffsetMap(batch.flatMap(({ fix }) => fix.edits));
  try {
    const after = new Analysis(before.source.edited(map.edits), before.settings, before.style);
    for (const [index, view] of before.views.entries()) {
      const { document } = after.views[index] as View;
      const objection =
        brokenBuild(view.document, document) ??
        changedTree(view.document, inGrammarOf(view.document, document), map, model) ??
        brokenAnchor(view, document, before);
      if (objection) return objection;
    }
    return findingRemains(batch, after, map) ? "it does not remove the fault" : { after, map };
  } catch (error) {
    if (error instanceof LimitError) return "the result would pass a limit";
    throw error;
  }
}

function brokenBuild(before: Document, after: Document): string | undefined {
  const builtBefore = before.mdxErrors.length === 0;
  const isWorse = builtBefore ? after.mdxErrors.length > 0 : before.grammar === "mdx" && after.grammar !== "mdx";
  return isWorse ? "the result would not build as MDX" : undefined;
}

/** MDX that did not parse was read as GFM, and only trees of one grammar compare. */
function inGrammarOf(before: Document, after: Document): Document {
  return before.grammar === after.grammar
    ? after
    : new Document(after.text, { ...after.reading, grammar: before.grammar });
}

function changedTree(
  before: Document,
  after: Document,
  map: OffsetMap,
  { kind, alters, restyling }: Fix,
): string | undefined {
  if (kind === "layout" || kind === "restyle") {
    return shapesAreEqual(shapeOf(before, restyling), shapeOf(after, restyling))
      ? undefined
      : "it would change how the page renders";
  }
  const frontMatter = (document: Document): string | undefined =>
    document.frontMatter && document.slice(document.frontMatter);
  if (!alters.includes("front-matter") && frontMatter(before) !== frontMatter(after))
    return "it would change the front matter";
  const reach = reachOf(before, after, map);
  if (!isUnchangedOutside(reach, before, after, alters)) return "it would change blocks that it does not touch";
  return objectionInside(reach, before, after, map, alters);
}

function brokenAnchor({ document, target }: View, after: Document, { settings }: Analysis): string | undefined {
  const kept = anchorsOf(after, target.slugRule).ids;
  const lost = [...anchorsOf(document, target.slugRule).ids].filter((id) => !kept.has(id));
  if (lost.length === 0) return undefined;
  const addresses = withBodies(after).flatMap((part) => linksOf(part).map(({ url }) => localAddress(url)));
  const linkedHere = new Set(addresses.map((address) => (address?.path === "" ? address.fragment : undefined)));
  const linked = lost.find((id) => linkedHere.has(id) || settings.surroundings?.isLinked(id));
  return linked === undefined ? undefined : `it would break the links to ${quoted(`#${linked}`)}`;
}

function findingRemains(batch: readonly Fixable[], after: Analysis, map: OffsetMap): boolean {
  const ids = new Set(batch.map(({ rule }) => rule.id));
  const key = ({ rule, message, fix }: Problem, start: number): string =>
    `${rule.id} ${start} ${`${message} ${fix?.title}`.replace(/line \d+/g, "line")}`;
  const remaining = new Set(
    after
      .find(after.settings.rules.filter(({ rule }) => ids.has(rule.id)))
      .map((problem) => key(problem, problem.start)),
  );
  return batch.some((problem) =>
    (["before", "after"] as const).some((side) => remaining.has(key(problem, map.forward(problem.start, side)))),
  );
}
