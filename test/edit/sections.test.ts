import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sectionsOf } from "../../src/document/sections.ts";
import { SourceText } from "../../src/document/source-text.ts";
import { Addresses } from "../../src/edit/address.ts";
import { moveSection } from "../../src/edit/move-section.ts";
import { preambleOf } from "../../src/edit/part.ts";
import { renameHeading } from "../../src/edit/rename-heading.ts";
import { deleteSection, writeSection } from "../../src/edit/write-section.ts";
import { edited, read, viewOf } from "./support.ts";

const PAGE = "# T\n\n## Install\n\nold\n\n### Linux\n\napt\n\n## Use\n\nrun\n";

describe("writeSection", () => {
  test.each([
    ["a body", PAGE, "Install", "new", "# T\n\n## Install\n\nnew\n\n## Use\n\nrun\n"],
    ["a whole section", PAGE, "Install", "## Setup\nnew\n", "# T\n\n## Setup\nnew\n\n## Use\n\nrun\n"],
    ["a body that opens deeper", PAGE, "Install", "### Mac", "# T\n\n## Install\n\n### Mac\n\n## Use\n\nrun\n"],
    ["an empty body", PAGE, "Install", "", "# T\n\n## Install\n\n## Use\n\nrun\n"],
    ["a body where none was", "## A\n## B", "A", "x", "## A\n\nx\n\n## B"],
    ["no final newline", "## A\n\nold", "A", "new", "## A\n\nnew"],
    ["an underlined heading", "A\n---\n\nold\n\nB\n---\n", "A", "new", "A\n---\n\nnew\n\nB\n---\n"],
    [
      "a BOM and mixed line ends",
      "\uFEFF# A\r\n\r\nold\r\n\r\n# B\n",
      "A",
      "x\ny",
      "\uFEFF# A\r\n\r\nx\r\ny\r\n\r\n# B\n",
    ],
    ["a body under a stub", '# A\n\n<a id="b"></a>\n\nold\n', "A", "new", '# A\n\n<a id="b"></a>\n\nnew\n'],
    ["a new preamble", "# A\n", "@top", "hello", "hello\n\n# A\n"],
    ["a preamble under front matter", "---\na: 1\n---\n# A\n", "@top", "hi", "---\na: 1\n---\n\nhi\n\n# A\n"],
    ["new front matter", "---\na: 1\n---\n\n# A\n", "@top", "---\na: 2\n---", "---\na: 2\n---\n\n# A\n"],
    ["a new section", PAGE, "Licence", "MIT", `${PAGE}\n## Licence\n\nMIT\n`],
    ["a new section with its heading", PAGE, "Licence", "## Licence\nMIT", `${PAGE}\n## Licence\nMIT\n`],
    ["a new title with >", PAGE, "Vec<T>", "", `${PAGE}\n## Vec<T>\n`],
    ["a new subsection", PAGE, "Install > Mac", "brew", PAGE.replace("## Use", "### Mac\n\nbrew\n\n## Use")],
  ])("%s", (_, before, address, content, after) => {
    expect(edited(before, writeSection, address, content)).toBe(after);
  });

  test.each(["Instal", "Installation", "Use > Linux", "### Use", "Instal > Mac", "#other", "@99"])(
    "%s creates nothing",
    (address) => {
      expect(() => edited(PAGE, writeSection, address, "x")).toThrow(/there is no section .* Nearest/);
    },
  );

  test("create overrules a near miss", () => {
    expect(edited(PAGE, writeSection, "Use > Linux", "x", { create: true })).toBe(`${PAGE}\n### Linux\n\nx\n`);
  });

  const line = fc.constantFrom(
    ...["# A", "## A", "## B > A", "### `c` ##", "  ## d", "##", "## @1", "## # x", "Text", "===", "---", "a: 1"],
    ...["", "", " ", "```", "- item", "> ## q", "[r]: /u", "<!--", "-->", "    code"],
  );
  const text = fc
    .tuple(fc.constantFrom("", "\uFEFF"), fc.array(fc.tuple(line, fc.constantFrom("\n", "\n", "\r\n"))), line)
    .map(([bom, lines, last]) => bom + lines.flat().join("") + last);

  test("every part has an address, and writing back what was read changes no byte", () => {
    const property = fc.property(text, (raw) => {
      const view = viewOf(raw);
      const addresses = new Addresses(view);
      for (const part of [preambleOf(view.document), ...sectionsOf(view.document)]) {
        const address = addresses.of(part);
        expect(addresses.require(address).start).toBe(part.start);
        expect(edited(raw, writeSection, address, new SourceText(read(raw, address)).text)).toBe(raw);
      }
    });
    fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 1000), seed: Number(process.env.FUZZ_SEED ?? 1) });
  });
});

test.each([
  [PAGE, "Install", "# T\n\n## Use\n\nrun\n"],
  [PAGE, "Use", "# T\n\n## Install\n\nold\n\n### Linux\n\napt\n"],
  ["text\n## A\n\nB\n---\n", "A", "text\n\nB\n---\n"],
  ["# A\n", "A", ""],
  ["---\na: 1\n---\n\nintro\n\n# A\n", "@top", "---\na: 1\n---\n\n# A\n"],
])("deleteSection %j %s", (before, address, after) => {
  expect(edited(before, deleteSection, address)).toBe(after);
});

describe("moveSection", () => {
  const moved = (text, address, relation, other) => edited(text, moveSection, address, { relation, address: other });

  test.each([
    ["Use", "before", "Install", "# T\n\n## Use\n\nrun\n\n## Install\n\nold\n\n### Linux\n\napt\n"],
    ["Install", "after", "Use", "# T\n\n## Use\n\nrun\n\n## Install\n\nold\n\n### Linux\n\napt\n"],
    ["Install", "under", "Use", "# T\n\n## Use\n\nrun\n\n### Install\n\nold\n\n#### Linux\n\napt\n"],
    ["Linux", "after", "Install", PAGE.replace("### Linux", "## Linux")],
    ["Use", "under", "Linux", PAGE.replace("## Use", "#### Use")],
    ["Install", "before", "Use", PAGE],
  ])("%s %s %s", (address, relation, other, after) => {
    expect(moved(PAGE, address, relation, other)).toBe(after);
  });

  test("an underlined heading gets hashes when its level changes", () => {
    expect(moved("A\n---\n\nB\n---\n", "A", "under", "B")).toBe("B\n---\n\n### A\n");
  });

  test("refuses a move into itself, or past level 6", () => {
    expect(() => moved(PAGE, "Install", "under", "Linux")).toThrow(/one of its subsections/);
    expect(() => moved("###### A\n\n## B\n", "B", "under", "A")).toThrow(/level 7/);
  });
});

test.each([
  ["## Old ##\n", {}, "## New ##\n"],
  ["Old\n===\n", {}, "New\n===\n"],
  ["## \\*Old\n", {}, "## New\n"],
  ["## `Old` *one*\n", {}, "## New\n"],
  ["##\n", {}, "## New\n"],
  ["## Old {#id}\n", { stub: true }, "## New {#id}\n"],
  ["## Old\ntext\n", { stub: true }, '## New\n\n<a id="old"></a>\n\ntext\n'],
  ["## Old\n\n## Old\n", { stub: true }, "## New\n\n## Old\n"],
])("renameHeading %j %j", (before, options, after) => {
  expect(edited(before, renameHeading, "@1", "New", options)).toBe(after);
});
