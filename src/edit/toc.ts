import { type Edit, replace } from "../document/edit.ts";
import type { SourceText } from "../document/source-text.ts";
import { contains } from "../document/span.ts";
import { markedTocOf, rewriteToc, TOC_MARKERS, type TocStyle, tocEntries, writeToc } from "../document/toc.ts";
import { Analysis } from "../engine/analysis.ts";
import { redactorOf } from "../engine/finding.ts";
import type { OptionValues } from "../engine/rule-options.ts";
import { RuleSet } from "../engine/rule-set.ts";
import type { Settings } from "../engine/settings.ts";
import { staleToc } from "../rules/blocks/stale-toc.ts";
import type { Style } from "../rules/profiles.ts";
import type { Change } from "./change.ts";
import { extentOf } from "./part.ts";
import { Refusal } from "./refusal.ts";
import { insertBlock } from "./spacing.ts";

/** A nested list of links, in the document's list style. It is for a reply, and so has secrets as asterisks. */
export function tocOf({ source, settings }: Analysis, maxDepth?: number): string {
  const { views, style } = forToc(source, settings);
  const [{ document, target }] = views;
  return redactorOf(document.lines)(writeToc(tocEntries(document, target.slugRule, maxDepth), tocStyleOf(style)));
}

/** Rewrites the list between the markers. Without markers, adds both above the first section listed. */
export function updateToc(analysis: Analysis, maxDepth?: number): Change {
  const [{ document, target }] = analysis.views;
  const marked = markedTocOf(document);
  const oldList = marked && document.root.children.find((node) => node.type === "list" && contains(marked, node));
  const summary = "Updated the table of contents";
  if (oldList && maxDepth === undefined) return { edits: tocRepair(analysis.source, analysis.settings), summary };

  const entries = tocEntries(document, target.slugRule, maxDepth);
  const [first] = entries;
  if (!first) throw new Refusal("it has no headings to list. Add some, or raise --depth.");
  const style = tocStyleOf(forToc(analysis.source, analysis.settings).style);
  if (oldList) return { edits: [replace(oldList, rewriteToc(document, oldList, entries, style).trimEnd())], summary };
  const list = writeToc(entries, style).trimEnd();
  if (marked) return { edits: [insertBlock(document.text, marked.end, list)], summary };
  const comment = (marker: string): string =>
    document.reading.grammar === "mdx" ? marker.replace("<!--", "{/*").replace("-->", "*/}") : marker;
  const block = [comment(TOC_MARKERS.start), list, comment(TOC_MARKERS.end)].join("\n\n");
  return {
    edits: [insertBlock(document.text, extentOf(document, first.section).start, block)],
    summary: "Added a table of contents",
  };
}

/** Whether `before` has a marked table of contents that is up to date, and that `after` has left as it was. */
export function leavesCurrentToc(before: Analysis, after: SourceText): boolean {
  const marked = markedTocOf(before.document);
  return (
    marked !== undefined &&
    after.text.includes(before.document.slice({ start: marked.opener.start, end: marked.end })) &&
    tocRepair(before.source, before.settings).length === 0
  );
}

/** Brings a marked table of contents up to date, at the depth that it has. */
export function tocRepair(source: SourceText, settings: Settings): readonly Edit[] {
  return forToc(source, settings).problems.find(({ rule }) => rule === staleToc)?.fix?.edits ?? [];
}

function tocStyleOf(style: OptionValues): TocStyle {
  const { listMarker, listIndent } = style as Style;
  return { marker: listMarker, indent: listIndent };
}

/** With `stale-toc` alone on, whatever the profile. That rule also makes the analysis work out the list style. */
function forToc(source: SourceText, settings: Settings): Analysis {
  return new Analysis(source, { ...settings, rules: new RuleSet(settings.rules.catalog, { rules: [staleToc] }) });
}
