import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BROKEN, MENDED } from "../support/workspace.ts";
import { GUIDE, serving } from "./support.ts";

const OUTSIDE = "# Zebra plans\n\n[b](../root/g.md#build)\n\n##Zebra two\n";
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const FILES = {
  "out/private.md": OUTSIDE,
  "out/deep/keep.txt": "",
  "out/i.png": PNG,
  "root/i.png": PNG,
  "root/g.md": GUIDE,
  "root/private.md": "# Inside\n",
  "root/a/b.md": BROKEN,
  "root/a/.git/n.md": OUTSIDE,
  "root/.env": "Zebra\n",
};
const LINKS = {
  "root/file.md": "../out/private.md",
  "root/folder": "../out",
  "root/deep": "../out/deep",
  "root/winding.md": "deep/../private.md",
  "root/dangling.md": "../out/new.md",
  "root/loop.md": "loop.md",
  "root/env.md": ".env",
  "root/git.md": "a/.git/n.md",
  "root/alias.md": "g.md",
  spelled: "root",
};

describe.each([
  ["a plain folder", {}],
  ["a folder of a repository", { ".git/HEAD": "" }],
])("with the root at %s", (_, more) => {
  const start = () => serving({ ...FILES, ...more }, { args: ["--root", "spelled"], links: LINKS });
  const expectUntouched = ({ read, path }) => {
    expect(["out/private.md", "root/a/.git/n.md", "root/.env"].map(read)).toEqual([OUTSIDE, OUTSIDE, "Zebra\n"]);
    expect(readdirSync(path("out")).sort()).toEqual(["deep", "i.png", "private.md"]);
  };

  test("no tool takes a path that leaves it, is in .git or is not Markdown", async () => {
    const server = await start();
    const offLimits = [
      ...["../out/private.md", "../out/new.md", server.path("out/private.md"), "a/../../out/private.md"],
      ...["file.md", "folder/private.md", "folder/new.md", "folder/x/new.md", "winding.md", "dangling.md", "loop.md"],
      ...["a/.git/n.md", "a/.GIT/new.md", "git.md", ".env", "env.md", "g.md\0"],
    ];
    for (const path of offLimits)
      for (const [tool, input] of [
        ["outline", { path }],
        ["read", { path }],
        ["clean", { path }],
        ["convert", { path, to: "html" }],
        ["convert", { text: "x", to: "md", output: path }],
        ["edit", { path, action: "write_file", content: "# X\n" }],
        ["edit", { path, action: "insert", content: "x" }],
        ["search", { query: "e", paths: [path] }],
        ["check", { paths: [path] }],
        ["check", { paths: [path], text: "x" }],
        ["fix", { paths: [path, "!none"] }],
      ])
        expect(await server.refusal(tool, input)).toMatch(/root|\.git|Markdown|NUL|it exists/);
    for (const pattern of ["..", "../*/*.md", "folder", "folder/*.md", "*/../../out/*.md", "{..,x}/out/*.md", "a/.git"])
      expect(await server.refusal("fix", { paths: [pattern] })).toMatch(/root|\.git|matches this glob/);
    expectUntouched(server);
    for (const path of ["alias.md", server.path("root/g.md"), server.path("spelled/g.md")])
      expect(await server.ask("read", { path })).toContain(GUIDE);
  });

  test("no walk, link check or rename reaches out of it", async () => {
    const server = await start();
    const { ask, read } = server;
    expect(await ask("outline", { path: "." })).toBe("3 files:\na/b.md\ng.md\nprivate.md");
    expect(await ask("search", { query: "zebra", paths: ["**/*.md"] })).toBe("0 matches in 3 files searched.");
    const pages = ["../out/private.md", "file.md", "folder/private.md", "winding.md", "env.md", "git.md"];
    const text = pages.map((page) => `[a](${page}#zebra-plan)\n`).join("\n");
    expect(await ask("check", { text, paths: ["n.md"] })).toContain("no findings");
    expect(await ask("check", { text: "[a](../out/privat.md) [b](folder/privat.md)", paths: ["n.md"] })).not.toContain(
      "private",
    );
    expect(await ask("check", { text: "[a](g.md#shp) [b](gone.md)", paths: ["n.md"] })).toContain("2 errors");
    await ask("fix", { paths: ["."], unsafe: true });
    const renamed = await ask("edit", { path: "g.md", action: "rename", section: "Build", title: "Make" });
    expect(renamed.includes("Links from outside the root were not updated")).toBe(".git/HEAD" in more);
    expect(read("root/a/b.md")).toBe(MENDED);
    expectUntouched(server);
  });

  test.skipIf(spawnSync("pandoc", ["--version"]).error)(
    "pandoc gets no image from outside it, and puts none there",
    async () => {
      const server = await serving(
        { ...FILES, ...more },
        { args: ["--root", "root"], links: { ...LINKS, "root/m-images": "../out" } },
      );
      const outside = await server.ask("convert", { text: "![a](../out/i.png) ![b](folder/i.png)", output: "o.docx" });
      expect(outside).toContain("2 losses");
      expect(readFileSync(server.path("root/o.docx")).includes("word/media")).toBe(false);
      expect(await server.ask("convert", { text: "![a](i.png)", output: "i.docx" })).toContain("0 losses");
      expect(await server.refusal("convert", { path: "i.docx", output: "m.md" })).toContain("leads out of the root");
      expect(await server.ask("convert", { path: "i.docx", output: "n.md" })).toContain("and 1 image");
      expectUntouched(server);
    },
  );
});
