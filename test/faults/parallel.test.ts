import { execFile } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { ANSWER } from "../aix/answer.ts";
import { CLI, workspace } from "../support/workspace.ts";

it("many writers at once lose no edit, through a link or not", async () => {
  const space = workspace({ "a.md": "# T\n\n" });
  symlinkSync("a.md", space.path("link.md"));
  const items = Array.from({ length: 24 }, (_, index) => `- item ${index}`);
  const append = (item, index) =>
    promisify(execFile)(process.execPath, [CLI, "doc", "append", index % 2 ? "a.md" : "link.md", item], {
      cwd: space.root,
      env: { XDG_CONFIG_HOME: space.path(".home") },
    });
  await Promise.all(items.map(append));
  expect(space.read("a.md").trimEnd().split("\n").slice(2).sort()).toEqual(items.sort());
  expect(readdirSync(space.root).sort()).toEqual(["a.md", "link.md"]);
});

it("the ledger survives a torn line and parallel writers", async () => {
  const torn = '{"ledgerVersion":1,"da';
  const space = workspace({ "a.md": ANSWER, "l.jsonl": torn });
  const names = ["a", "b", "c", "d"];
  const append = (name: string) =>
    promisify(execFile)(process.execPath, [CLI, "validate", "a.md", "--ledger", "l.jsonl", "--generator", name], {
      cwd: space.root,
    });
  await Promise.all(names.map(append));
  const written = space
    .read("l.jsonl")
    .replace(`${torn}\n`, "")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  expect(written.map(({ generator }) => generator).sort()).toEqual(names);
});
