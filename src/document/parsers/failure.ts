export interface SyntaxFailure {
  readonly line: number;
  /** Starts at 1 and counts code points. */
  readonly column: number;
  readonly reason: string;
}

// Findings quote the reason, so both parsers give these words.
export const NOT_JAVASCRIPT = "Could not parse the expression as JavaScript";
export const MISNESTED = "this closing tag stands inside a list or quote that its element does not";

/** As a failure gives it. */
export function positionAt(text: string, offset: number): Omit<SyntaxFailure, "reason"> {
  const lines = text.slice(0, Math.max(0, offset)).split("\n");
  return { line: lines.length, column: [...(lines.at(-1) ?? "")].length + 1 };
}
