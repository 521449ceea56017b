const repeat = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join("");

/** Answers of about `lines` lines, most of them a single block. */
export const LONG_ANSWERS = {
  sections: (lines) =>
    repeat(lines / 4, (n) => `## Part ${n}\n\nSome **bold** text and a [link](https://a.org/${n}).\n\n`),
  fence: (lines) => `\`\`\`js\n${repeat(lines, (n) => `const value${n} = a * b[${n}];\n`)}`,
  "fence in a list": (lines) => `1. Run:\n\n   \`\`\`sh\n${repeat(lines, (n) => `   echo "line ${n}"\n`)}`,
  table: (lines) => `| Name | Value |\n| --- | --- |\n${repeat(lines, (n) => `| **row ${n}** | \`${n}\` |\n`)}`,
  "nested list": (lines) => `- Top\n${repeat(lines / 2, (n) => `  - Item **${n}**\n    1. Detail of it\n`)}`,
  "loose list": (lines) => repeat(lines / 2, (n) => `${n + 1}. Item with *emphasis* in it\n\n`),
  quote: (lines) => repeat(lines / 2, (n) => `> Paragraph **${n}** of the quote\n>\n`),
  paragraph: (lines) => repeat(lines, (n) => `Line **${n}** of one paragraph\n`),
  "one line": (lines) => repeat(lines, (n) => `Sentence **${n}** of one line. `),
  HTML: (lines) => `<table>\n${repeat(lines, (n) => `<tr><td>row ${n}</td></tr>\n`)}`,
};
