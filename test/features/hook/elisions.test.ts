import { describe, expect, it } from "vitest";
import { findElisions } from "../../../src/features/hook/before-edit.ts";
import { Project } from "../../../src/workspace/project.ts";
import { workspace } from "../../support/workspace.ts";

const HEAD = "# Kettle\n\nIt boils water.\n\n";
const BODY = "## Care\n\nDescale monthly.\nWipe its base dry.\n\n## Faults\n\nA red lamp means overheating.\n";
const TAIL = "\n## Licence\n\nMIT.\n";
const ORIGINAL = HEAD + BODY + TAIL;

function linesFound(text: string, original: string | undefined): number[] {
  const space = workspace({ "a.md": text });
  const project = new Project({ cwd: space.root, flags: {} });
  return findElisions(project, { path: space.path("a.md"), original }, text).map(({ line }) => line);
}

it.each([
  "... rest of file unchanged ...",
  "The rest of the document remains the same.",
  "<!-- existing content -->",
  "<!-- ... keep existing sections ... -->",
  "{/* previous sections unchanged */}",
  "// ... existing code ...",
  "[Remaining sections omitted for brevity]",
  "[Content continues...]",
  "*(Care and Faults sections stay as before)*",
  "_[Rest of the README here]_",
  "(unchanged)",
  "- … other items …",
  "| ... | existing rows | ... |",
  "# ... (same as before)",
  "## Care (unchanged)",
  "Read on. ... rest of the file unchanged ...",
  "（其余内容保持不变）",
  "Content omitted for brevity",
  "For brevity, the other sections are omitted.",
  "12 lines truncated",
  "[... 10 more lines ...]",
  "(42 lines hidden)",
  "- … and 7 more",
  "No changes to the remaining sections.",
  "No further changes below.",
  "> **Note:** The rest of this file is unchanged.",
  "> The rest of the document has been left unchanged.",
  "*Note: all other sections remain the same.*",
  "[...]",
  "…",
])("finds %j in place of text", (line) => {
  expect(linesFound(`${HEAD}${line}\n${TAIL}`, ORIGINAL)).toEqual([5]);
});

it("finds one at the top, one under a heading that stays, and one below new text", () => {
  expect(linesFound(`<!-- sections above unchanged -->\n${TAIL}`, ORIGINAL)).toEqual([1]);
  expect(linesFound(ORIGINAL.replace("A red lamp means overheating.", "(no changes)"), ORIGINAL)).toEqual([12]);
  expect(linesFound(`${HEAD}${"New.\n".repeat(20)}\n[rest unchanged]\n`, ORIGINAL)).toEqual([26]);
});

it("finds one that took the place of code", () => {
  const block = (code: string): string => `${HEAD}\`\`\`js\nfill();\n${code}\n\`\`\`\n`;
  expect(linesFound(block("// ... existing code ..."), block("heat();\nwait();\npour();"))).toEqual([7]);
});

it.each([
  'Never write "rest of file unchanged".',
  "`... rest of file unchanged ...`",
  "> ... rest of file unchanged ...",
  "Models often write lines like these:\n\n- ... rest of file unchanged ...\n- [existing content]",
  "```js\n// ... existing code ...\n```",
  "The rest of the API is unchanged.",
  "The rest of this guide covers care.",
  "**Existing rules**",
  "## Remaining steps",
  "[Previous page](a.md)",
  "[Previous page]",
  "- Timeout: 30 s (unchanged)",
  "(The previous version had no lamp, and its lid was fixed.)",
  "And so on...",
  "Long lines are truncated.",
  "Error handling is omitted for brevity.",
  "No changes to the API.",
  "No changes in this release.",
  "Add 10 more lines.",
  "**3 more examples**",
  "> **Note:** The rest of the API is unchanged.",
])("takes %j for real text, though text went with that edit", (text) => {
  expect(linesFound(`${HEAD}${text}\n${TAIL}`, ORIGINAL)).toEqual([]);
});

it("is silent where nothing is lost", () => {
  const line = "... rest of file unchanged ...\n";
  expect(linesFound(`${ORIGINAL}\n${line}`, ORIGINAL)).toEqual([]);
  expect(linesFound(HEAD + line, "")).toEqual([]);
  expect(linesFound(`${HEAD}${line}${TAIL}`, `${HEAD}${line}\n${BODY}${TAIL}`)).toEqual([]);
  expect(linesFound(`${HEAD}${line}${TAIL}\n${BODY}`, ORIGINAL)).toEqual([]);
  expect(linesFound(ORIGINAL.replace("MIT.", `The MIT licence.\n\n${line}`), ORIGINAL)).toEqual([]);
});

it("needs the plainest words where the old text is unknown", () => {
  expect(linesFound(`${HEAD}... rest of file unchanged ...\n\n[...]\n\n(unchanged)\n`, undefined)).toEqual([5]);
});

describe("the hook", () => {
  const LINE = "<!-- rest of file unchanged -->";
  const AFTER = `${HEAD}${LINE}\n${TAIL}`;
  const edit = { file_path: "a.md", old_string: BODY, new_string: `${LINE}\n` };
  const write = { file_path: "a.md", content: AFTER };
  const patch = (body: string) => ({ command: `*** Begin Patch\n${body}\n*** End Patch` });
  const removal = BODY.trimEnd().replace(/^/gm, "-");

  it.each([
    ["PostToolUse", "Write", write, { originalFile: ORIGINAL }],
    ["PostToolUse", "Edit", edit, {}],
    ["PostToolUse", "MultiEdit", { file_path: "a.md", edits: [{ old_string: "Gone", new_string: "" }, edit] }, {}],
    ["PostToolUse", "apply_patch", patch(`*** Update File: a.md\n@@\n${removal}\n+${LINE}`), {}],
    ["AfterTool", "write_file", write, { returnDisplay: { originalContent: ORIGINAL } }],
    ["AfterTool", "replace", edit, {}],
  ])("tells of it after %s of %s", (hook_event_name, tool_name, tool_input, tool_response) => {
    const { run, root, read } = workspace({ "a.md": AFTER });
    const input = JSON.stringify({ cwd: root, hook_event_name, tool_name, tool_input, tool_response });
    expect(JSON.parse(run("hook", { input }).stdout)).toMatchObject({
      hookSpecificOutput: { additionalContext: expect.stringMatching(/a\.md line 5, .*5 lines.*## Care.*## Faults/) },
      systemMessage: expect.stringContaining("placeholder"),
    });
    expect(read("a.md")).toBe(AFTER);
  });

  it.each([
    ["postToolUse", "Write", write],
    ["PostToolUse", "apply_patch", patch(`*** Add File: a.md\n+${LINE}`)],
  ])("asks the last commit after %s of %s", (hook_event_name, tool_name, tool_input) => {
    const space = workspace({ "a.md": ORIGINAL });
    space.commit();
    space.write({ "a.md": AFTER });
    const input = JSON.stringify({ cwd: space.root, hook_event_name, tool_name, tool_input });
    expect(space.run("hook", { input }).stdout).toContain("## Faults");
  });

  it("warns on standard error where the event takes no answer", () => {
    const { run, root } = workspace({ "a.md": AFTER });
    const input = JSON.stringify({ cwd: root, hook_event_name: "afterFileEdit", file_path: "a.md", edits: [edit] });
    expect(run("hook", { input })).toMatchObject({ stdout: "", stderr: expect.stringContaining("placeholder") });
  });
});
