/** The other names, and the tags, of the rules that proofmark reads or writes the options of. */
const NAMES_BY_ID: Readonly<Record<string, string>> = {
  MD001: "heading-increment headings",
  MD004: "ul-style bullet ul",
  MD007: "ul-indent bullet ul indentation",
  MD009: "no-trailing-spaces whitespace",
  MD010: "no-hard-tabs whitespace hard_tab",
  MD012: "no-multiple-blanks whitespace blank_lines",
  MD013: "line-length line_length",
  MD022: "blanks-around-headings headings blank_lines",
  MD024: "no-duplicate-heading headings",
  MD025: "single-title single-h1 headings",
  MD029: "ol-prefix ol",
  MD031: "blanks-around-fences code blank_lines",
  MD032: "blanks-around-lists bullet ul ol blank_lines",
  MD033: "no-inline-html html",
  MD040: "fenced-code-language code language",
  MD045: "no-alt-text accessibility images",
  MD046: "code-block-style code",
  MD048: "code-fence-style code",
  MD049: "emphasis-style emphasis",
  MD050: "strong-style emphasis",
  MD054: "link-image-style images links",
  MD058: "blanks-around-tables table",
  MD059: "descriptive-link-text accessibility links",
  MD060: "table-column-style table",
};

export const MARKDOWNLINT_IDS = Object.keys(NAMES_BY_ID);

/** Whether a key of markdownlint's config speaks of the rule `id`. */
export function namesRule(key: string, id: string): boolean {
  return `${id} ${NAMES_BY_ID[id]}`.toLowerCase().split(" ").includes(key.toLowerCase());
}
