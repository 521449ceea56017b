import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BROKEN, MENDED, workspace } from "../support/workspace.ts";

function agent(files) {
  const space = workspace(files);
  const send = (payload, flags = "") => {
    const input =
      typeof payload === "object" && !Buffer.isBuffer(payload)
        ? JSON.stringify({ cwd: space.root, ...payload })
        : payload;
    const { status, stdout, stderr } = space.run(`hook${flags}`, { input });
    expect(status).toBe(0);
    const reply = stdout && JSON.parse(stdout);
    return { stdout, stderr, reply, context: reply?.hookSpecificOutput?.additionalContext };
  };
  const tool = (tool_name, input, rest, flags) =>
    send(
      { hook_event_name: "PostToolUse", tool_name, tool_input: { file_path: space.path("a.md"), ...input }, ...rest },
      flags,
    );
  const writes = (text, flags) => {
    space.write({ "a.md": text });
    return tool("Write", { content: text }, {}, flags);
  };
  return { ...space, send, tool, writes };
}

const AFTER_EDIT = "##Old fault\r\n\r\n🍵 Text.\r\n\r\n##New one\r\n";
const FIXED = "##Old fault\r\n\r\n🍵 Text.\r\n\r\n## New one\r\n";
const CONTEXT = 'proofmark fixed a.md (heading-marker).\nline 5 now: "## New one"';
const EDIT = { old_string: "End.", new_string: "##New one" };

describe("only the edited line is fixed, and the agent is told", () => {
  const specific = (hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: CONTEXT } });
  const patch =
    "*** Begin Patch\n*** Update File: old.md\n*** Move to: a.md\n@@\n 🍵 Text.\n \n-End.\n+##New one\n*** End Patch";

  it.each([
    [
      "Claude Code's Edit",
      (file_path) => ({ hook_event_name: "PostToolUse", tool_name: "Edit", tool_input: { file_path, ...EDIT } }),
      specific("PostToolUse"),
    ],
    [
      "Claude Code's Write over a file",
      (file_path) => ({
        hook_event_name: "PostToolUse",
        tool_name: "Write",
        tool_input: { file_path, content: AFTER_EDIT },
        tool_response: { type: "update", originalFile: "##Old fault\n\n🍵 Text.\n" },
      }),
      specific("PostToolUse"),
    ],
    [
      "Claude Code's MultiEdit",
      (file_path) => ({
        hook_event_name: "PostToolUse",
        tool_name: "MultiEdit",
        tool_input: { file_path, edits: [{ old_string: "Was", new_string: "End." }, EDIT] },
      }),
      specific("PostToolUse"),
    ],
    [
      "Gemini CLI's replace",
      () => ({ hook_event_name: "AfterTool", tool_name: "replace", tool_input: { file_path: "a.md", ...EDIT } }),
      specific("AfterTool"),
    ],
    [
      "Codex's patch",
      () => ({ hook_event_name: "PostToolUse", tool_name: "apply_patch", tool_input: { command: patch } }),
      specific("PostToolUse"),
    ],
    [
      "Cursor's postToolUse",
      (path) => ({ hook_event_name: "postToolUse", tool_name: "Write", tool_input: { path, ...EDIT } }),
      { additional_context: CONTEXT },
    ],
    [
      "Cursor's afterFileEdit",
      (file_path, root) => ({
        hook_event_name: "afterFileEdit",
        cwd: undefined,
        workspace_roots: [root],
        file_path,
        edits: [EDIT],
      }),
      "",
    ],
  ])("for %s", (_, payload, reply) => {
    const { send, path, root, read } = agent({ "a.md": AFTER_EDIT });
    expect(send(payload(path("a.md"), root)).reply).toEqual(reply);
    expect(read("a.md")).toBe(FIXED);
  });

  it("for a whole file of which git has the old text", () => {
    const { commit, writes, read } = agent({ "a.md": "##Old fault\r\n" });
    commit();
    expect([writes(AFTER_EDIT).context, read("a.md")]).toEqual([CONTEXT, FIXED]);
  });
});

