import { chmodSync, existsSync } from "node:fs";
import { expect, test } from "vitest";
import { BROKEN, MENDED } from "../support/workspace.ts";
import { crlf, hashIn, serving } from "./support.ts";

test("check places findings, and fix shows the lines that it changed", async () => {
  const { ask, blocks, read, refusal, path } = await serving({
    "a.md": crlf("##Big 🎉\n\n🎉 [x](#nothing)\n"),
    "r.md": BROKEN,
  });
  expect(await ask("check", { paths: ["a*.md"] })).toMatch(
    /^Checked 1 file for github: 2 errors\.\na\.md\n1:1 error heading-marker: .* \[fix\]\n3:8 error dead-anchor: /,
  );
  expect(await ask("fix", { paths: ["a.md"], dry_run: true })).toMatch(/^Dry run, nothing written/);
  const reply = await ask("fix", { paths: ["a.md"] });
  expect(reply).toMatch(/^Made 1 fix .*\na\.md hash=\w+\n@@ -1 \+1\n-##Big 🎉\n\+## Big 🎉\nRemaining: 1 error\./);
  expect(read("a.md")).toBe(crlf("## Big 🎉\n\n🎉 [x](#nothing)\n"));
  expect(hashIn(await ask("read", { path: "a.md" }))).toBe(hashIn(reply));

  expect((await blocks("fix", { text: crlf(BROKEN), paths: ["r.md"] }))[1]).toBe(crlf(MENDED));
  expect(await ask("check", { text: "[a](gone.md)\n", paths: ["new.md"] })).toContain("1 error");
  expect(await ask("check", { text: "a <b\n", target: "mdx" })).toContain("for mdx: 1 error");
  expect(await refusal("check", { text: "", target: "githb" })).toContain('Did you mean "github"?');
  expect(await refusal("fix", {})).toContain("give paths or text");
  chmodSync(path("r.md"), 0o444);
  expect(await ask("fix", { paths: ["r.md"] })).toMatch(/Remaining: 1 error[\s\S]*r\.md: it is read-only/);
  expect(read("r.md")).toBe(BROKEN);
});

test("sees the files, the config and the baseline as they are at each call", async () => {
  const { ask, refusal, write, run, read } = await serving({ "a.md": BROKEN });
  expect(await ask("check", {})).toContain("1 file for github: 1 error");
  run("check --update-baseline");
  write({
    "v/b.md": BROKEN,
    "c.md": BROKEN,
    "i.md": BROKEN,
    ".gitignore": "i.md\n",
    ".proofmark.yaml": "exclude: [v]\n",
  });
  expect(await ask("check", {})).toContain("2 files for github: 1 error, besides 1 in the baseline");
  expect(await ask("fix", { paths: [".", "v/b.md"] })).toContain("v/b.md: the config excludes it");
  expect(["a.md", "v/b.md", "i.md", "c.md"].map(read)).toEqual([BROKEN, BROKEN, BROKEN, MENDED]);

  write({ ".proofmark.yaml": "exclud: [v]\n" });
  expect(await refusal("check", {})).toMatch(/^\.proofmark\.yaml:1: .*"exclude"/);
  write({ ".proofmark.yaml": "limits:\n  max_megabytes: 1\n", "big.md": "word\n".repeat(300_000) });
  const text = read("big.md");
  for (const [tool, input] of [
    ["check", { text }],
    ["clean", { text }],
    ["convert", { text, to: "html" }],
    ["convert", { path: "big.md", to: "html" }],
    ["read", { path: "big.md" }],
    ["edit", { path: "c.md", action: "insert", content: text }],
  ])
    expect(await refusal(tool, input)).toContain("limit of 1 MB");
});

test("clean and convert return text, and convert saves only a new file", async () => {
  const { ask, blocks, refusal, read, path } = await serving({
    "a.md": crlf("# A 🎉\n\n• one\n• two\n"),
    "t.csv": "a,b\n1,2\n",
    ".proofmark.yaml": "recipes:\n  short: {to: slack, max_length: 100, out_dir: out}\n",
  });
  expect((await blocks("clean", { path: "a.md" }))[1]).toBe(crlf("# A 🎉\n\n- one\n- two\n"));
  expect(read("a.md")).toContain("•");
  expect((await blocks("convert", { path: "t.csv", to: "markdown" }))[1]).toBe("| a | b |\n| --- | --- |\n| 1 | 2 |\n");
  expect(await ask("convert", { text: "[b](javascript:go())", to: "html" })).toMatch(/1 loss\.\nline 1: The address/);
  const paragraphs = ["a", "b"].map((letter) => `${letter} `.repeat(40).trim());
  expect((await blocks("convert", { text: paragraphs.join("\n\n"), recipe: "short" })).slice(1)).toEqual(paragraphs);
  expect(existsSync(path("out"))).toBe(false);

  await ask("convert", { path: "a.md", output: "site/a.html" });
  expect(read("site/a.html")).toMatch(/^<!doctype html>/i);
  expect(await refusal("convert", { text: "b", output: "site/a.html" })).toContain("it exists");
  expect(await refusal("convert", { text: "b", to: "md", output: "run.sh" })).toContain("End it in .md");
  expect(await refusal("convert", { text: "b", to: "docx" })).toContain(
    'Name a new file in output, such as "out.docx".',
  );
});
