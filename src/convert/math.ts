export interface Formula {
  /** Without delimiters. */
  readonly tex: string;
  readonly isDisplay: boolean;
}

/** A paragraph that is a formula, although it has no dollars around it. */
export const TEX_ENVIRONMENT = /^\\begin(\{\w+\*?\})[\s\S]*\\end\1$/;

const DELIMITERS = [
  ["$$", "$$"],
  ["\\[", "\\]"],
  ["$`", "`$"],
  ["$", "$"],
  ["\\(", "\\)"],
] as const;

/** Reads a formula as it is written, with its delimiters or without. */
export function formulaIn(written: string): Formula {
  const source = written.trim();
  const [opener = "", closer = ""] =
    DELIMITERS.find(([open, close]) => source.startsWith(open) && source.endsWith(close)) ?? [];
  return {
    tex: source.slice(opener.length, source.length - closer.length).trim(),
    isDisplay: opener === "$$" || opener === "\\[" || source.startsWith("\\begin"),
  };
}

/** The source of a formula without the indents and quote markers of its later lines. */
export function withoutMargins(source: string): string {
  return source.replace(/\n[ \t>]*/g, "\n");
}

export function mathClasses(formula: string): string[] {
  return ["math", formulaIn(formula).isDisplay ? "math-display" : "math-inline"];
}
