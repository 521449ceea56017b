import { describe, expect, it } from "vitest";
import { PROFILE_RULES, PROFILES } from "../../src/rules/profiles.ts";
import { Project } from "../../src/workspace/project.ts";
import { runFile } from "../../src/workspace/run/run.ts";
import { workspace } from "../support/workspace.ts";

const VERDICTS = {
  "https://example.com/removed": { status: "dead", reason: "the server answers 404 Not Found" },
  "https://example.com/members-only": { status: "unverified", reason: "the server answers 403 Forbidden" },
};
const web = { verdictOn: (address) => VERDICTS[address], select: (_path, problems) => problems };

describe.each(PROFILE_RULES)("the examples of $id", (rule) => {
  const [profile] = [...PROFILES].find(([, { rules }]) => rules.includes(rule));

  function report({ path = "doc.md", files, style, target }, text, fix) {
    const { root } = workspace({ ...files, [path]: text });
    const project = new Project({ cwd: root, flags: { profile, style, targets: target } });
    return runFile(project, { paths: [path], fix, web });
  }

  it.each(rule.examples)("find the fault in $bad", async (example) => {
    const { findings } = await report(example, example.bad);
    expect([...new Set(findings.map((finding) => finding.rule))]).toEqual([rule.id]);
    for (const { fix } of findings) expect(rule.fixes.length > 0 ? rule.fixes : [null]).toContain(fix);
  });

  it.each(rule.examples)("find none in $good", async (example) => {
    const { findings } = await report(example, example.good);
    expect(findings).toEqual([]);
  });

  it.each(rule.fixes.length > 0 ? rule.examples : [])("turn $bad into its right form", async (example) => {
    const { change } = await report(example, example.bad, { unsafe: true, writes: false });
    expect(change?.after).toBe(example.good);
  });
});
