import { anchorsOf } from "../document/anchors.ts";
import { prefixOf } from "../document/containers.ts";
import type { Document } from "../document/document.ts";
import { type Edit, insert, OffsetMap } from "../document/edit.ts";
import { marginOf } from "../document/lines.ts";
import { type Restyling, shapeOf, shapesAreEqual } from "../document/shape.ts";
import { spanAt } from "../document/span.ts";
import { closest } from "../document/tree.ts";
import { Analysis, type Problem, type View } from "../engine/analysis.ts";
import { unlessFailing } from "../workspace/file-tree.ts";
import { netEdits } from "./net-edits.ts";

/** A comment that turns a problem's rule off. */
export interface Silencing {
  /** A block where its line has no room for a comment, as in code. */
  readonly scope: "line" | "block";
  readonly edits: readonly Edit[];
}

const OWN_COMMENT = /^(?:<!--|\/\*)\s*proofmark-[^>]*(?:-->|\*\/)$/;
const NEXT_LINE_RULES = /^[\s>]*(?:<!--|\{\/\*)\s*proofmark-disable-next-line(?:[\s,]+\w[\w-]*\w)+/;

/** The narrowest comment that removes the problem, adds none, and leaves the page as it renders. */
export function silence(before: Analysis, problem: Problem): Silencing | undefined {
  for (const { scope, edits } of placements(before.document, problem)) {
    const map = new OffsetMap(edits);
    const after = unlessFailing(() => new Analysis(before.source.edited(edits), before.settings, before.style));
    if (after && rendersAlike(before, after) && onlySilences(before, after, problem, map))
      return { scope, edits: netEdits(before.source, after.source, [map]) };
  }
  return undefined;
}

function* placements(document: Document, { start, rule }: Problem): Generator<Silencing> {
  const { lines } = document;
  const comment = (verb: string): string =>
    document.reading.grammar === "mdx"
      ? `{/* proofmark-${verb} ${rule.id} */}`
      : `<!-- proofmark-${verb} ${rule.id} -->`;
  const line = lines.at(start);
  const above = lines.get(line.number - 1);
  const listed = NEXT_LINE_RULES.exec(above.text)?.[0];
  if (listed) yield { scope: "line", edits: [insert(above.start + listed.length, `, ${rule.id}`)] };
  yield { scope: "line", edits: [insert(line.start, `${marginOf(line.text)}${comment("disable-next-line")}\n`)] };
  // Before the spaces or the backslash of a hard break, and inside a row's last cell.
  const words = line.text.trimEnd().replace(/ ?[\\|]$/, "");
  yield { scope: "line", edits: [insert(line.start + words.length, ` ${comment("disable-line")}`)] };

  const codeOrTable = closest(document.leavesWithin(line)[0], "code", "table");
  if (codeOrTable) {
    const opener = `${prefixOf(document, codeOrTable)}${comment("disable-next-line")}\n`;
    yield { scope: "block", edits: [insert(lines.at(codeOrTable.start).start, opener)] };
  }
  const block = spanAt(document.root.children, start);
  if (block) {
    const opener = insert(lines.at(block.start).start, `${comment("disable")}\n\n`);
    yield { scope: "block", edits: [opener, insert(lines.at(block.end - 1).end, `\n\n${comment("enable")}`)] };
  }
}

const withoutOwnComments: Restyling = (shape) =>
  /^(?:html|mdx\w+Expression)$/.test(shape.type) && OWN_COMMENT.test(shape.value ?? "") ? [] : [shape];

function rendersAlike(before: Analysis, after: Analysis): boolean {
  return before.views.every(({ document: old, target: { slugRule } }, index) => {
    const { document: now } = after.views[index] as View;
    const kept = anchorsOf(now, slugRule).ids;
    return (
      now.mdxErrors.length <= old.mdxErrors.length &&
      shapesAreEqual(shapeOf(old, withoutOwnComments), shapeOf(now, withoutOwnComments)) &&
      [...anchorsOf(old, slugRule).ids].every((id) => kept.has(id))
    );
  });
}

function onlySilences(before: Analysis, after: Analysis, problem: Problem, map: OffsetMap): boolean {
  const keysOf = ({ rule, start }: Problem): string[] =>
    (["before", "after"] as const).map((side) => `${rule.id} ${map.forward(start, side)}`);
  const allowed = new Set(before.problems.filter((other) => other !== problem).flatMap(keysOf));
  return after.problems.every(({ rule, start }) => allowed.has(`${rule.id} ${start}`));
}
