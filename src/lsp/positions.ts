import type { Position, Range, TextEdit } from "vscode-languageserver";
import type { Edit } from "../document/edit.ts";
import type { Span } from "../document/span.ts";
import type { Analysis } from "../engine/analysis.ts";

// The protocol ends lines where the engine does, and both count UTF-16 units, so only a BOM sets them apart.

export const TOP_OF_FILE: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

export function rangeOf(analysis: Analysis, { start, end }: Span): Range {
  return { start: positionOf(analysis, start), end: positionOf(analysis, end) };
}

export function textEditsOf(analysis: Analysis, edits: readonly Edit[]): TextEdit[] {
  return edits.map((edit) => ({ range: rangeOf(analysis, edit), newText: edit.text }));
}

/** A position past the end of its line, or of the text, means that end. */
export function offsetOf({ source, document }: Analysis, { line, character }: Position): number {
  const { start, end } = document.lines.get(line + 1);
  const column = Math.max(0, character - (line === 0 ? source.rawOffset(0) : 0));
  return Math.min(start + column, end);
}

function positionOf({ source, document }: Analysis, offset: number): Position {
  const { line, column } = document.lines.position(offset);
  return { line: line - 1, character: column - 1 + (line === 1 ? source.rawOffset(0) : 0) };
}