it("takes every Markdown file of a patch", () => {
  const { send, read } = agent({ "a.md": BROKEN, "b c.md": BROKEN, "d.md": BROKEN });
  const command = [
    "apply_patch",
    "*** Begin Patch\n*** Add File: a.md\n+##Big plan\n*** Delete File: d.md\n*** Add File: b c.md\n+##Big plan\n*** End Patch",
  ];
  send({ hook_event_name: "PostToolUse", tool_name: "apply_patch", tool_input: { command } });
  expect(["a.md", "b c.md", "d.md"].map(read)).toEqual([MENDED, MENDED, BROKEN]);
});

it("changes nothing when the edit's line cannot be told from another", () => {
  const text = "##Big plan\n\nText.\n\n##Big plan\n";
  const { tool, read } = agent({ "a.md": text });
  expect(tool("Edit", { old_string: "x", new_string: "##Big plan" }).context).toContain("needs your judgement");
  expect(read("a.md")).toBe(text);
});

it("reports what an edit broke on another line", () => {
  const { tool } = agent({ "a.md": "# Brew\n\nSee [it](#boiling).\n" });
  expect(tool("Edit", { old_string: "# Boiling", new_string: "# Brew" }).context).toMatch(/line 3: .*\(dead-anchor\)/);
});

describe("the six checks", () => {
  const table = "| Tea | Cups |\n| --- | --- |\n| green | 2 |\n";

  it.each([
    ["table-boundary", `**Teas**\n${table}`, "line 2: blank line added"],
    [
      "prose-in-fence",
      "```js\nlet a = 1;\n\nThis sets the value that the rest of the page reads.\n\n## Next steps\n\nRun the tests before you go on.\n```\n",
      "Likely fix",
    ],
    ["table-cell-count", `${table}| black |\n`, 'line 4 now: "| black | |"'],
    ["unclosed-fence", "```js\nlet a = 1;\n", 'line 3 added: "```"'],
    ["vague-table-header", table.replace("Cups", "差距"), "needs your judgement"],
    ["table-intro-colon", `茶：\n\n${table}`, 'line 1 now: "茶:"'],
  ])("include %s", (rule, text, said) => {
    const { context } = agent().writes(text);
    expect(context).toContain(rule);
    expect(context).toContain(said);
  });

  it("yield to the config, and ask no other tool's", () => {
    const { writes } = agent({ ".proofmark.yaml": "rules:\n  vague-table-header: off\n", ".prettierrc": "{ broken" });
    expect(writes(table.replace("Cups", "Diff"))).toMatchObject({ stdout: "", stderr: "" });
  });
});

it("changes no file of the project with --report-only", () => {
  const { writes, read, path } = agent({ ".proofmark.yaml": "fix_log: log.md\n" });
  expect(writes(BROKEN, " --report-only").context).toContain("Likely fix: Add a space");
  expect([read("a.md"), existsSync(path("log.md"))]).toEqual([BROKEN, false]);
});

it("stays short when much is wrong, and tells no secret", () => {
  const token = `ghp_${"aB3dE5fG7h".repeat(4).slice(0, 36)}`;
  const { writes } = agent();
  const { context } = writes("##Big plan\n\nSee [a](#gone).\n\n".repeat(200));
  expect(context).toContain("Read it again");
  expect(context.length).toBeLessThan(1200);
  expect(writes(`##Big ${token}\n`).context).not.toContain(token);
});

it("names a habit from its third time", () => {
  const { writes } = agent();
  const told = [1, 2, 3].map(() => /Habit.*/.exec(writes(BROKEN).context)?.[0]);
  expect(told).toEqual([
    undefined,
    undefined,
    "Habit: heading-marker has come up 3 times in this project. Put a plain space after a heading's hashes.",
  ]);
});

