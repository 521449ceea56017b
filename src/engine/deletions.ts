import type { Document } from "../document/document.ts";
import type { Line } from "../document/lines.ts";
import { marginOf } from "../document/lines.ts";
import type { Span } from "../document/span.ts";
import { contains, span } from "../document/span.ts";
import type { Fix } from "./fix.ts";
import type { Fixable } from "./proof/prove.ts";
import { counted, quoted } from "./wording.ts";

/** A line that is gone cannot be seen in the result, so its fix is listed for review. */
export function reviewingDeletion(problem: Fixable, document: Document): Fixable {
  const { fix } = problem;
  const [first, ...others] = fix.review || fix.kind === "layout" ? [] : deletedLines(fix, document);
  if (!first) return problem;
  const more = others.length > 0 ? ` and ${counted(others.length, "other")}` : "";
  return { ...problem, fix: { ...fix, review: `This deletes the line ${quoted(first.text.trim())}${more}` } };
}

/** Not those whose words are written elsewhere. */
function deletedLines({ edits }: Fix, { lines }: Document): Line[] {
  const holdsContent = (text: string): boolean => /[^\s>]/.test(text);
  const contentOf = ({ start, text }: Line): Span => span(start + marginOf(text).length, start + text.trimEnd().length);
  return edits.flatMap((edit) => {
    if (edit.named === "respelling") return [];
    const covered = lines.covering(edit).filter((line) => holdsContent(line.text) && contains(edit, contentOf(line)));
    const written = new Set(edit.text.split("\n").filter(holdsContent));
    return covered.length > written.size ? covered.filter(({ text }) => !written.has(text)) : [];
  });
}
