import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { meeting } from "../faults/support.ts";
import { workspace } from "../support/workspace.ts";

const NAME = "--output=stray.md";
const TITLE = "--metadata=author:Mallory $body$ $(echo x)";
const TEXT = `---\ntitle: "${TITLE}"\nlang: "--version"\n---\n\n--output=stray.txt @file\n\n![dot](--log=stray.png)\n`;
const READERS = {
  docx: ["pandoc", "--standalone", "--to=plain", "--wrap=none", "./-a.docx"],
  pdf: ["pdftotext", "-raw", "./-a.pdf", "-"],
};

test.each(Object.entries(READERS))(
  "in %s, a name, a title and a text that look like options stay text",
  (format, [reader, ...words]) => {
    const space = workspace({ [NAME]: TEXT });
    expect(space.run(["convert", `--output=-a.${format}`, "--", NAME]).status).toBe(0);
    expect(readdirSync(space.root).sort()).toEqual([NAME, `-a.${format}`]);
    const shown = execFileSync(reader, words, { cwd: space.root, encoding: "utf8" }).replace(/\s+/g, " ");
    expect(shown).toContain(TITLE);
    expect(shown).toContain("--output=stray.txt @file");
  },
);

test("Ctrl-C leaves no scratch folder", () => {
  const space = workspace({ "a.md": "# Plan\n", "scratch/kept": "" });
  const env = { ...meeting({ signal: "SIGINT" }), TMPDIR: space.path("scratch") };
  expect(space.run("convert a.md -o a.docx", { env }).signal).toBe("SIGINT");
  expect(readdirSync(space.path("scratch"))).toEqual(["kept"]);
});
