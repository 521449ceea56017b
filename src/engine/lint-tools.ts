export const LINT_TOOLS = ["markdownlint", "remark", "prettier", "none"] as const;

/** The tool whose rule ids findings also cite. */
export type LintTool = (typeof LINT_TOOLS)[number];

/** remark-lint's rules, by the markdownlint rule that finds the same. */
const REMARK_RULES: Readonly<Record<string, string>> = {
  MD001: "heading-increment",
  MD004: "unordered-list-marker-style",
  MD005: "list-item-content-indent",
  MD007: "list-item-content-indent",
  MD009: "hard-break-spaces",
  MD010: "no-tabs",
  MD012: "no-consecutive-blank-lines",
  MD013: "maximum-line-length",
  MD019: "no-heading-content-indent",
  MD022: "no-missing-blank-lines",
  MD024: "no-duplicate-headings",
  MD025: "no-multiple-toplevel-headings",
  MD029: "ordered-list-marker-value",
  MD030: "list-item-indent",
  MD031: "no-missing-blank-lines",
  MD032: "no-missing-blank-lines",
  MD033: "no-html",
  MD040: "fenced-code-flag",
  MD046: "code-block-style",
  MD047: "final-newline",
  MD048: "fenced-code-marker",
  MD049: "emphasis-marker",
  MD050: "strong-marker",
  MD052: "no-undefined-references",
  MD056: "no-hidden-table-cell",
  MD058: "no-missing-blank-lines",
  MD060: "table-cell-padding",
};

/** Prettier has no rule ids but these options; the rest of what it would rewrite is cited by its name. */
const PRETTIER_OPTIONS: Readonly<Record<string, string>> = { MD007: "prettier/tabWidth", MD013: "prettier/proseWrap" };
const PRETTIER_REWRITES = /^MD0(?:04|09|12|19|22|29|31|32|47|48|49|50|60)$/;

export function citedId(tool: LintTool | undefined, markdownlintId: string | undefined): string | undefined {
  if (markdownlintId === undefined) return undefined;
  if (tool === "remark") return REMARK_RULES[markdownlintId];
  if (tool === "prettier")
    return PRETTIER_OPTIONS[markdownlintId] ?? (PRETTIER_REWRITES.test(markdownlintId) ? "prettier" : undefined);
  return tool === "markdownlint" ? markdownlintId : undefined;
}
