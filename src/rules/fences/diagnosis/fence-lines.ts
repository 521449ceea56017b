import { indentOf } from "../../../document/containers.ts";
import { type Document, perDocument } from "../../../document/document.ts";
import { type Fence, fencePrefix } from "../../../document/fences.ts";
import { columnAfter, isBlank, type Line } from "../../../document/lines.ts";
import { firstIndexWhere, type Span } from "../../../document/span.ts";

/** A line that looks like a fence, whatever the parser made of it. The span is that of its run. */
export interface FenceLine extends Span {
  readonly line: Line;
  readonly run: string;
  readonly info: string;
  readonly column: number;
}

const FENCE_LINE = /([ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?!.*?`)|~{3,})(.*)/y;

export const fenceLinesOf = perDocument(({ masked, lines }): readonly FenceLine[] => {
  const found: FenceLine[] = [];
  let backticks = masked.indexOf("```");
  let tildes = masked.indexOf("~~~");
  while (backticks !== -1 || tildes !== -1) {
    const line = lines.at(tildes === -1 || (backticks !== -1 && backticks < tildes) ? backticks : tildes);
    if (backticks !== -1 && backticks < line.end) backticks = masked.indexOf("```", line.end);
    if (tildes !== -1 && tildes < line.end) tildes = masked.indexOf("~~~", line.end);
    FENCE_LINE.lastIndex = line.start;
    const match = FENCE_LINE.exec(masked);
    if (!match) continue;
    const { 1: margin = "", 2: run = "", 3: info = "" } = match;
    const start = line.start + margin.length;
    found.push({ start, end: start + run.length, line, run, info: info.trim(), column: columnAfter(margin) });
  }
  return found;
});

/** Looking further finds nothing that belongs to the fence at hand, and would make many faults quadratic. */
const LOOKAHEAD = 200;

export function fenceLinesAfter(document: Document, lineNumber: number, count = LOOKAHEAD): FenceLine[] {
  const all = fenceLinesOf(document);
  const from = firstIndexWhere(all, ({ line }) => line.number > lineNumber);
  return all.slice(from, from + count);
}

export function nextFenceLine(document: Document, lineNumber: number): FenceLine | undefined {
  const all = fenceLinesOf(document);
  return all[firstIndexWhere(all, ({ line }) => line.number > lineNumber)];
}

export function fenceLineOn(document: Document, lineNumber: number): FenceLine | undefined {
  const found = nextFenceLine(document, lineNumber - 1);
  return found?.line.number === lineNumber ? found : undefined;
}

/** Which end of a block its author meant a fence line to be, going by the lines around it. */
export function stanceOf(document: Document, { line, info, column }: FenceLine): "opens" | "closes" | undefined {
  if (info !== "") return "opens";
  const above = document.lines.get(line.number - 1);
  const below = document.lines.get(line.number + 1);
  if (isBlank(below.text)) return isBlank(above.text) ? undefined : "closes";
  if (indentOf(below) < column && /^[ \t>]*(?:[-*+]|\d+[.)]) /.test(below.text)) return "closes";
  return isBlank(above.text) || /[:：][*_ ]{0,4}$/.test(above.text.slice(-8)) ? "opens" : undefined;
}

/** How many fence lines without a language follow in a row. An even count pairs off among itself. */
export function countBareRun(following: readonly FenceLine[], from: number): number {
  let count = 0;
  while (following[from + count]?.info === "") count++;
  return count;
}

/** The text of lines within a fence, without the margin that the opener has. */
export function unindented(document: Document, fence: Fence, lines: readonly Line[]): string[] {
  const width = fencePrefix(document, fence).length;
  const margin = new RegExp(
    document.lines.get(fence.openLine).text.slice(0, width).includes(">")
      ? `^[ \\t>]{0,${width}}`
      : `^[ \\t]{0,${width}}`,
  );
  return lines.map(({ text }) => text.replace(margin, ""));
}
