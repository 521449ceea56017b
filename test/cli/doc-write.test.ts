import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { describe, expect, test } from "vitest";
import { holderName, lockOf, withLocks } from "../../src/workspace/changes/lock.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";
import { docWorkspace, PAGE } from "./doc-support.ts";

describe("content", () => {
  test.each([
    [["write-section", "a.md", "Use", "- a\\n- b"], "- a\n- b\n"],
    [["write-section", "a.md", "--section", "## Use", "--content", "- a"], "- a\n"],
    [["write-section", "a.md", "-s", "Use", "--", "--flag"], "--flag\n"],
    [["write-section", "a.md", "Use", "--escapes", "`a\\tb\\\\n\\d`"], "`a\tb\\n\\d`\n"],
    [["write-section", "a.md", "Use", "-"], "`C:\\new`\n"],
    [["write-section", "a.md", "Use", "--stdin"], "`C:\\new`\n"],
    [["write-section", "a.md", "Use", "--file", "body.txt"], "`C:\\temp`\n"],
    [["append", "a.md", "More."], "Run it.\nMore.\n"],
    [["insert", "a.md", "11", "First."], "First.\nRun it.\n"],
    [["insert", "a.md", "99", "Last."], "Run it.\nLast.\n"],
    [["delete", "a.md", "11"], ""],
    [["delete", "a.md", "11", "50"], ""],
    [["delete", "a.md", "12"], "Run it.\n"],
  ])("%j", (args, ending) => {
    const space = docWorkspace({ "a.md": PAGE, "body.txt": "`C:\\temp`\r\n" });
    const content = PAGE.replace("Run it.\n", ending);
    expect(space.doc(args, { input: "`C:\\new`" })).toMatchObject({
      status: 0,
      reply: { success: true, document: { content } },
    });
    expect(space.read("a.md")).toBe(content);
  });

  test("write creates a file, front matter and all", () => {
    const space = docWorkspace();
    space.doc(["write", "a.md", "---\\ntitle: A\\n---\\n\\n# A\\n\\n[Top](a.md#a)\\n"]);
    expect(space.read("a.md")).toBe("---\ntitle: A\n---\n\n# A\n\n[Top](a.md#a)\n");
  });

  test("the encoding, the BOM, the line ends and a symbolic link survive", () => {
    const saved = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
    const space = docWorkspace({ "real.md": saved(PAGE) });
    symlinkSync("real.md", space.path("a.md"));
    const input = space.run("doc read a.md -c Guide --raw").stdout;
    expect(space.doc("write-section a.md Guide -", { input }).reply.changed).toEqual([]);
    space.doc("write-section a.md Build é\\nb");
    expect(readFileSync(space.path("real.md"))).toEqual(saved(PAGE.replace("Run make.", "é\nb")));
    expect(lstatSync(space.path("a.md")).isSymbolicLink()).toBe(true);
  });
});