describe("it is silent, and changes nothing", () => {
  it.each([
    ["for other files", "a.ts", {}],
    ["for an excluded file", "vendor/a.md", {}],
    ["in node_modules", "node_modules/p/a.md", {}],
    ["before the tool has run", "a.md", { hook_event_name: "PreToolUse" }],
    ["after a read", "a.md", { tool_name: "Read" }],
    ["after a failed write", "a.md", { tool_response: { success: false } }],
  ])("%s", (_, name, rest) => {
    const { tool, read, path } = agent({ [name]: BROKEN, ".proofmark.yaml": "exclude: vendor\n" });
    expect(tool("Write", { file_path: path(name) }, rest)).toMatchObject({ stdout: "", stderr: "" });
    expect(read(name)).toBe(BROKEN);
  });

  it("on a sound file, or one that is gone", () => {
    const { writes, tool } = agent();
    expect([writes(MENDED).stdout, tool("Write", { file_path: "gone.md" }).stdout]).toEqual(["", ""]);
  });

  it("outside the project, also through a link", () => {
    const [{ tool, path }, outside] = [agent(), workspace({ "a.md": BROKEN })];
    symlinkSync(outside.path("a.md"), path("a.md"));
    expect([tool("Write", {}).stdout, tool("Write", { file_path: outside.path("a.md") }).stdout]).toEqual(["", ""]);
    expect(outside.read("a.md")).toBe(BROKEN);
  });

  it.each([
    "",
    "{",
    "null",
    "[]",
    '"a.md"',
    '{"tool_input":{"file_path":7}}',
    '{"tool_input":{"file_path":"a\\u0000.md"},"cwd":[]}',
    Buffer.from([0xff, 0]),
  ])("on the payload %j", (payload) => expect(agent().send(payload).stdout).toBe(""));
});

describe("a problem goes to the user, and not into the agent's turn", () => {
  it.each([
    ["a bad config", ({ write }) => write({ ".proofmark.yaml": "profil: x\n" }), 'Did you mean "profile"'],
    ["a file that is not text", ({ write }) => write({ "a.md": Buffer.from([0xc0, 0x41]) }), "not valid UTF-8"],
    ["a read-only file", ({ path }) => chmodSync(path("a.md"), 0o444), "read-only"],
    ["a journal that cannot be written", ({ write }) => write({ ".home/.local": "" }), "journal.jsonl"],
  ])("for %s", (_, setUp, notice) => {
    const space = agent({ "a.md": BROKEN });
    setUp(space);
    const { reply } = space.tool("Write", {});
    expect(reply.systemMessage).toContain(notice);
    expect(reply).not.toHaveProperty("decision");
  });

  it("for a mistyped flag, with which nothing is fixed", () => {
    const { writes, read } = agent();
    expect(writes(BROKEN, " --reportonly")).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining("unknown flag"),
    });
    expect(read("a.md")).toBe(BROKEN);
  });
});

describe("an edit that takes something away", () => {
  const LINKER = "# B\n\nSee [next](a.md#next).\n\nAn [old fault](a.md#never).\n\n##Old fault\n";

  it.each([
    ["a renamed heading", "# A\n\n## Later\n", { old_string: "## Next", new_string: "## Later" }, {}],
    ["one word of a heading", "# A\n\n## Later\n", { old_string: "Next", new_string: "Later" }, {}],
    ["a deleted section", "# A\n", { old_string: "\nNext\n----\n", new_string: "" }, {}],
    ["a file written anew", "# A\n", {}, { tool_response: { originalFile: "# A\r\n\r\n## Next\r\n" } }],
  ])("reports the links from other files to %s, and nothing else there", (_, text, input, rest) => {
    const { tool, read } = agent({ "a.md": text, "b.md": LINKER });
    expect(tool("Edit", input, rest).context).toMatch(
      /^proofmark: b\.md needs your judgement\.\nline 3: .*\(dead-anchor\).*$/,
    );
    expect(read("b.md")).toBe(LINKER);
  });

  it("is silent when the anchor stays", () => {
    const { tool } = agent({ "a.md": "# A\n\n### Next\n", "b.md": LINKER });
    expect(tool("Edit", { old_string: "## Next", new_string: "### Next" }).stdout).toBe("");
  });

  it("reports what a deletion broke in a file that git does not know, and changes nothing", () => {
    const text = "# A\n\n```sh\nmake\n\n## Next\n\nThen read the rest of this page.\n";
    const { tool, read } = agent({ "a.md": text });
    expect(tool("Edit", { old_string: "```\n", new_string: "" }).context).toContain("(unclosed-fence)");
    expect(read("a.md")).toBe(text);
  });
});
