import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BROKEN, CHECKOUT, workspace } from "../support/workspace.ts";

/** A copy of the built command, whose files may be damaged. */
function installed() {
  const space = workspace({ "a.md": BROKEN, "package.json": '{"type":"module"}' });
  for (const name of ["cli.cjs", "loader.js", "precompiled"])
    cpSync(join(CHECKOUT, "dist", name), space.path(`dist/${name}`), { recursive: true });
  symlinkSync(join(CHECKOUT, "node_modules"), space.path("node_modules"), "junction");
  const node = (...words: string[]) => {
    const env = { HOME: space.path(".home") };
    const { status, stdout } = spawnSync(process.execPath, words, { cwd: space.root, env, encoding: "utf8" });
    return { status, stdout };
  };
  return {
    node,
    check: (...flags: string[]) => node(...flags, "dist/cli.cjs", "check", "a.md"),
    files: (ending: string) =>
      readdirSync(space.path("dist/precompiled"))
        .filter((name) => name.endsWith(ending))
        .map((name) => space.path(`dist/precompiled/${name}`)),
  };
}

const FOUND = { status: 1, stdout: expect.stringContaining("Found 1 error") };

it("uses the bytecode that the build saved", () => {
  const script = `
    const { chunks, loadPrecompiled } = await import("./dist/loader.js");
    loadPrecompiled(process.cwd() + "/dist/precompiled/entry.cjs");
    console.log([...new Set([...chunks.values()].map(({ script }) => script.cachedDataRejected))]);`;
  expect(installed().node("--input-type=module", "--eval", script).stdout).toBe("[ false ]\n");
});

it.each([
  ["missing", (path) => rmSync(path)],
  ["empty", (path) => writeFileSync(path, "")],
  ["cut short", (path) => writeFileSync(path, readFileSync(path).subarray(0, 500))],
  ["damaged behind its header", (path) => writeFileSync(path, readFileSync(path).fill(0xff, 100, 400))],
])("runs as usual when the bytecode is %s", (_, damage) => {
  const { check, files } = installed();
  for (const path of files(".bytecode")) damage(path);
  expect(check()).toEqual(FOUND);
});

it("runs as usual when V8 refuses the bytecode", () => {
  expect(installed().check("--no-opt")).toEqual(FOUND);
});

it("runs the source, not the bytecode, after a patch that keeps its length", () => {
  const { check, files } = installed();
  for (const path of files(".cjs")) writeFileSync(path, readFileSync(path, "utf8").replaceAll("`Found ", "`Noted "));
  expect(check().stdout).toContain("Noted 1 error");
});