describe("the gate", () => {
  test("refuses a new error with an Edit and then a Lint, unless forced", () => {
    const space = docWorkspace({ "a.md": PAGE });
    expect(space.doc("append a.md **Now**")).toMatchObject({
      status: 1,
      replies: [
        { success: false, document: null },
        { valid: false, errors: [{ rule: "no-bold", line: 12, column: 1 }] },
      ],
    });
    expect(space.doc("write b.md **Now**").status).toBe(1);
    expect([space.read("a.md"), existsSync(space.path("b.md"))]).toEqual([PAGE, false]);
    expect(space.doc("append a.md **Now** --force").reply.message).toMatch(/forced past 1 error/);
    expect(space.read("a.md")).toBe(`${PAGE}**Now**\n`);
  });

  test("old errors block nothing, but a copy of one is new", () => {
    const { doc } = docWorkspace({ "a.md": "# T\n\n## A\n\n**Old** text.\n\n#### Skipped\n\n## B\n" });
    expect(doc(["write-section", "a.md", "A", "More.\n\n**Old** words.\n\n#### Skipped"]).status).toBe(0);
    expect(doc("move-section a.md A --under B").status).toBe(0);
    expect(doc("rename-heading a.md Skipped Leapt").status).toBe(0);
    expect(doc(["append", "a.md", "\n**Old** words."]).status).toBe(1);
  });

  test("--fix repairs what is written and nothing else", () => {
    const space = docWorkspace({ "a.md": "# T\n\nSome **old** text." });
    expect(space.doc(["append", "a.md", "\nSome **new** text.", "--fix"]).status).toBe(0);
    expect(space.read("a.md")).toBe("# T\n\nSome **old** text.\n\nSome new text.\n");
  });

  test("--fix follows the style that the file had", () => {
    const space = docWorkspace({ "a.md": "# T\n\n* a\n" });
    space.doc(["append", "a.md", "- b\n- c\n- d", "--fix"]);
    expect(space.read("a.md")).toBe("# T\n\n* a\n* b\n* c\n* d\n");
  });

  test("refuses to kill a link in another file", () => {
    const space = docWorkspace({ "a.md": PAGE, "sub/b.md": "# B\n\n[Make](../a.md#build) [Old](../a.md#gone)\n" });
    const { status, replies } = space.doc("delete-section a.md Development");
    expect(status).toBe(1);
    expect(replies[1].errors).toMatchObject([{ path: "sub/b.md", line: 3, rule: "dead-anchor" }]);
    expect(space.doc("delete-section a.md Use").status).toBe(0);
  });

  test("the config's profile and exclusions hold", () => {
    const space = docWorkspace({
      ".proofmark.yaml": "profile: recommended\nexclude: [v*.md]\n",
      "a.md": PAGE,
      "v.md": PAGE,
    });
    expect(space.doc("append a.md **Now**").status).toBe(0);
    for (const args of ["append v.md x --force", "fmt v.md", "write v2.md x"])
      expect(space.doc(args)).toMatchObject({ status: 1, reply: { message: expect.stringMatching(/excludes it/) } });
    expect(space.read("v.md")).toBe(PAGE);
  });

  test("--dry-run shows the diff, and --if-match refuses a stale edit", () => {
    const space = docWorkspace({ "a.md": PAGE });
    const { hash } = space.doc("read a.md -c Use").reply;
    expect(space.doc("write-section a.md Use Go. --dry-run").reply).toMatchObject({
      diff: expect.stringContaining("-Run it.\n+Go.\n"),
      hash,
    });
    const { reply } = space.doc(`append a.md One. --if-match ${hash} --brief`);
    expect(reply).toMatchObject({ success: true, document: null, hash: space.doc("read a.md -f hash").reply });
    expect(space.doc(`append a.md Two. --if-match ${hash}`).status).toBe(1);
    expect(space.read("a.md")).toBe(`${PAGE}One.\n`);
  });

  test("a secret is in no finding or diff, and read returns it", () => {
    const { run } = docWorkspace({ "a.md": `# T\n\n${GITHUB_TOKEN}\n` });
    const { stdout } = run(["doc", "append", "a.md", `**${GITHUB_TOKEN}**`, "--dry-run"]);
    expect(stdout).toContain('"rule":"secret"');
    expect(stdout + run("doc lint-file a.md").stdout).not.toContain(GITHUB_TOKEN.slice(8));
    expect(run("doc read a.md").stdout).toContain(GITHUB_TOKEN);
  });
});

