import { describe, expect, it } from "vitest";
import { PROFILE_RULES, PROFILES } from "../../src/rules/profiles.ts";
import { Project } from "../../src/workspace/project.ts";
import { run } from "../../src/workspace/run/run.ts";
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
    return run(new Project({ cwd: root, flags: { profile, style, targets: target } }), {
      paths: [path],
      histories: [],
      fix,
      web,
    }).files[0];
  }

  it.each(rule.examples)("find the fault in $bad", (example) => {
    const { findings } = report(example, example.bad);
    expect([...new Set(findings.map((finding) => finding.rule))]).toEqual([rule.id]);
    for (const { fix } of findings) expect(rule.fixes.length > 0 ? rule.fixes : [null]).toContain(fix);
  });

  it.each(rule.examples)("find none in $good", (example) => {
    expect(report(example, example.good).findings).toEqual([]);
  });

  it.each(rule.fixes.length > 0 ? rule.examples : [])("turn $bad into its right form", (example) => {
    expect(report(example, example.bad, { unsafe: true, writes: false }).change?.after).toBe(example.good);
  });
});
