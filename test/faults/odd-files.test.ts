import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BROKEN, CLI, MENDED, workspace } from "../support/workspace.ts";
import { contentsOf, IS_WINDOWS } from "./support.ts";

/** Only so that a command which waits for ever fails its test. */
const NO_HANG = { timeout: 120_000, killSignal: "SIGKILL" };
const BINARY = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

describe.skipIf(IS_WINDOWS)("what is named .md and is no document", () => {
  function oddities(files = {}) {
    const space = workspace({ "good.md": BROKEN, "binary.md": BINARY, ...files });
    execFileSync("mkfifo", [space.path("pipe.md")]);
    mkdirSync(space.path("folder.md"));
    symlinkSync("loop.md", space.path("loop.md"));
    symlinkSync("/dev/zero", space.path("endless.md"));
    return space;
  }
  const CAUSES = {
    "binary.md": /not valid UTF-8|binary/,
    "pipe.md": /not a regular file/,
    "endless.md": /not a regular file/,
    "loop.md": /form a loop/,
  };

  it.each(["check", "fix", "convert --to html --out-dir out"])("%s explains each that is named", (words) => {
    const space = oddities();
    const names = Object.keys(CAUSES).join(" ");
    const { failures, files } = space.json(`${words} ${names} folder.md good.md`, NO_HANG);
    expect(Object.fromEntries(failures.map(({ path, message }) => [path, message]))).toEqual(
      Object.fromEntries(Object.entries(CAUSES).map(([name, cause]) => [name, expect.stringMatching(cause)])),
    );
    expect(files.map(({ path }) => path)).toEqual(["good.md"]);
    expect(readFileSync(space.path("binary.md"))).toEqual(BINARY);
  });

  it.each(["clean", "validate", "doc read"])("%s explains a pipe and a folder", (words) => {
    const space = oddities();
    for (const [name, cause] of [
      ["pipe.md", "not a regular file"],
      ["folder.md", "a folder"],
    ]) {
      const { status, stdout, stderr } = space.run(`${words} ${name}`, NO_HANG);
      expect([status, stdout + stderr]).toEqual([2, expect.stringMatching(`${name}: it is ${cause}`)]);
    }
  });

  it("a search of the folder, and links into them, read only the regular files", () => {
    const links = [...Object.keys(CAUSES), "folder.md"].map((name) => `[x](${name}#a)\n`).join("");
    const space = oddities({ "AGENTS.md": `@pipe.md\n@endless.md\n${links}`, "links.md": links });
    expect(space.json("fix", NO_HANG).failures.map(({ path }) => path)).toEqual(["binary.md"]);
    expect(space.read("good.md")).toBe(MENDED);
    expect(space.run("agents check", NO_HANG).signal).toBeNull();
    expect(space.run("init", NO_HANG).status).toBe(0);
  });

  it("a config that is a pipe is refused", () => {
    const space = oddities({ ".proofmark.yaml": "extends: pipe.md\n" });
    expect(space.run("check", NO_HANG)).toMatchObject({ status: 2, stderr: expect.stringMatching(/pipe.md.*regular/) });
  });

  it("a pipe that the shell hands over is read", () => {
    const line = 'printf "$2" | "$0" "$1" check /dev/stdin --config /dev/null --format concise || true';
    const output = execFileSync("sh", ["-c", line, process.execPath, CLI, BROKEN], { encoding: "utf8", stdio: "pipe" });
    expect(output).toContain("error[heading-marker]");
  });
});

describe.skipIf(IS_WINDOWS)("odd names", () => {
  const NAMES = [
    "line\nbreak.md",
    "\u001B[31m.md",
    "-dash.md",
    "!bang.md",
    "[id] *?{a,b}.md",
    'back\\slash "quoted".md',
    ":(top)magic.md",
    "材料 😀.md",
    `${"n".repeat(252)}.md`,
  ];
  const every = (text: string) => Object.fromEntries(NAMES.map((name) => [name, text]));

  it("are fixed when named, and no other file is", () => {
    const space = workspace({ ...every(BROKEN), "other.md": BROKEN });
    expect(space.run(["fix", "--", ...NAMES]).status).toBe(0);
    expect(contentsOf(space)).toEqual({ ...every(MENDED), "other.md": BROKEN });
  });

  it("are edited by doc and converted", () => {
    const space = workspace(every(BROKEN));
    expect(space.run("doc fmt .").status).toBe(0);
    expect(space.run(["convert", "--to", "mkdocs", "--out-dir", "out", "--", ...NAMES]).status).toBe(0);
    expect(NAMES.map((name) => space.read(`out/${name}`))).toEqual(NAMES.map(() => MENDED));
  });

  it("are known to git and to a baseline", () => {
    const space = workspace(every(BROKEN));
    space.commit();
    space.write(every(`${BROKEN}\n##Next step\n`));
    expect(space.findings("check --changed").sort()).toEqual(NAMES.map((name) => `${name}:3 heading-marker`).sort());
    space.run("check --update-baseline");
    expect(space.findings()).toEqual([]);
  });

  it("make a patch that git applies", () => {
    const space = workspace(every(BROKEN));
    space.write({ "all.patch": space.run("fix --diff").stdout });
    space.git("apply", "all.patch");
    expect(NAMES.map(space.read)).toEqual(NAMES.map(() => MENDED));
  });

  it.runIf(process.platform === "linux")("that are not UTF-8 are reported as that", () => {
    const space = workspace({ "good.md": BROKEN });
    const latin1 = (name: string) => Buffer.concat([Buffer.from(`${space.root}/`), Buffer.from(name, "latin1")]);
    writeFileSync(latin1("café.md"), BROKEN);
    mkdirSync(latin1("déjà"));
    const { failures } = space.json("fix");
    expect(failures.map(({ message }) => message)).toEqual(Array(2).fill(expect.stringContaining("Rename it")));
    expect(space.read("good.md")).toBe(MENDED);
  });
});
