import { type Document, perDocument } from "../../../document/document.ts";
import { sectionsOf } from "../../../document/sections.ts";
import type { Node } from "../../../document/tree.ts";
import { DEEPEST } from "../heading-edits.ts";
import { type Numbering, numberingOf } from "../numbering.ts";
import { type Enumeration, enumerationsOf } from "./enumerations.ts";
import { type Label, labelsOf } from "./labels.ts";

/** The sections that bold text implies, and the level that each would have as a heading. */
export interface ImpliedOutline {
  readonly labels: readonly Label[];
  readonly enumerations: readonly Enumeration[];
  /** By the bold node. */
  readonly depths: ReadonlyMap<Node, number>;
}

interface Title {
  readonly node: Node;
  readonly text: string;
  readonly numbering: Numbering | undefined;
  /** Set from the start only for a real heading. */
  depth?: number;
  /** Of a label. */
  readonly lineStart?: number;
  readonly contentStart?: number;
  /** The next of its sequence follows before the next real heading. */
  continues?: boolean;
}

export const impliedOutlineOf = perDocument((document): ImpliedOutline => {
  const [labels, enumerations] = [labelsOf(document), enumerationsOf(document)];
  const implied: Title[] = [
    ...labels.map(({ strong, title, line, contentStart }) => ({
      lineStart: line.start,
      node: strong,
      text: title,
      numbering: numberingOf(title),
      contentStart,
    })),
    ...enumerations.flatMap(({ items }) =>
      items.map(({ strong, title, number }) => ({
        node: strong,
        text: title,
        numbering: { form: "item", ordinal: number },
      })),
    ),
  ];
  if (implied.length > 0)
    assignDepths([...implied, ...headingsOf(document)].sort((a, b) => a.node.start - b.node.start));
  return {
    labels,
    enumerations,
    depths: new Map(implied.map(({ node, depth = 2 }) => [node, Math.min(depth, DEEPEST)])),
  };
});

function headingsOf(document: Document): Title[] {
  return sectionsOf(document).map(({ heading, title }) => ({
    node: heading,
    text: title,
    numbering: numberingOf(title),
    depth: heading.depth,
  }));
}

const isReal = ({ node }: Title): boolean => node.type === "heading";

function assignDepths(titles: readonly Title[]): void {
  markSequences(titles);
  // A label with nothing between it and the next one heads that.
  const groups = new Set(
    titles.filter(
      ({ contentStart }, index) => contentStart !== undefined && contentStart === titles[index + 1]?.lineStart,
    ),
  );
  let open: Title[] = [];
  let underNumbers = new Set<string>();
  for (const [index, title] of titles.entries()) {
    if (isReal(title)) {
      [open, underNumbers] = [[title], new Set()];
      continue;
    }
    const sibling = groups.has(titles[index - 1] as Title) ? -1 : siblingAmong(open, title, groups, underNumbers);
    title.depth = open[sibling]?.depth ?? (open.at(-1)?.depth ?? 1) + 1;
    open = [...open.slice(0, sibling === -1 ? DEEPEST : sibling), title];
    if (open.some((outer) => outer.continues && outer !== title)) underNumbers.add(title.text);
  }
}

function markSequences(titles: readonly Title[]): void {
  const last = new Map<string, Title>();
  for (const title of titles) {
    if (isReal(title)) last.clear();
    if (!title.numbering) continue;
    const earlier = last.get(title.numbering.form);
    if (earlier?.numbering && earlier.numbering.ordinal < title.numbering.ordinal) earlier.continues = true;
    last.set(title.numbering.form, title);
  }
}

/** Which of the open titles `title` stands beside, or -1 if it stands under the last. */
function siblingAmong(
  open: readonly Title[],
  title: Title,
  groups: ReadonlySet<Title>,
  underNumbers: ReadonlySet<string>,
): number {
  const { numbering } = title;
  if (numbering) {
    const counted = open.findLastIndex(
      (outer) => outer.continues && outer.depth !== 1 && outer.numbering?.form === numbering.form,
    );
    if (counted !== -1) return counted;
  }
  // A sequence that goes on is not left, nor is the last of one by a label that its other members had too.
  const floor = open.findLastIndex(
    (outer) => isReal(outer) || outer.continues || (outer.numbering && underNumbers.has(title.text)),
  );
  const isAlike = (outer: Title): boolean =>
    numbering
      ? outer.numbering?.form === numbering.form
      : outer.numbering !== undefined || groups.has(outer) === groups.has(title);
  return open.findIndex((outer, index) => index > floor && isAlike(outer));
}
