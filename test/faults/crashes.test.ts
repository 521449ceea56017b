import { expect, it } from "vitest";
import { BROKEN, MENDED, workspace } from "../support/workspace.ts";
import { meeting } from "./support.ts";

const POISON = "Zyxwv";
const CRASH = 'crashed with "TypeError: injected". This is a bug in proofmark, not in your file.';

it("names a rule that crashes, and the other rules still fix the file", () => {
  const space = workspace({ "a.md": `${BROKEN}\n[x](javascript:${POISON})\n` });
  const env = meeting({ crashOn: { method: "startsWith", text: `javascript:${POISON.toLowerCase()}` } });
  const { status, stderr } = space.run("fix --rule heading-marker,unsafe-link", { env });
  expect(stderr).toBe(`error: a.md: the rule unsafe-link ${CRASH} Turn it off with --disable unsafe-link.\n`);
  expect([status, space.read("a.md")]).toEqual([2, expect.stringContaining(MENDED)]);
});

const FILES = { "a/AGENTS.md": `${POISON}\n\n${BROKEN}`, "b/AGENTS.md": BROKEN };

it.each([
  ["check", "b/AGENTS.md:1"],
  ["fix", "b/AGENTS.md:1"],
  ["doc fmt . --brief", "Formatted 1 file; 1 failed"],
  ["doc search . plan", '"total":1'],
  ["convert . --to html --out-dir out", "Wrote out/b/AGENTS.html"],
  ["agents check", "No findings in 1 file"],
  ["agents convert --from agentsmd --to gemini", "b/GEMINI.md"],
])("%s reports a crash in one file, leaves it, and does the next", (words, next) => {
  const space = workspace(FILES);
  const { status, stdout, stderr } = space.run(words, {
    env: meeting({ crashOn: { method: "includes", text: POISON } }),
  });
  expect((stdout + stderr).replaceAll("\\", "")).toMatch(new RegExp(`a/AGENTS.md.*proofmark ${CRASH}`));
  expect(stdout + stderr).toContain(next);
  expect([status, space.read("a/AGENTS.md")]).toEqual([2, FILES["a/AGENTS.md"]]);
});

it("passes through a line of a data set that it crashes on", () => {
  const lines = [BROKEN, POISON, BROKEN].map((text) => `${JSON.stringify({ text })}\n`);
  const env = meeting({ crashOn: { method: "includes", text: POISON } });
  const { status, stdout, stderr } = workspace().run("clean --jsonl --field text", { env, input: lines.join("") });
  expect(stderr).toContain(`line 2 is passed through: proofmark ${CRASH}`);
  expect([status, stdout]).toEqual([1, lines.join("").replaceAll("##Big", "## Big")]);
});
