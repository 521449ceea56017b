import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BROKEN, MENDED, workspace } from "../support/workspace.ts";

const OLD = "# Guide\n\n##Old fault\n\nText.\n";

describe("--changed", () => {
  it("reports and fixes only what is new, wherever the old lines went", () => {
    const space = workspace({ "a.md": OLD, "untouched.md": BROKEN });
    space.commit();
    space.write({ "a.md": `##New fault\n\n${OLD}`, "new.md": BROKEN });
    expect(space.findings("check --changed")).toEqual(["a.md:1 heading-marker", "new.md:1 heading-marker"]);
    expect(space.run("fix --changed")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Not shown: 2 findings already in HEAD."),
    });
    expect(["a.md", "new.md", "untouched.md"].map(space.read)).toEqual([`## New fault\n\n${OLD}`, MENDED, BROKEN]);
  });

  it("reports a link elsewhere that the change broke, and leaves that file alone", () => {
    const links = "[1](b.md#setup)\n[2](c.md)\n[3](b.md#never)\n";
    const space = workspace({ "a.md": links, "b.md": "# Setup\n", "c.md": "" });
    space.commit();
    space.write({ "b.md": "# Set-up\n" });
    rmSync(space.path("c.md"));
    expect(space.findings("fix --changed --unsafe")).toEqual(["a.md:1 dead-anchor", "a.md:2 missing-file"]);
    expect(space.read("a.md")).toBe(links);
  });

  it("closes a fence whose closer was deleted or never written", () => {
    const text = "```sh\nmake\n```\n\nThat builds the whole site.\n";
    const space = workspace({ "a.md": text, "b.md": "Text.\n" });
    space.commit();
    space.write({ "a.md": text.replace("```\n", ""), "b.md": "Text.\n\n```sh\nmake" });
    space.run("fix --changed");
    expect(["a.md", "b.md"].map(space.read)).toEqual([text, "Text.\n\n```sh\nmake\n```"]);
  });

  it("does not fix the line next to a changed one", () => {
    const space = workspace({ "a.md": "1. Pack\n  - cups\n" });
    space.commit();
    space.write({ "a.md": "1. Pack up\n  - cups\n" });
    space.run("fix --changed");
    expect(space.read("a.md")).toBe("1. Pack up\n  - cups\n");
  });

  it("compares with where the branch began, through renames and new line ends", () => {
    const space = workspace({ "docs/é a.md": OLD });
    space.commit();
    space.git("switch", "--create", "work");
    space.git("mv", "docs/é a.md", "docs/b.md");
    space.write({ "docs/c.md": BROKEN });
    space.commit();
    space.git("switch", "main");
    space.write({ "docs/é a.md": "Mended on main.\n" });
    space.commit();
    space.git("switch", "work");
    expect(space.findings("check --changed main", { cwd: "docs" })).toEqual(["c.md:1 heading-marker"]);
    space.write({ "docs/c.md": BROKEN.replace("\n", "\r\n") });
    expect(space.findings("check --changed docs")).toEqual([]);
  });

  it("takes everything as new before the first commit", () => {
    const space = workspace({ "a.md": BROKEN });
    space.git("init");
    expect(space.findings("check --changed")).toHaveLength(1);
  });

  it("explains a missing repository or reference", () => {
    const space = workspace({ "a.md": BROKEN });
    expect(space.run("check --changed")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("needs a git repository"),
    });
    space.commit();
    expect(space.run("check --changed=--all")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('git knows no commit "--all"'),
    });
  });
});

describe("a baseline", () => {
  it("hides old findings when lines move, and keeps fix off them", () => {
    const space = workspace({ "docs/a.md": OLD });
    expect(space.run("check --update-baseline")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Recorded 1 finding in .proofmark-baseline.json"),
    });
    space.write({ "docs/a.md": `Intro.\n\n##Old fault\n\n${OLD}` });
    expect(space.findings("check", { cwd: "docs" })).toEqual(["a.md:3 heading-marker"]);
    expect(space.findings("check --no-baseline")).toHaveLength(2);
    expect(space.run("fix").status).toBe(0);
    expect(space.read("docs/a.md")).toBe(`Intro.\n\n## Old fault\n\n${OLD}`);
  });

  it("keeps an old finding old when its line is reworded", () => {
    const space = workspace({ "a.md": "See [this](gone.md).\n" });
    space.run("check --update-baseline");
    space.write({ "a.md": "Please read [this](gone.md) and [that](lost.md).\n" });
    expect(space.json("check").files[0]).toMatchObject({
      known: 1,
      findings: [{ message: expect.stringContaining("lost.md") }],
    });
  });

  it("keeps other files' entries when some are updated", () => {
    const space = workspace({ "a.md": BROKEN, "b.md": BROKEN, ".proofmark.yaml": "baseline: known.json\n" });
    space.run("check a.md --update-baseline");
    space.run("check b.md --update-baseline");
    expect(Object.keys(JSON.parse(space.read("known.json")).files)).toEqual(["a.md", "b.md"]);
    expect(space.run("check").status).toBe(0);
  });

  it("of format 1 opens", () => {
    const entry = { rule: "heading-marker", context: "fef1a7f5a305", line: "0afbc245886b" };
    const space = workspace({
      "a.md": OLD,
      ".proofmark-baseline.json": JSON.stringify({ version: 1, files: { "a.md": [entry] } }),
    });
    expect(space.findings()).toEqual([]);
  });

  it.each([
    [undefined, "no such baseline"],
    ["<<<<<<< HEAD", "not valid JSON"],
    ['{"name": "app"}', "not a proofmark baseline"],
    ['{"version": 99}', "a newer proofmark wrote it"],
  ])("that holds %j is explained, and not overwritten", (content, message) => {
    const space = workspace({ "a.md": BROKEN, ...(content && { "b.json": content }) });
    expect(space.run("check --baseline b.json")).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(space.run("check --baseline b.json --update-baseline").status).toBe(content ? 2 : 0);
  });
});