describe("links follow their heading", () => {
  const target = (first, one, two) => `# T\n\n[1](#${one}) [2](#${two})\n\n## ${first}\n\n## Setup\n`;
  const linker = (one, two) =>
    `# B\r\n\r\n[a](../a.md#${one} "t") [b][r] <a href="../a.md#${one}">c</a> [d](../a#${one})\r\n\r\n` +
    `\`[e](../a.md#setup)\` [f](#setup)\r\n\r\n## Setup\r\n\r\n[r]: <../a.md#${two}>\r\n`;
  const files = { "a.md": target("Setup", "setup", "setup-1"), "sub/b.md": linker("setup", "setup-1") };

  test("in every form, and to duplicates whose suffix shifts", () => {
    const space = docWorkspace(files);
    expect(space.doc(["rename-heading", "a.md", "#setup", "Get going"]).reply).toMatchObject({
      message: expect.stringMatching(/updated 6 links/),
      changed: ["a.md", "sub/b.md"],
    });
    expect(space.read("a.md")).toBe(target("Get going", "get-going", "setup"));
    expect(space.read("sub/b.md")).toBe(linker("get-going", "setup"));
  });

  test.each(["README.md", "index.md", "_index.md"])("through the folder that shows %s", (name) => {
    const space = docWorkspace({ [`guide/${name}`]: PAGE, "b.md": "[u](guide/#use)\n" });
    space.doc(`rename-heading guide/${name} Use Usage`);
    expect(space.read("b.md")).toBe("[u](guide/#usage)\n");
  });

  test("when a move swaps two duplicates", () => {
    const space = docWorkspace(files);
    space.doc("move-section a.md #setup --after #setup-1");
    expect(space.read("sub/b.md")).toBe(linker("setup-1", "setup"));
  });

  test("no file is written if one cannot be", () => {
    const space = docWorkspace(files);
    chmodSync(space.path("sub/b.md"), 0o444);
    expect(space.doc("rename-heading a.md #setup Start")).toMatchObject({
      status: 2,
      reply: { message: expect.stringMatching(/sub\/b\.md links to it .* read-only/) },
    });
    expect(space.read("a.md")).toBe(files["a.md"]);
  });

  test("a stub keeps the old anchor alive", () => {
    const space = docWorkspace({ "a.md": PAGE });
    space.doc("rename-heading a.md Use Usage --stub");
    expect(space.doc("write b.md [Old](a.md#use)").status).toBe(0);
    expect(space.doc("write c.md [Never](a.md#uses)").status).toBe(1);
  });
});

describe("a table of contents", () => {
  const marked = (list) => `<!-- toc -->\n\n${list}\n<!-- /toc -->\n\n## `;
  const FULL = "- [Development](#development)\n  - [Build](#build)\n- [Use](#use)\n";

  test("is printed, or written once between markers, and keeps its depth", () => {
    const space = docWorkspace({ "a.md": PAGE });
    expect(space.doc("toc a.md").reply).toEqual({ path: "a.md", toc: FULL });
    space.doc("toc a.md --write");
    expect(space.read("a.md")).toBe(PAGE.replace("## ", marked(FULL)));
    space.doc("toc a.md --write --depth 2");
    expect(space.read("a.md")).toContain(marked("- [Development](#development)\n- [Use](#use)\n"));
    expect(space.doc("toc a.md --write").reply.changed).toEqual([]);
  });

  test.each([
    ["delete-section a.md Use", FULL.replace("- [Use](#use)\n", "")],
    ["rename-heading a.md Use Run", FULL.replace("[Use](#use)", "[Run](#run)")],
    ["move-section a.md Use --before Development", `- [Use](#use)\n${FULL.replace("- [Use](#use)\n", "")}`],
    ["write-section a.md Licence MIT", `${FULL}- [Licence](#licence)\n`],
  ])("follows %s", (args, list) => {
    const space = docWorkspace({ "a.md": PAGE.replace("## ", marked(FULL)) });
    expect(space.doc(args).status).toBe(0);
    expect(space.read("a.md")).toContain(marked(list));
  });
});

describe("the lock", () => {
  test("the claim of a dead writer is cleared", () => {
    const space = docWorkspace({ "a.md": PAGE });
    writeFileSync(lockOf(space.path("a.md")), holderName(spawnSync(process.execPath, ["--version"]).pid));
    expect(space.doc("append a.md More.").status).toBe(0);
    expect(readdirSync(space.root)).toEqual(["a.md"]);
  });

  test("the claim of a live writer is waited for", async () => {
    const space = docWorkspace({ "a.md": PAGE });
    const claim = lockOf(space.path("a.md"));
    writeFileSync(claim, holderName(process.pid));
    let isHeld = true;
    const sawClaim = withLocks([space.path("a.md")], () => isHeld);
    isHeld = false;
    rmSync(claim);
    expect(await sawClaim).toBe(false);
  });
});
