import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { writeFile } from "../../src/workspace/changes/write.ts";
import { BROKEN, MENDED, workspace } from "../support/workspace.ts";

const crlf = (text) => text.replaceAll("\n", "\r\n");

it.each([
  ["UTF-8 with a BOM", (text) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16LE, as Notepad saves it", (text) => Buffer.from(`\uFEFF${crlf(text)}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("finds the same in %s, and keeps the form", (_, save) => {
  const space = workspace({ "a.md": save("Café 😀\n\n##Big plan\n\n```sh\n\tmake") });
  expect(space.findings()).toEqual(["a.md:3 heading-marker", "a.md:5 unclosed-fence"]);
  expect(space.run("fix").status).toBe(0);
  expect(readFileSync(space.path("a.md"))).toEqual(save("Café 😀\n\n## Big plan\n\n```sh\n\tmake\n```"));
});

it("reports a file that is not valid in its encoding, and never rewrites it", () => {
  const latin1 = Buffer.from(`${BROKEN}\ncafé\n`, "latin1");
  const space = workspace({ "a.md": latin1, "b.md": BROKEN });
  expect(space.run("fix")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: a.md: line 3 is not valid UTF-8. Name its encoding with --encoding /),
  });
  expect(readFileSync(space.path("a.md"))).toEqual(latin1);
  expect(space.read("b.md")).toBe(MENDED);
});

it("keeps the mode and a symbolic link, and leaves no temporary file", () => {
  const space = workspace({ "real.md": BROKEN });
  chmodSync(space.path("real.md"), 0o750);
  symlinkSync("real.md", space.path("link.md"));
  space.run("fix link.md");
  expect(space.read("real.md")).toBe(MENDED);
  expect(statSync(space.path("real.md")).mode & 0o777).toBe(0o750);
  expect(lstatSync(space.path("link.md")).isSymbolicLink()).toBe(true);
  expect(readdirSync(space.root)).toEqual(["link.md", "real.md"]);
});

it("does not touch a sound file", () => {
  const space = workspace({ "a.md": MENDED });
  const { ino, mtimeMs } = statSync(space.path("a.md"));
  space.run("fix");
  expect(statSync(space.path("a.md"))).toMatchObject({ ino, mtimeMs });
});

it("refuses a read-only file, and reports its findings as remaining", () => {
  const space = workspace({ "a.md": BROKEN });
  chmodSync(space.path("a.md"), 0o444);
  expect(space.json("fix")).toMatchObject({
    valid: false,
    files: [{ changed: false, findings: [{ rule: "heading-marker" }] }],
    failures: [{ path: "a.md", message: expect.stringContaining("read-only") }],
  });
  expect(space.read("a.md")).toBe(BROKEN);
});

it("refuses to replace a file that changed since it was read", () => {
  const space = workspace({ "a.md": "edited meanwhile" });
  expect(() => writeFile(space.path("a.md"), Buffer.from("fixed"), Buffer.from("as read"))).toThrow(
    "changed since it was read",
  );
  expect(space.read("a.md")).toBe("edited meanwhile");
  expect(readdirSync(space.root)).toEqual(["a.md"]);
});

it("explains a file that cannot be read, and one past a limit", () => {
  const space = workspace({ "deep.md": ">".repeat(500) });
  symlinkSync("loop.md", space.path("loop.md"));
  const { status, stderr } = space.run("check loop.md deep.md");
  expect(status).toBe(2);
  expect(stderr).toContain("loop.md: its symbolic links form a loop");
  expect(stderr).toContain("deep.md: line 1 is nested deeper than the limit of 200 levels");
});
