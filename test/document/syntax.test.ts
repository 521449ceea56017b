import { describe, expect, it } from "vitest";
import { scanAttributes, scanHtml, skimTags, VOID_ELEMENTS } from "../../src/document/html.ts";
import * as syntax from "../../src/document/syntax.ts";

describe("the pattern sources", () => {
  const sources = Object.entries(syntax).filter(([, value]) => typeof value === "string");

  it.each(sources)("%s adds no group to a pattern, with or without the u flag", (_name, source) => {
    for (const flags of ["", "u"]) expect(new RegExp(`${source}|`, flags).exec("")).toHaveLength(1);
  });
});

describe("a line", () => {
  it.each([
    ["```js title", { margin: "", run: "```", info: "js title" }],
    ["> 1. ~~~~ a`b ", { margin: "> 1. ", run: "~~~~", info: "a`b" }],
    ["```a```", undefined],
    ["a ```", undefined],
  ])("is read as a fence or not: %j", (line, parts) => {
    expect(syntax.readFenceLine(`above\n${line}\n\``, "above\n".length)).toEqual(parts);
  });

  it("closes a fence only with nothing behind its run", () => {
    expect([">  ```` ", "``` a", "``"].map(syntax.closingFenceRun)).toEqual(["````", undefined, undefined]);
  });

  it("is read as an item, also without its gap", () => {
    expect(syntax.readListMarker("  12)\ta")).toEqual({ indent: "  ", marker: "12)", gap: "\t", content: "a" });
    expect(syntax.readListMarker("-a")).toMatchObject({ marker: "-", gap: "" });
    expect(syntax.readListMarker("a. b")).toBeUndefined();
  });

  it("is split at no pipe that follows a backslash", () => {
    expect(syntax.cellPipesIn(String.raw`|a\|b\\|c|`)).toEqual([0, 9]);
  });
});

describe("the HTML scanner", () => {
  const namesIn = (tokens) => [...tokens].map((token) => token.name ?? token.type);

  it("gives tags and comments with their places", () => {
    expect(scanHtml('<a b=">"><!-- <i> --></A>', { base: 10 })).toEqual([
      { type: "tag", start: 10, end: 19, name: "a", isClosing: false, rest: ' b=">"' },
      { type: "comment", start: 19, end: 31 },
      { type: "tag", start: 31, end: 35, name: "A", isClosing: true, rest: "" },
    ]);
  });

  it("lets no apostrophe of prose swallow a tag when it reads plain HTML", () => {
    const html = "<T it's <b>, isn't> <my-tag>";
    expect(namesIn(scanHtml(html))).toEqual(["T", "my-tag"]);
    expect(namesIn(scanHtml(html, { isPlain: true }))).toEqual(["b"]);
  });

  it("skims a page without its comments and skipped elements", () => {
    expect(namesIn(skimTags("<p><!-- <i> --><SCRIPT><b></SCRIPT><u a <s>", ["script"]))).toEqual(["p", "u", "s"]);
  });

  it("places the values of attributes", () => {
    expect(scanAttributes(`<a B="c" d=e f>`)).toMatchObject([
      { name: "b", value: "c", start: 6, end: 7 },
      { name: "d", value: "e", start: 11, end: 12 },
    ]);
  });

  it("takes no obsolete element, such as <command>, for a void one", () => {
    expect([...VOID_ELEMENTS].join(" ")).toBe("area base br col embed hr img input link meta param source track wbr");
  });
});
