import { describe, expect, it } from "vitest";
import { contentsOf, meeting } from "../faults/support.ts";
import { BROKEN, workspace } from "../support/workspace.ts";

/** Pages that link to a heading which only a fix makes, and to one that is not there. */
function site(count: number, paragraphs = 1) {
  const page = (index: number) =>
    `${BROKEN}\n[Next](p${(index + 1) % count}.md#big-plan), [gone](p0.md#gone-${index})\n${"\nSome **bold: **text.\n".repeat(paragraphs)}`;
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`p${index}.md`, page(index)]));
}

const endOf = ({ status, stdout, stderr }) => ({ status, stdout, stderr });

describe("--threads", () => {
  // Enough work that the workers, which start late, still get some.
  const FILES = {
    ...site(150, 30),
    "z-binary.md": "\0",
    "z/.proofmark.yaml": "targets: mkdocs\n",
    "z/note.md": "> [!NOTE]\n> Mind the gap.\n",
  };

  it.each(["check", "fix --format json"])("%s gives what one thread gives", (words) => {
    const [one, three] = [1, 3].map((threads) => {
      const space = workspace(FILES);
      const end = endOf(space.run(`${words} --threads ${threads}`, { maxBuffer: 1 << 26 }));
      return { ...end, contents: contentsOf(space) };
    });
    expect(one).toMatchObject({ status: 2, stdout: expect.stringContaining("gone-149") });
    expect(three).toEqual(one);
  });

  it("colours the findings of every thread alike", () => {
    const space = workspace(FILES);
    const options = { maxBuffer: 1 << 26, env: { FORCE_COLOR: "1" } };
    const [one, three] = [1, 3].map((threads) => space.run(`check --threads ${threads}`, options).stdout);
    expect(one).toContain("\u001B[");
    expect(three).toBe(one);
  });

  it("writes nothing when a config among the last files is unusable", () => {
    const space = workspace({ ...FILES, "z/.proofmark.yaml": "targets: nowhere\n" });
    const before = contentsOf(space);
    expect(space.run("fix --threads 3")).toMatchObject({ status: 2, stderr: expect.stringContaining("nowhere") });
    expect(contentsOf(space)).toEqual(before);
  });
});

describe("--shard", () => {
  it("gives each file to one shard, with the findings of a whole run", () => {
    const space = workspace(site(7));
    const shards = [1, 2, 3].map((index) => space.json(`check --shard ${index}/3`).files);
    expect(shards.map((files) => files.length)).toEqual([3, 2, 2]);
    expect(shards.flat().sort((a, b) => a.path.localeCompare(b.path))).toEqual(space.json("check").files);
  });

  it("fixes only its own files", () => {
    const files = site(3);
    const space = workspace(files);
    space.run("fix --shard 2/3");
    expect(Object.keys(files).filter((name) => space.read(name) !== files[name])).toEqual(["p1.md"]);
  });

  it("passes when there are more shards than files", () => {
    expect(workspace(site(1)).json("check --shard 2/2")).toMatchObject({ valid: true, files: [] });
  });
});

it.each([
  ...["0/2", "3/2", "1/0", "2", "1.5/2"].map((value) => [`--shard ${value}`, "with i from 1 to n"]),
  ...["0", "65", "many"].map((value) => [`--threads ${value}`, "from 1 to 64"]),
  ["--shard 1/2 -", "standard input is one text"],
])("refuses %s", (flags, remedy) => {
  expect(workspace().run(`check ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(remedy) });
});

describe("the progress line of a slow run", () => {
  const slow = (terminals, env = {}) =>
    workspace(site(2)).run("fix --format json", { env: { ...meeting({ isSlow: true, terminals }), ...env } });

  it("is drawn on a terminal, and wiped at the end", () => {
    const { stdout, stderr } = slow(["stderr"]);
    expect(stderr).toBe("\rFixing: 0 of 2\u001B[K\rFixing: 1 of 2\u001B[K\r\u001B[K");
    expect(JSON.parse(stdout).files).toHaveLength(2);
  });

  it("is kept from a pipe and from a dumb terminal", () => {
    expect([slow(["stdout"]).stderr, slow(["stderr"], { TERM: "dumb" }).stderr]).toEqual(["", ""]);
  });
});
