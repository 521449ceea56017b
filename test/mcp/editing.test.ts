import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { holderName, lockOf } from "../../src/workspace/changes/lock.ts";
import { CLI } from "../support/workspace.ts";
import { crlf, GUIDE, hashIn, serving } from "./support.ts";

test("each action keeps CRLF, and gives the hash that the next needs", async () => {
  const { ask, read } = await serving({ "g.md": crlf(GUIDE), "b.md": "[🎉](g.md#build)\n" });
  let hash = hashIn(await ask("outline", { path: "g.md" }));
  const edit = async (input) => {
    const reply = await ask("edit", { path: "g.md", if_match: hash, ...input });
    hash = hashIn(reply);
    return reply;
  };
  expect(await edit({ action: "rename", section: "Build", title: "Make" })).toContain("Also changed: b.md.");
  await edit({ action: "write", section: "Ship", content: "Push 🚀\nit." });
  await edit({ action: "delete", section: "Flags" });
  await edit({ action: "move", section: "Ship", before: "Make" });
  await edit({ action: "write", start_line: 3, content: "One.\r\nTwo.\nThree." });
  await edit({ action: "delete", start_line: 3, end_line: 4 });
  await edit({ action: "insert", start_line: 3, content: "Zero." });
  await edit({ action: "insert", content: "End." });
  expect(read("g.md")).toBe(
    crlf("# Guide 🎉\n\nZero.\nThree.\n\n## Ship\n\nPush 🚀\nit.\n\n## Make\n\nRun 👩‍💻 make.\nEnd.\n"),
  );
  expect(read("b.md")).toBe("[🎉](g.md#make)\n");

  await edit({ action: "write_file", content: "# Make\n" });
  await ask("edit", { path: "new.md", action: "write_file", content: "# New\n" });
  expect([read("g.md"), read("new.md")]).toEqual(["# Make\r\n", "# New\n"]);
});

test("a refused edit names its cause and remedy, and writes nothing", async () => {
  const files = {
    "g.md": GUIDE,
    "b.md": "[s](g.md#ship)\n",
    "v/x.md": GUIDE,
    ".proofmark.yaml": "profile: agent\nexclude: [v]\n",
  };
  const { ask, refusal, read } = await serving(files);
  const write = { action: "write", section: "Ship", content: "x" };
  for (const [input, message] of [
    [{ ...write, content: "```sh\nopen" }, /Refused, nothing written.*fix: true.*\ng\.md\n15:1 error unclosed-fence/],
    [{ action: "delete", section: "Ship" }, /\nb\.md\n1:\d+ error dead-anchor/],
    [{ ...write, if_match: "000000000000" }, /has changed since.*Read it again/],
    [{ ...write, section: "Shipp" }, /give create: true/],
    [{ ...write, path: "v/x.md" }, /the config excludes it/],
    [{ ...write, dryRun: true }, /unknown argument "dryRun". Did you mean "dry_run"/],
    [{ ...write, content: "a\0b" }, /NUL/],
    [{ ...write, content: "🎉".slice(0, 1) }, /half of a character/],
    [{ action: "write", content: "x" }, /write needs section/],
    [{ action: "insert", section: "Build", content: "x" }, /insert takes no section/],
    [{ action: "delete", start_line: 3 }, /need if_match/],
    [{ action: "move", section: "Ship" }, /one of before, after and under/],
    [{ action: "write_file", content: "# Other\n" }, /it exists.*if_match/],
  ])
    expect(await refusal("edit", { path: "g.md", ...input })).toMatch(message);
  expect(await ask("edit", { path: "g.md", ...write, dry_run: true })).toContain("@@ -15 +15\n-Tag it.\n+x");
  expect(read("g.md")).toBe(GUIDE);

  const repaired = await ask("edit", { path: "g.md", ...write, content: "Keep.\n\n**Go** on.", fix: true });
  expect(repaired).toMatch(/hash=\w+\n@@ -17 \+17\n-\*\*Go\*\* on\.\n\+Go on\.$/);
});

test("calls at once, and the command beside them, lose no edit", async () => {
  const { ask, read, root } = await serving({ "a.md": "# Log\n\n##Steps\n\n" });
  const steps = Array.from({ length: 20 }, (_, index) => `- step ${index}`);
  await Promise.all([
    once(spawn(process.execPath, [CLI, "doc", "append", "a.md", "- command"], { cwd: root, stdio: "ignore" }), "exit"),
    ...steps.flatMap((content) => [
      ask("edit", { path: "a.md", action: "insert", content }),
      ask("fix", { paths: ["."] }),
    ]),
  ]);
  expect(read("a.md").split("\n")).toEqual(expect.arrayContaining(["## Steps", "- command", ...steps]));
  expect(readdirSync(root)).toEqual(["a.md"]);
});

test("fix waits for another writer's lock, and keeps what that one wrote", async () => {
  const { ask, read, path, write } = await serving({ "a.md": "##One\n" });
  const claim = lockOf(path("a.md"));
  writeFileSync(claim, holderName(process.pid));
  const fixing = ask("fix", { paths: ["a.md"] });
  expect(await ask("read", { path: "a.md" })).toContain("##One");
  write({ "a.md": "##One\n\n##Two\n" });
  rmSync(claim);
  await fixing;
  expect(read("a.md")).toBe("## One\n\n## Two\n");
});

test("edit goes by the profile of check where the project has a config, and else names its own", async () => {
  const { ask, refusal } = await serving({ "a.md": "# A\n", "site/.proofmark.yaml": "{}\n", "site/a.md": "# A\n" });
  const insert = { action: "insert", content: "\n**Bold** words.\n" };
  expect(await refusal("edit", { path: "a.md", ...insert })).toMatch(/The agent profile .*"profile: recommended"/);
  expect(await ask("edit", { path: "site/a.md", ...insert })).toContain("hash=");
  expect(await refusal("check", { path: "a.md" })).toContain('Did you mean "paths"?');
});

test("write_file makes the folders of a file that it writes, and only then", async () => {
  const { ask, refusal, read, path } = await serving({ "a.md": "# A\n" });
  const write = { path: "new/dir/n.md", action: "write_file" };
  const content = "# N\n\nSee [the start](../../a.md#a) and [this page](n.md#n).\n";
  await refusal("edit", { ...write, content: "##Broken heading\n" });
  await ask("edit", { ...write, content, dry_run: true });
  expect(existsSync(path("new"))).toBe(false);
  expect(await refusal("edit", { ...write, path: "a.md/n.md", content })).toContain("not a folder");
  await ask("edit", { ...write, content });
  expect(read("new/dir/n.md")).toBe(content);
});
