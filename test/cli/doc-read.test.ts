import { expect, test } from "vitest";
import { docWorkspace, PAGE } from "./doc-support.ts";

const HEADINGS = [
  { level: 1, text: "Guide", line: 1 },
  { level: 2, text: "Development", line: 3 },
  { level: 3, text: "Build", line: 5 },
  { level: 2, text: "Use", line: 9 },
];
const hash = expect.stringMatching(/^[\da-f]{12}$/);

test("read, headings, stats and to-jsonl reply as agent-md does", () => {
  const { doc } = docWorkspace({ "a.md": PAGE });
  const counts = { path: "a.md", word_count: 12, line_count: 11, hash };
  expect(doc("read a.md").reply).toEqual({ ...counts, content: PAGE, headings: HEADINGS });
  expect(doc("read a.md -f word_count").reply).toBe(12);
  expect(doc("headings a.md").reply).toEqual(HEADINGS);
  expect(doc("stats a.md").reply).toEqual({ ...counts, heading_count: 4 });
  expect(doc("to-jsonl a.md").replies.slice(2, 4)).toEqual([
    { type: "heading", content: "Build", level: 3 },
    { type: "paragraph", content: "Run make." },
  ]);
});

test.each([[["--content", "## Development > Build"]], [["-c=Build"]], [["-c", "build"]], [["--section=@5"]]])(
  "read %j gives one section",
  (flags) => {
    expect(docWorkspace({ "a.md": PAGE }).doc(["read", "a.md", ...flags]).reply).toMatchObject({
      content: "### Build\n\nRun make.\n\n",
      headings: [HEADINGS[2]],
    });
  },
);

test("--human indents, before the verb or after it, and -v and --help succeed", () => {
  const { run } = docWorkspace({ "a.md": PAGE });
  const indented = `${JSON.stringify(HEADINGS, undefined, 2)}\n`;
  expect(run("doc --human headings a.md").stdout).toBe(indented);
  expect(run("doc headings a.md --human").stdout).toBe(indented);
  expect(run("doc -v")).toMatchObject({ status: 0, stdout: run("--version").stdout });
  expect(run("doc --help")).toMatchObject({ status: 0, stdout: expect.stringContaining("rename-heading") });
  expect(run("doc help read")).toMatchObject({ status: 0, stdout: expect.stringContaining("--budget") });
});

test("outline and a budget count real tokens", () => {
  const { doc } = docWorkspace({ "a.md": `# T\n\n## Long\n\n${"word ".repeat(200)}\n\n## Short\n\nHi.\n` });
  const [, long] = doc("outline a.md").reply.sections;
  expect(long).toEqual([3, 6, 204, "## Long"]);
  expect(doc("read a.md --budget 50").reply).toMatchObject({
    content: "# T\n\n## Short\n\nHi.\n",
    omitted: [{ section: "Long", line: 3, end_line: 6, tokens: 204 }],
  });
});

test("list stays in its folder, and search goes below it", () => {
  const { doc } = docWorkspace({ "b.md": PAGE, "a.markdown": "", "c.txt": "make", "sub/d.md": "MAKE\n" });
  expect(doc("list").reply).toEqual(["./a.markdown", "./b.md"]);
  expect(doc("list sub/").reply).toEqual(["sub/d.md"]);
  const hit = { line: 7, content: "Run make.", section: "Build" };
  expect(doc("search b.md Make").reply).toEqual({ query: "Make", matches: [hit], total: 1 });
  expect(doc("search . make").reply.matches).toEqual([
    { path: "b.md", ...hit },
    { path: "sub/d.md", line: 1, content: "MAKE", section: "@top" },
  ]);
});

test.each([
  ["read a.md -c Biuld", 1, /^a\.md: there is no section "Biuld"\. Nearest: "Build"/],
  ["read b.md", 2, /^b\.md: no such file/],
  ["read .", 2, /it is a folder/],
  ["read binary.md", 2, /^binary\.md: it holds NUL bytes/],
  ["read a.md -f words", 2, /unknown field "words"/],
  ["read", 2, /missing required argument 'path'/],
  ["raed a.md -c Use", 2, /unknown verb "raed"/],
  ["list nowhere", 2, /^nowhere: no such file or folder/],
  ["write a.md --froce x", 2, /Did you mean --force/],
  ["append a.md", 2, /no content was given/],
  ["append a.md --file gone.txt", 2, /^gone\.txt: no such file/],
  ["write a.md/b.md x", 2, /not a folder/],
  ["write a.json x", 2, /not a Markdown file/],
  ["insert a.md -1 x", 2, /whole number/],
  ["move-section a.md Use", 2, /one of --before/],
  ["lint b.md", 2, /^b\.md: no such file/],
  ["--human=no", 2, /unknown option/],
])("%s fails in JSON", (args, status, message) => {
  const space = docWorkspace({ "a.md": PAGE, "binary.md": "abc\0d" });
  expect(space.doc(args)).toMatchObject({
    status,
    replies: [{ success: false, message: expect.stringMatching(message), document: null }],
  });
  expect(space.read("a.md")).toBe(PAGE);
});

test("headings are plain text, and underlined ones count", () => {
  const { doc } = docWorkspace({ "a.md": "The *big* `one`\n===\n\n[Two](b.md)\n---\n" });
  expect(doc("headings a.md").reply).toEqual([
    { level: 1, text: "The big one", line: 1 },
    { level: 2, text: "Two", line: 4 },
  ]);
});

test("read takes a section as the verbs that write do", () => {
  const { run } = docWorkspace({ "a.md": "# One\n\na\n\n# Two\n\nb\n" });
  expect(run("doc read a.md Two --raw").stdout).toBe("# Two\n\nb\n");
});
