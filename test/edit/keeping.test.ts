import { describe, expect, test } from "vitest";
import { Addresses } from "../../src/edit/address.ts";
import { moveSection } from "../../src/edit/move-section.ts";
import { renameHeading } from "../../src/edit/rename-heading.ts";
import { deleteSection, writeSection } from "../../src/edit/write-section.ts";
import { edited, read, viewOf } from "./support.ts";

describe("definitions that are still in use", () => {
  const LOG = "## [1.1.0]\n\nnew\n\n## [1.0.0]\n\nfirst\n\n[1.1.0]: /b\n[1.0.0]: /a\n";

  test.each([
    ["a changelog's", LOG, "1.0.0", "## [1.1.0]\n\nnew\n\n[1.1.0]: /b\n"],
    [
      "of every form",
      "## A\n\n[Docs] [x][r] ![i][]\n\n## B\n\n[docs]: /d\n[r]: /r 't'\n[i]: /i\n[idle]: /u\n\n## C\n",
      "B",
      "## A\n\n[Docs] [x][r] ![i][]\n\n[docs]: /d\n[r]: /r 't'\n[i]: /i\n\n## C\n",
    ],
    [
      "a footnote, and what it uses",
      "## A\n\nx[^n]\n\n## B\n\n[^n]: See [r].\n\n    More.\n\n[^idle]: [s]\n\n[r]: /r\n[s]: /s\n",
      "B",
      "## A\n\nx[^n]\n\n[^n]: See [r].\n\n    More.\n\n[r]: /r\n",
    ],
    ["one in a quote", "## A\n\n[r]\n\n## B\n\n> [r]:\n> /r\n", "B", "## A\n\n[r]\n\n[r]:\n/r\n"],
    ["the one that counts", "## A\n\n[r]: /1\n\n## B\n\n[r]\n\n[r]: /2\n", "A", "[r]: /1\n\n## B\n\n[r]\n\n[r]: /2\n"],
    ["the preamble's", "intro\n\n[r]: /r\n\n## A\n\n[r]\n", "@top", "[r]: /r\n\n## A\n\n[r]\n"],
    ["not for code", "## A\n\n`[r]`\n\n## B\n\n[r]: /r\n", "B", "## A\n\n`[r]`\n"],
  ])("outlast deleteSection: %s", (_, before, address, after) => {
    expect(edited(before, deleteSection, address)).toBe(after);
  });

  test.each([
    ["mended", "mended\n\n[1.1.0]: /b\n[1.0.0]: /a\n"],
    ["mended\n\n[1.1.0]: /c", "mended\n\n[1.1.0]: /c\n\n[1.0.0]: /a\n"],
  ])("outlast writeSection of %j", (content, ending) => {
    expect(edited(LOG, writeSection, "1.0.0", content)).toBe(LOG.replace(/first.*/s, ending));
  });

  test("include those that only the new content uses", () => {
    expect(edited("## A\n\n[r]: /r\n[s]: /s\n", writeSection, "A", "[r]")).toBe("## A\n\n[r]\n\n[r]: /r\n");
  });
});

describe("the levels of written content", () => {
  const PAGE = "## A\n\n### B\n\nold\n\n### C\n";

  test.each([
    ["## B\n\nnew\n\n### Sub", "### B\n\nnew\n\n#### Sub"],
    ["#### B\n\nnew", "### B\n\nnew"],
    ["B\n===\n\nnew", "### B\n\nnew"],
  ])("%j is shifted", (content, section) => {
    expect(edited(PAGE, writeSection, "A > B", content)).toBe(`## A\n\n${section}\n\n### C\n`);
  });

  test.each([
    ["## Other\n\nnew", /has level 3, and the content opens with "Other" at level 2/],
    ["new\n\n## Other", /section "C" would become part of it/],
    ["# B\n\n##### Deep", /level 7/],
  ])("%j is refused", (content, message) => {
    expect(() => edited(PAGE, writeSection, "A > B", content)).toThrow(message);
  });
});

describe.each([
  ["<Tabs>", "# T\n\n<Tabs>\n\n## In\n\n</Tabs>\n", "a.mdx"],
  ["a list", "# T\n\n- x\n\n  ## In\n", "a.md"],
  ["a quote", "# T\n\n> x\n>\n> ## In\n", "a.md"],
])("a heading inside %s", (container, text, path) => {
  test.each(["In", "## In", "T > In", "#in", "@5"])("is explained for %s", (address) => {
    const view = viewOf(text, path);
    const message = new RegExp(`"In" stands inside ${container} on lines 3-\\d, so it opens no section. Address "T"`);
    expect(() => writeSection(view, address, "x")).toThrow(message);
    expect(() => new Addresses(view).require(address)).toThrow(message);
  });
});

test.each([
  ['## Old <a id="x"></a>', "New", '## New <a id="x"></a>'],
  ['## <a name="x"></a>Old', "New", '## <a name="x"></a>New'],
  ['## <a id="x">Old</a>', "New", '## <a id="x">New</a>'],
  ['## Very <a id="x"/>old', "New", '## <a id="x"/>New'],
  ["## Old {#id} <!-- omit in toc --> ##", "New", "## New {#id} <!-- omit in toc --> ##"],
  ["## Old {/* why */}", "New", "## New {/* why */}"],
  ["## Old {#id}", "New {#other}", "## New {#other}"],
  ['## Old <a id="x"></a>', 'New <a id="x"></a>', '## New <a id="x"></a>'],
  ["## Old `<!-- code -->`", "New", "## New"],
])("renameHeading keeps what a reader does not see in %j", (before, title, after) => {
  expect(edited(before, renameHeading, "@1", title)).toBe(after);
});

test("a message names a section without the spaces that its anchors and comments leave", () => {
  const view = viewOf('## <a id="x"></a> Old <!-- note -->\n');
  expect(renameHeading(view, "Old", "New").summary).toBe('Renamed section "Old" to "New"');
});

describe.each(["\n", "\n\n"])("an anchor %j above a heading", (gap) => {
  const [a, b, c] = ["A", "B", "C"].map((title) => `<a id="to-${title}"></a>${gap}## ${title}\n\ntext\n`);
  const page = (...sections) => sections.join("\n");
  const PAGE = page(a, b, c);

  test("moves with it", () => {
    expect(edited(PAGE, moveSection, "B", { relation: "before", address: "A" })).toBe(page(b, a, c));
    expect(edited(PAGE, moveSection, "A", { relation: "after", address: "B" })).toBe(page(b, a, c));
  });

  test("is deleted with it", () => {
    expect(edited(PAGE, deleteSection, "B")).toBe(page(a, c));
  });

  test("outlasts a write above it", () => {
    expect(edited(PAGE, writeSection, "A", "new")).toBe(PAGE.replace("text", "new"));
    expect(edited(PAGE, writeSection, "A", read(PAGE, "A"))).toBe(PAGE);
    expect(edited(PAGE, writeSection, "A > Sub", "")).toBe(page(a, "### Sub\n", b, c));
  });
});

test("a stub under an empty section stays with that", () => {
  const text = '## A\n\n<a id="old"></a>\n\n## B\n';
  expect(edited(text, moveSection, "B", { relation: "before", address: "A" })).toBe(
    '## B\n\n## A\n\n<a id="old"></a>\n',
  );
});
