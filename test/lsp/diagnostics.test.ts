import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { GITHUB_TOKEN } from "../support/secrets.ts";
import { BROKEN } from "../support/workspace.ts";
import { editor } from "./editor.ts";

test("reports what check reports, at exact places, whatever the line ends", async () => {
  const text = "😀 [a](#gone) 𝒳\n\n##Big plan\n\n👩‍👩‍👧 see [b](nowhere.md)\n";
  const variants = {
    "lf.md": text,
    "crlf é 100%.md": text.replaceAll("\n", "\r\n"),
    "cr.md": text.replaceAll("\n", "\r"),
    "bom.md": `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  };
  const { open, shows, slice, space } = await editor(variants);
  const [{ findings }] = space.json("check lf.md").files;
  for (const name of Object.keys(variants)) {
    await open(name);
    const diagnostics = await shows(name, "dead-anchor", "heading-marker", "missing-file");
    expect(diagnostics.map(({ message }) => message)).toEqual(findings.map(({ message }) => message));
    expect(diagnostics.map(({ range }) => slice(name, range))).toEqual(["#gone", "##", "nowhere.md"]);
  }
});

test("follows typing, publishes no stale version, and clears on close", async () => {
  const { open, type, close, shows, published } = await editor();
  await open("a.md", "😀 fine\r\n\r\n## Big plan\r\n");
  await shows("a.md");
  await Promise.all([type("a.md", "## ", "##"), type("a.md", "fine", "good"), type("a.md", "plan", "plans")]);
  await shows("a.md", "heading-marker");
  expect(published.map(({ version }) => version)).toEqual([1, 4]);
  await close("a.md");
  await shows("a.md");
});

test("a link follows the buffer, then the disk, of the file that it leads to", async () => {
  const { open, type, close, shows, space } = await editor({
    "a.md": "[x](docs/b%20c.md#setup) [y](new/d.md)\n",
    "docs/b c.md": "# Setup\n",
  });
  await open("a.md");
  await shows("a.md", "missing-file");
  await open("new/d.md", "Never saved.\n");
  await shows("a.md");
  await open("docs/b c.md");
  await type("docs/b c.md", "Setup", "Other");
  await shows("a.md", "dead-anchor");
  await close("docs/b c.md");
  await shows("a.md");
  space.write({ "docs/b c.md": "# Changed\n" });
  await shows("a.md", "dead-anchor");
  rmSync(space.path("docs"), { recursive: true });
  await shows("a.md", "missing-file");
  space.write({ "docs/b c.md": "# Setup\n" });
  await shows("a.md");
});

test("follows the config on disk, through a bad one, and an exclusion", async () => {
  const { open, shows, format, space, messages } = await editor({ "docs/a.md": BROKEN });
  await open("docs/a.md");
  await shows("docs/a.md", "heading-marker");
  space.write({ ".proofmark.yaml": "rulez: {}\n" });
  const [failure] = await shows("docs/a.md", undefined);
  expect(failure.message).toMatch(/^Not checked: \.proofmark\.yaml:1: .*rules/);
  expect(await format("docs/a.md")).toEqual([]);
  space.write({ ".proofmark.yaml": "rules:\n  heading-marker: warning\n" });
  expect(await shows("docs/a.md", "heading-marker")).toMatchObject([{ severity: 2, source: "proofmark" }]);
  space.write({ ".proofmark.yaml": "exclude: [docs]\n" });
  await shows("docs/a.md");
  expect(await format("docs/a.md")).toEqual([]);
  expect(messages).toEqual([]);
});

test("leaves the baseline's findings unreported and unfixed", async () => {
  const { open, shows, format, applied, space } = await editor({ "a.md": BROKEN });
  space.run("check --update-baseline");
  await open("a.md", `##New idea\n\n${BROKEN}`);
  await shows("a.md", "heading-marker");
  expect(applied("a.md", await format("a.md"))).toBe(`## New idea\n\n${BROKEN}`);
});

test("detects the target, and checks untitled buffers without neighbours", async () => {
  const list = "- a\n  - b\n";
  const { open, shows, space } = await editor({ "mkdocs.yml": "site_name: x\n", "docs/a.md": list });
  const rules = space.json("check docs/a.md").files[0].findings.map(({ rule }) => rule);
  expect(rules).not.toEqual([]);
  await open("docs/a.md");
  await shows("docs/a.md", ...rules);
  for (const name of ["untitled:Untitled-1", "file://"]) {
    await open(name, `[a](b.md)\n\n${BROKEN}`);
    await shows(name, "heading-marker");
  }
  await open("untitled:Untitled-2", "a <br> b\n", "mdx");
  await shows("untitled:Untitled-2", "mdx-syntax");
});

test("a text past a limit gets one message, and is checked again once mended", async () => {
  const { open, type, shows, ask } = await editor();
  const deep = ">".repeat(5000);
  await open("a.md", `${deep} x\n`);
  expect(await shows("a.md", undefined)).toMatchObject([{ message: expect.stringContaining("limits.max_nesting") }]);
  expect(await ask("documentSymbol", "a.md")).toEqual([]);
  await type("a.md", deep, ">");
  await shows("a.md");
});

test("never echoes a secret", async () => {
  const { open, ask, actions, at, rename, published, transcript } = await editor();
  await open("a.md", `# Key ${GITHUB_TOKEN}\n\n[a](#${GITHUB_TOKEN})\n\n> # ${GITHUB_TOKEN} too\n`);
  await expect.poll(() => published[0]?.diagnostics.length, { timeout: 20_000 }).toBeGreaterThan(1);
  await ask("documentSymbol", "a.md");
  await ask("prepareRename", "a.md", { position: at("a.md", "Key") });
  await actions("a.md", GITHUB_TOKEN);
  await expect(rename("a.md", " too", "x")).rejects.toThrow("inside a quote");
  expect(transcript().toLowerCase()).not.toContain(GITHUB_TOKEN.slice(4, 16).toLowerCase());
});
