import { tests as specExamples } from "commonmark-spec";
import { markdownToMdast } from "satteri";
import { expect, it } from "vitest";
import { DEFAULT_LIMITS } from "../../src/document/limits.ts";
import { parseGfm } from "../../src/document/parsers/satteri.ts";
import { indexTree } from "../../src/document/tree.ts";
import { MARKDOWN } from "../browser/documents.ts";

const EVERY_KIND = `# Thé 😀 &amp; 中文

3. [ ] a *b* **c** ~~d~~ \`e\` <kbd>f</kbd>\\
   [g](h "i") ![j](k "l") [m] [n][] ![o][m] [^p] www.q.example

4. [x] r

> s
> t

---

| u | v | w | x |
|:--|:-:|--:|---|
| 1 |

\`\`\`js title="y"
z
\`\`\`

[m]: /a "b"
[n]: /c
[^p]: d
`;

const plain = ({ parent, position, children, ...node }) => ({
  ...node,
  parent: parent?.start,
  children: children.map(plain),
});
const described = ({ root, byType, leaves }) => ({
  root: plain(root),
  byType: new Map([...byType].map(([type, nodes]) => [type, nodes.map(({ start }) => start)])),
  leaves: leaves.map(({ start }) => start),
});

it("reads from the parser's buffer the tree that the parser's own reader gives", () => {
  const texts = [
    EVERY_KIND,
    `\uFEFF${EVERY_KIND}`,
    "",
    ...Object.values(MARKDOWN),
    ...specExamples.map(({ markdown }) => markdown.replaceAll("→", "\t")),
  ];
  for (const text of texts) {
    const mdast = markdownToMdast(text, { features: { gfm: true, frontmatter: false, math: false } });
    expect(described(parseGfm(text, DEFAULT_LIMITS)), text).toEqual(described(indexTree(mdast, DEFAULT_LIMITS)));
  }
  expect(parseGfm(EVERY_KIND, DEFAULT_LIMITS).byType.size).toBe(25);
});
