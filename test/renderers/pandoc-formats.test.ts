import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import { crc32, deflateSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { readParts } from "../../src/features/convert-files/pandoc/docx-archive.ts";
import { CLI, workspace } from "../support/workspace.ts";

type Space = ReturnType<typeof workspace>;

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** One grey pixel. */
const PNG = Buffer.concat([
  Buffer.from("\x89PNG\r\n\x1A\n", "latin1"),
  chunk("IHDR", Buffer.from([0, 0, 0, 1, 0, 0, 0, 1, 8, 0, 0, 0, 0])),
  chunk("IDAT", deflateSync(Buffer.from([0, 128]))),
  chunk("IEND", Buffer.alloc(0)),
]);

/** What pandoc drops or refuses when it reads Markdown itself. */
const REPORT = `---
title: "Plan *B* #1"
author: Team
---
# Start

First<br>second H<sub>2</sub>O <kbd>Ctrl</kbd> --flag @name $x^2$ noted[^1] [back](#start) [there](#there)

<table><tr><td>Left</td><td>Right</td></tr></table>

<details><summary>Folded</summary>

Inside <img src="dot.png" alt="Dot">

</details>

> [!WARNING]
> Careful

\\newpage

<p id="there">Last</p>

[^1]: Footnote
`;

/** The losses, as "line: message". Without pandoc, this fails with the command's own advice. */
function convert(space: Space, line: string): string[] {
  const { status, stdout, stderr } = space.run(`convert ${line} --format json`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const losses: { line: number; message: string }[] = JSON.parse(stdout).files[0].losses;
  return losses.map((loss) => `${loss.line}: ${loss.message}`);
}

const pandoc = (space: Space, ...words: string[]): string =>
  execFileSync("pandoc", words, { cwd: space.root, encoding: "utf8" });
const pdfText = (space: Space): string =>
  execFileSync("pdftotext", ["-raw", space.path("a.pdf"), "-"], { encoding: "utf8" });

function wordXml(space: Space, name = "document"): string {
  return readParts(readFileSync(space.path("a.docx")), new RegExp(`^word/${name}\\.xml$`))[0]?.xml ?? "";
}

describe("to docx", () => {
  test("keeps raw HTML, notes, math, links and page breaks", () => {
    const space = workspace({ "a.md": REPORT, "dot.png": PNG });
    expect(convert(space, "a.md -o a.docx")).toEqual([]);
    const xml = wordXml(space);
    for (const part of [
      "*B*",
      "<w:br />",
      '"subscript"',
      "<w:tbl>",
      "Folded",
      "<pic:pic",
      "<m:oMath>",
      "Warning",
      'w:type="page"',
    ])
      expect(xml).toContain(part);
    const anchors = [...xml.matchAll(/w:anchor="([^"]+)"/g)].map(([, name]) => name);
    expect(anchors).toHaveLength(2);
    for (const name of anchors) expect(xml).toContain(`w:name="${name}"`);
    expect(wordXml(space, "footnotes")).toContain("Footnote<");
  });

  test("takes the styles of a reference document", () => {
    const space = workspace({ "a.md": "A\n", "style.md": '::: {custom-style="House"}\nB\n:::\n' });
    pandoc(space, "style.md", "-o", "style.docx");
    convert(space, "a.md -o a.docx --reference-doc style.docx");
    expect(wordXml(space, "styles")).toContain('"House"');
    expect(space.run("convert a.md -o a.docx --reference-doc a.md").stderr).toContain("not a Word file");
  });
});

describe("to pdf", () => {
  test("keeps every word", () => {
    const space = workspace({ "a.md": REPORT, "dot.png": PNG });
    expect(convert(space, "a.md -o a.pdf --toc --paper a4")).toEqual([]);
    const [first, second] = pdfText(space).split("\f");
    for (const part of [
      "Plan *B* #1",
      "Contents",
      "First\nsecond",
      "--flag @name",
      "Left Right",
      "Folded",
      "Careful",
      "Footnote",
    ])
      expect(first).toContain(part);
    expect(second).toContain("Last");
  });

  test("lets no table, word or formula run off the page", () => {
    const rows = Array.from({ length: 120 }, (_, row) => `| row${row} |\n`).join("");
    const word = `${"x".repeat(300)}END`;
    const space = workspace({
      "a.md": `| a |\n| - |\n${rows}\n\`\`\`c++\n${word}\n\`\`\`\n\n$$\n\\text{${"long ".repeat(40)}TAIL}\n$$\n`,
    });
    expect(convert(space, "a.md -o a.pdf")).toEqual([]);
    expect(pdfText(space).match(/row\d+/g)).toHaveLength(120);
    expect(pdfText(space).replace(/\s/g, "")).toMatch(new RegExp(`[^+]${word}.*TAIL`));
  });

  test("prints a title once, although the first heading repeats it", () => {
    const space = workspace({ "a.md": "---\ntitle: Plan\n---\n# Plan\n\n[Up](#plan)\n" });
    expect(convert(space, "a.md -o a.pdf")).toEqual([]);
    expect(pdfText(space).match(/Plan/g)).toHaveLength(1);
  });

  test("reports a character that no font has", () => {
    const space = workspace({ "a.md": "Café\n\nA\n\u{10FFFD}\n" });
    expect(convert(space, "a.md -o a.pdf")).toEqual([expect.stringMatching(/^4: No installed font has/)]);
  });

  test("keeps text from becoming typst's code", () => {
    const space = workspace({
      "a.md": '---\ntitle: \'] #panic("a")\'\nlang: \'en", x: "\'\n---\n#panic("b")\n\n```{=typst}\n#panic("c")\n```\n',
    });
    convert(space, "a.md -o a.pdf");
    expect(pdfText(space).match(/#panic\("\w"\)/g)).toHaveLength(3);
  });

  test("names a damaged image, and an unknown font", () => {
    const space = workspace({ "a.md": "![a](bad.png)\n", "bad.png": PNG.subarray(0, 20) });
    expect(space.run("convert a.md -o a.pdf")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('the image "bad.png"'),
    });
    expect(space.run("convert a.md -o a.pdf --font Nonesuch").stderr).toContain('unknown font "Nonesuch"');
    expect(existsSync(space.path("a.pdf"))).toBe(false);
  });
});

test.each(["docx", "pdf"])("%s reports what it cannot hold, by line", (format) => {
  const lines = [
    "![a](gone.png)",
    "![b](https://example.invalid/b.png)",
    "![c](notes.txt)",
    "![d](../dot.png)",
    "[e](#nowhere)",
    "$\\nonesuch$",
  ];
  const space = workspace({
    "in/.proofmark.yaml": "",
    "in/a.md": lines.join("\n"),
    "in/notes.txt": "words",
    "dot.png": PNG,
  });
  const causes = [
    "not found",
    "is remote",
    "is not a PNG",
    "outside the project",
    "leads nowhere",
    "shown as its source",
  ];
  expect(convert(space, `in/a.md -o a.${format}`)).toEqual(
    causes.map((cause, index) => expect.stringMatching(`^${index + 1}: .*${cause}`)),
  );
});

test.each(["docx", "pdf"])("%s fetches nothing, and keeps the signs of the text", async (format) => {
  const asked: unknown[] = [];
  const server = createServer((request, response) => response.end(String(asked.push(request.url))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const far = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a.png`;
  const space = workspace({
    "a.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="${far}" width="9" height="9"/></svg>`,
    "a.md": [
      `![a](${far}) [![b](${far})](${far}) ![c](a.svg) <img srcset="${far}"> <video src="${far}" poster="${far}"></video>`,
      `<iframe src="${far}"></iframe><link rel="stylesheet" href="${far}"><object data="${far}"></object>`,
      "3~5 and 10~20, 2*3*4, __init__, List<A>\n\n- >= 50\n- [x] Ship\n",
    ].join("\n\n"),
  });
  // Not the workspace's own run, which would keep this process from answering.
  await promisify(execFile)(process.execPath, [CLI, "convert", "a.md", "-o", `a.${format}`], { cwd: space.root });
  expect(asked).toEqual([]);
  if (format === "docx")
    expect(space.run("convert a.docx --to text").stdout).toMatch(
      /3~5 and 10~20, 2\*3\*4, __init__, List<A>\s+- >= 50\s+- (?:\[x\]|☒) Ship/,
    );
});

describe("from docx", () => {
  const body = "# Start\n\n**Bold** $x^{2}$ noted[^1]\n\n- a\n  1. b\n\n| c | d |\n| --- | ---: |\n| e | f |\n\n";

  test("keeps the title, structure, math, notes and images", () => {
    const space = workspace({
      "a.md": `---\ntitle: Plan\n---\n${body}See ![Dot](dot.png)\n\n[^1]: Footnote\n`,
      "dot.png": PNG,
    });
    pandoc(space, "a.md", "-o", "a.docx");
    expect(convert(space, "a.docx -o out/b.md")).toEqual([]);
    const image = /b-images\/\w+\.png/.exec(space.read("out/b.md"))?.[0] ?? "";
    expect(space.read("out/b.md")).toBe(`# Plan\n\n${body}See ![Dot](${image})\n\n[^1]: Footnote\n`);
    expect(readFileSync(space.path(`out/${image}`))).toEqual(PNG);
    expect(convert(space, "a.docx --to md")).toEqual([expect.stringMatching(/^14: The image .* was left out/)]);
    expect(space.run("convert a.docx --to html").stdout).toContain("data:image/png;base64,");
  });

  test("accepts tracked changes, and reports them with the comments", () => {
    const marked =
      'A\n\n[new]{.insertion author="Editor"} [old]{.deletion} B\n\n[Why?]{.comment-start id="0" author="Editor"}C[]{.comment-end id="0"}\n';
    const space = workspace({ "a.md": marked });
    pandoc(space, "a.md", "-o", "a.docx");
    expect(convert(space, "a.docx -o b.md")).toEqual([
      '3: The tracked insertion "new" by Editor was accepted',
      expect.stringMatching(/^3: The tracked deletion of "old"/),
      expect.stringMatching(/^5: The comment "Why\?"/),
    ]);
    expect(space.read("b.md")).toBe("A\n\nnew B\n\nC\n");
  });
});
