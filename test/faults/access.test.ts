import { chmodSync, chownSync, linkSync, readdirSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { writeFile } from "../../src/workspace/changes/write.ts";
import { serving } from "../mcp/support.ts";
import { BROKEN, MENDED, workspace } from "../support/workspace.ts";
import { contentsOf, IS_WINDOWS, meeting, xattr } from "./support.ts";

const mend = (path: string): void => writeFile(path, Buffer.from(MENDED), Buffer.from(BROKEN));

describe("a file with a hard link", () => {
  function linked() {
    const space = workspace({ "AGENTS.md": BROKEN });
    linkSync(space.path("AGENTS.md"), space.path("CLAUDE.md"));
    return space;
  }
  const both = (text: string) => ({ "AGENTS.md": text, "CLAUDE.md": text });

  it.each(["fix", "fix AGENTS.md"])("stays one file after %s", (command) => {
    const space = linked();
    expect(space.run(command).status).toBe(0);
    expect(contentsOf(space)).toEqual(both(MENDED));
    expect(statSync(space.path("CLAUDE.md")).nlink).toBe(2);
  });

  it("can shrink", () => {
    const space = linked();
    writeFile(space.path("AGENTS.md"), Buffer.from("a"), Buffer.from(BROKEN));
    expect(contentsOf(space)).toEqual(both("a"));
  });

  it.each([1, 2])("keeps its old text when write %i meets a full disk", (from) => {
    const space = linked();
    const outcome = space.run("fix AGENTS.md", { env: meeting({ inPlace: { code: "ENOSPC", from } }) });
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining("the disk is full") });
    expect(contentsOf(space)).toEqual(both(BROKEN));
  });

  it("leaves a private whole copy, and names it, when the old text cannot be put back", () => {
    const space = linked();
    const { stderr } = space.run("fix AGENTS.md", { env: meeting({ inPlace: { code: "EIO", from: 2, to: 9 } }) });
    const [spare = ""] = /\.proofmark-\S+\.tmp/.exec(stderr) ?? [];
    expect(space.read(spare)).toBe(MENDED);
    if (!IS_WINDOWS) expect(statSync(space.path(spare)).mode & 0o777).toBe(0o600);
  });

  it.skipIf(IS_WINDOWS)("is finished on Ctrl-C", () => {
    const space = linked();
    const env = meeting({ inPlace: { signal: "SIGINT", from: 2 } });
    expect(space.run("fix AGENTS.md", { env }).signal).toBe("SIGINT");
    expect(contentsOf(space)).toEqual(both(MENDED));
  });
});

describe.runIf(xattr)("who may use a file", () => {
  const accessOf = (path: string) => {
    const { mode, uid, gid } = statSync(path);
    const names: string[] = xattr.listAttributesSync(path).sort();
    return { mode, uid, gid, attributes: names.map((name) => [name, xattr.getAttributeSync(path, name)]) };
  };
  /** As the kernel stores it: a version, then each entry's tag, permissions and id. */
  const aclOf = (entries: string): Buffer => Buffer.from(`02000000${entries.replaceAll(" ", "")}`, "hex");
  /** user::rw- user:1234:rw- group::--- mask::rw- other::--- */
  const ACL = aclOf("01000600ffffffff 02000600d2040000 04000000ffffffff 10000600ffffffff 20000000ffffffff");

  it("keeps its ACL and extended attributes, in one step", () => {
    const space = workspace({ "a.md": BROKEN });
    const path = space.path("a.md");
    xattr.setAttributeSync(path, "system.posix_acl_access", ACL);
    xattr.setAttributeSync(path, "user.origin", "mail");
    const [before, { ino }] = [accessOf(path), statSync(path)];
    mend(path);
    expect(accessOf(path)).toEqual(before);
    expect(statSync(path).ino).not.toBe(ino);
    expect(readdirSync(space.root)).toEqual(["a.md"]);
  });

  it("does not gain the ACL that its folder gives to new files", () => {
    const space = workspace({ "a.md": BROKEN });
    const path = space.path("a.md");
    chmodSync(path, 0o640);
    xattr.setAttributeSync(space.root, "system.posix_acl_default", ACL);
    const before = accessOf(path);
    mend(path);
    expect(accessOf(path)).toEqual(before);
  });

  it.each([
    ["its group, which has only the mask", ACL, 0o600],
    [
      "a user whom it names",
      aclOf("01000600ffffffff 02000000d2040000 04000400ffffffff 10000400ffffffff 20000400ffffffff"),
      0o600,
    ],
    [
      "nobody, if all may read",
      aclOf("01000600ffffffff 02000600d2040000 04000400ffffffff 10000600ffffffff 20000400ffffffff"),
      0o644,
    ],
  ])("agents convert shuts out of an output and a backup %s", (_, acl, mode) => {
    const space = workspace({ "AGENTS.md": "New\n", "GEMINI.md": "Old\n" });
    chmodSync(space.root, 0o755);
    for (const name of ["AGENTS.md", "GEMINI.md"])
      xattr.setAttributeSync(space.path(name), "system.posix_acl_access", acl);
    const { written } = space.json("agents convert --from agentsmd --to gemini,copilot");
    const copies = [written[0].backup, written[1].path];
    expect(copies.map((path) => statSync(path).mode & 0o777)).toEqual([mode, mode & ~process.umask()]);
  });

  it.runIf(process.getuid?.() === 0)("keeps its owner and group, also when another user writes it", () => {
    const space = workspace({ "a.md": BROKEN });
    const path = space.path("a.md");
    chmodSync(space.root, 0o777);
    chownSync(path, 1234, 1235);
    chmodSync(path, 0o666);
    const before = accessOf(path);
    process.seteuid?.(1236);
    try {
      mend(path);
    } finally {
      process.seteuid?.(0);
    }
    expect([accessOf(path), space.read("a.md")]).toEqual([before, MENDED]);
  });
});

describe.skipIf(IS_WINDOWS)("a result is no more open than its source", () => {
  const othersOf = (path: string): number => statSync(path).mode & 0o077;

  it.each([
    ["convert own/p.md --to mdx --out-dir o", "o/p.mdx"],
    ["convert own/p.md -o p.html", "p.html"],
    ["convert own/p.md -o old.md --to github", "old.md"],
    ["clean own/p.md -o c.md", "c.md"],
  ])("after %s", (command, output) => {
    for (const closed of ["own/p.md", "own"]) {
      const space = workspace({ "own/p.md": "# Pay\n", "old.md": "Old.\n" });
      chmodSync(space.path(closed), 0o700);
      space.run(command);
      expect([othersOf(space.path(output)), space.read(output)]).toEqual([0, expect.stringContaining("Pay")]);
    }
  });

  it("after a tool's call", async () => {
    const space = await serving({ "p.md": MENDED });
    chmodSync(space.path("p.md"), 0o600);
    await space.ask("convert", { path: "p.md", to: "html", output: "p.html" });
    expect(othersOf(space.path("p.html"))).toBe(0);
  });

  it("and no less, also from standard input", () => {
    const space = workspace({ "p.md": MENDED });
    space.run("clean p.md -o a.md");
    space.run("clean -o b.md", { input: MENDED });
    for (const name of ["a.md", "b.md"]) expect(othersOf(space.path(name))).toBe(othersOf(space.path("p.md")));
  });
});
