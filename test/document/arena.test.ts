import { tests as specExamples } from "commonmark-spec";
import { createMdastHandle, dropHandle, markdownToMdast, serializeHandle } from "satteri";
import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "../../src/document/limits.ts";
import { parseGfm } from "../../src/document/parsers/satteri.ts";
import { readArena } from "../../src/document/parsers/satteri-arena.ts";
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

describe("a buffer of another layout", () => {
  const TEXT = "Some *text*.\n";
  function bufferOfText(): Uint8Array {
    const handle = createMdastHandle(TEXT, { gfm: true });
    const bytes = Uint8Array.from(serializeHandle(handle));
    dropHandle(handle);
    return bytes;
  }

  it.each([
    [0, 7, "its magic number is 7, not 1380009037"],
    [1, 2, "its kind of tree is 2, not 1"],
    [2, 2, "its format version is 2, not 1"],
    [3, 1, "its unit of offsets is 1, not 0"],
    [4, 56, "its size of a record is 56, not 52"],
  ])("is refused when word %i of the header is %i", (word, value, problem) => {
    const bytes = bufferOfText();
    expect(readArena(bytes, TEXT, DEFAULT_LIMITS).leaves).toHaveLength(3);
    new Uint32Array(bytes.buffer, 0, 5)[word] = value;
    expect(() => readArena(bytes, TEXT, DEFAULT_LIMITS)).toThrow(`not of the layout that proofmark reads: ${problem}.`);
  });

  it.each([
    [0, "its magic number is missing"],
    [24, "it is cut off after 24 bytes"],
    [100, "it is cut off after 100 bytes"],
  ])("is refused when only %i bytes of it are there", (length, problem) => {
    expect(() => readArena(bufferOfText().slice(0, length), TEXT, DEFAULT_LIMITS)).toThrow(problem);
  });
});
