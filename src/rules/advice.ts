import { RULES } from "./profiles.ts";

/** How a writer avoids each fault that is made by habit. */
const ADVICE: Readonly<Record<string, string>> = {
  "unclosed-fence": "Close every fence, with at least as many backticks as opened it.",
  "glued-fence": "Give each fence a line of its own.",
  "nested-fence": "Open a block that shows a fence with four backticks.",
  "prose-in-fence": "Close the fence right after the last line of code.",
  "wrapped-document": "Write the document itself, with no fence around it.",
  "typography-in-code": "Use straight quotes and plain hyphens in code.",
  "table-delimiter": "Put a delimiter row under the header, with one `---` for each column.",
  "table-lookalikes": "Build tables from the ASCII `|` and `-`.",
  "table-boundary": "Leave a blank line above and below a table, and none between its rows.",
  "table-cell-count": "Give every row as many cells as the header.",
  "table-pipe-in-code": "In a cell, write a pipe as `\\|`, even in code.",
  "vague-table-header": "Say in each header what the column holds, with its unit or direction.",
  "table-intro-colon": "End the line above a table with an ASCII colon.",
  "heading-marker": "Put a plain space after a heading's hashes.",
  "list-marker": "Start an item with `-` and a plain space.",
  "list-nesting": "Indent what belongs to an item to where its text starts: 2 spaces under `-`, 3 under `1.`.",
  "run-on-lines": "Make lines that stand apart a list, or put blank lines between them.",
  "broken-code-span": "Pair every backtick, and show one inside double backticks.",
  "html-boundary": "Leave a blank line between an HTML tag and Markdown.",
  "front-matter": "Start the file with its front matter, and quote any value that holds a colon.",
  "broken-emphasis": "Keep spaces and closing punctuation outside the `**`.",
  "accidental-markup": "Put names, placeholders and formulas with `*`, `_` or `<` in code spans.",
  "broken-link": "Write `[text](https://address)`, with no space between or inside the brackets.",
  "undefined-reference": "Define every reference and footnote that you use.",
  "dead-anchor": "Take an anchor from the heading as it is written, and never guess it.",
  "missing-file": "Check that a file exists, and write its path from this document's folder.",
  "chat-debris": "Leave out a chat window's citation markers.",
  "math-delimiters": "Write math between dollars.",
  "hidden-characters": "Type the text, rather than paste it with its invisible characters.",
  secret: "Write a placeholder such as `<env:NAME>` in place of a credential.",
  "mdx-syntax": "In MDX, escape `{` and `<` in prose, and close every tag.",
  "blank-lines": "Leave a blank line around headings, lists, fences and tables.",
  "fence-language": "Name a language on every fence.",
};

export function adviceOn(id: string): string {
  const summary = RULES.find((rule) => rule.id === id)?.summary;
  const otherwise = `Run \`proofmark explain ${id}\` to see how to avoid it.`;
  return Object.hasOwn(ADVICE, id)
    ? (ADVICE[id] as string)
    : summary
      ? `Watch for this: ${summary}. ${otherwise}`
      : otherwise;
}
