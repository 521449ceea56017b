import { expect, it } from "vitest";
import { CATALOG } from "../src/rules/profiles.ts";
import { factsOf, wrongLabel } from "../src/rules/reference.ts";
import { FEATURE_GROUPS } from "../src/targets/features.ts";
import { isOnlyDocumented, supportOf, targetFacts } from "../src/targets/reference.ts";
import { TARGETS } from "../src/targets/targets.ts";
import { CONFIG_SCHEMA } from "../src/workspace/config/schema.ts";

// "npm run generate" rewrites these files; otherwise the tests fail when they have drifted.

it("config.schema.json is current", async () => {
  const schema = { $schema: "http://json-schema.org/draft-07/schema#", title: "proofmark config", ...CONFIG_SCHEMA };
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot("../config.schema.json");
});

function fenced(text) {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${text.replaceAll("\u200B", "<U+200B>").replace(/\n?$/, "\n")}${fence}`;
}

function section(rule) {
  return [
    `## ${rule.id}`,
    `${rule.summary}. ${rule.why}`,
    factsOf(rule)
      .map(([name, value]) => `- ${name}: ${value}`)
      .join("\n"),
    ...rule.examples.flatMap((example) => [wrongLabel(example), fenced(example.bad), "Right:", fenced(example.good)]),
  ].join("\n\n");
}

it("docs/rules.md is current", async () => {
  const page = [
    "# Rules",
    '<!-- Generated from src/rules by "npm run generate". -->\n<!-- proofmark-disable-file secret -->',
    "`proofmark explain <rule>` prints the same. An alias works wherever an id does, and a markdownlint id covers only the check that markdownlint has. [How fixes are proven](fixes.md) describes the kinds of fix.",
    [
      "| Rule | Finds | Severity | Fix |",
      "| --- | --- | --- | --- |",
      ...CATALOG.rules.map(
        ({ id, summary, severity, fixes }) => `| [${id}](#${id}) | ${summary} | ${severity} | ${fixes.join(", ")} |`,
      ),
    ].join("\n"),
    ...CATALOG.rules.map(section),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../docs/rules.md");
});

function cell(target, feature) {
  const mark = { yes: "yes", no: "no", extension: "ext", doubtful: "often" }[supportOf(target, feature).status];
  return isOnlyDocumented(target, feature) ? `${mark}†` : mark;
}

it("docs/support.md is current", async () => {
  const targets = TARGETS.filter(({ isRendered }) => isRendered);
  const row = (cells) => `| ${cells.join(" | ")} |`;
  const matrices = Object.entries(FEATURE_GROUPS).flatMap(([group, features]) => [
    `## ${group}`,
    [
      row(["Construct", "Name", ...targets.map(({ id }) => `[${id}](#${id})`)]),
      row(["---", "---", ...targets.map(() => "---")]),
      ...Object.entries(features).map(([name, description]) =>
        row([description, `\`${name}\``, ...targets.map((target) => cell(target, name))]),
      ),
    ].join("\n"),
  ]);
  const profiles = targets.flatMap((target) => {
    const extensions = Object.keys(target.extensions ?? {}).map((name) => `\`${name}\``);
    const facts = [...targetFacts(target), ...(extensions.length > 0 ? [["Extensions", extensions.join(", ")]] : [])];
    return [
      `### ${target.id}`,
      `${target.description}.`,
      facts.map(([name, value]) => `- ${name}: ${value}`).join("\n"),
    ];
  });
  const page = [
    "# Support matrix",
    '<!-- Generated from src/targets by "npm run generate". -->',
    "What each [target](targets.md) does with its stock settings. `proofmark explain --target NAME` prints one column, with the extensions and quirks of your project.",
    [
      "- `ext`: with an extension, which proofmark looks for in the site's config.",
      "- `often`: themes and plugins often add it, so its lack is reported only when you name the target.",
      "- `†`: only documented. All else comes from running the renderer, as the evidence of [each target](#each-target) says.",
    ].join("\n"),
    ...matrices,
    "## Each target",
    ...profiles,
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../docs/support.md");
});
