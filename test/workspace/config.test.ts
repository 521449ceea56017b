import Ajv from "ajv";
import { expect, it } from "vitest";
import { parse } from "yaml";
import schema from "../../config.schema.json" with { type: "json" };
import { BROKEN, workspace } from "../support/workspace.ts";

const matchesSchema = (yaml) => new Ajv({ strictTypes: false }).validate(schema, parse(yaml));

const FULL = `
extends: shared/base.yaml
profile: recommended
targets: [github]
exclude: vendor
max_warnings: 5
limits: { max_nesting: 50 }
rules:
  MD018: warning
overrides:
  - files: "site/**"
    targets: mdx
    rules: { heading-marker: off }
`;

it("combines extends, overrides, the nearest config, the user's and the flags", () => {
  const text = `${BROKEN}\n** Big plan **\n\n[a](javascript:b) <3\n`;
  const space = workspace({
    ".proofmark.yaml": FULL,
    "shared/base.yaml": "rules:\n  broken-emphasis: off\n  heading-marker: off\n",
    ".home/proofmark/config.yaml": "rules:\n  unsafe-link: off\n",
    "own/.proofmark.yml": "# nothing here yet\n",
    "a.md": text,
    "site/b.md": text,
    "own/c.md": text,
  });
  expect(space.findings()).toEqual([
    "a.md:1 heading-marker",
    "own/c.md:1 heading-marker",
    "own/c.md:3 broken-emphasis",
    "site/b.md:5 mdx-syntax",
  ]);
  expect(space.run("check a.md").status).toBe(0);
  expect(space.findings("check site --target github")).toEqual([]);
  expect(space.findings("check own --config shared/base.yaml")).toEqual([]);
  expect(matchesSchema(FULL)).toBe(true);
});

it("reads a config as Windows saves it, and one whose entries are commented out", () => {
  const space = workspace({
    "a.md": BROKEN,
    ".proofmark.yaml": Buffer.from("\uFEFFexclude:\r\n#  - a.md\r\nrules:\r\n  heading-marker: false\r\n", "utf16le"),
  });
  expect(space.run("check").status).toBe(0);
});

it.each([
  ["profile: recommended\nexlude: [a]", ':2: unknown key "exlude". Did you mean "exclude"?'],
  ["rules:\n  secret: off\n  dead-ancor: off", ':3: unknown rule "dead-ancor". Did you mean "dead-anchor"?'],
  ["rules:\n  secret: warn", ':2: secret must be one of off, on, warning, error, not "warn". Did you mean "warning"?'],
  ["targets: [github, gitlab]", ":1: targets must be one of github"],
  ...["https://wiki.corp", "wiki.corp/docs", "10.0.0.0/8", "a.corp, b.corp"].map((entry) => [
    `online:\n  allow_hosts:\n    - "[::1]:3000"\n    - "*.büro.corp"\n    - ${entry}`,
    `:5: allow_hosts must be a host with no scheme or path, such as wiki.corp or localhost:3000, not "${entry}".`,
  ]),
  [
    'limits:\n  max_nesting: "50"',
    ':2: max_nesting must be a whole number from 1 to 1000, not "50". Leave out the quotes.',
  ],
  ["overrides:\n  - rules: {}", ':2: this entry needs the key "files".'],
  ["max_warnings: -1", ":1: max_warnings must be a whole number of 0 or more, not -1."],
  ["- a", ":1: the config must be a mapping"],
  ["constructor: 1", ':1: unknown key "constructor".'],
])("explains %j, as the published schema would refuse it", (yaml, message) => {
  const space = workspace({ ".proofmark.yaml": yaml, "a.md": BROKEN });
  expect(space.run("fix")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(`error: .proofmark.yaml${message}`),
  });
  expect(space.read("a.md")).toBe(BROKEN);
  expect(matchesSchema(yaml)).toBe(false);
});

it.each([
  [
    "profile:\u00A0agent\ntargets: github",
    ":1: not valid YAML: Implicit keys need to be on a single line. Correct that line. The line holds U+00A0",
  ],
  ["rules: [a", ".proofmark.yaml:1: not valid YAML"],
  ["exclude:\n  - *.gen.md", ".proofmark.yaml:2: YAML reads a leading"],
  ["extends: gone.yaml", "gone.yaml (extended by .proofmark.yaml): no such file"],
  ["extends: .proofmark.yaml", "it extends itself"],
])("explains %j", (yaml, message) => {
  expect(workspace({ ".proofmark.yaml": yaml }).run("check")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

it("gives each file of a run the findings that it has alone", () => {
  const text = `---\nglobs: *.ts\ndescription: a: b\n---\n\n${BROKEN}\n> [!NOTE]\n> A <3 for {{ x }} and [this][ref].\n`;
  const names = ["a.md", "a.mdx", "a.mdc", "_part.md", "SKILL.md", "quiet/a.md", "site/docs/a.md", "site/a.md"];
  const space = workspace({
    ".proofmark.yaml": 'overrides:\n  - files: "quiet/**"\n    rules: { heading-marker: off }\n',
    "site/mkdocs.yml": "site_name: Tea\n",
    ...Object.fromEntries(names.map((name) => [name, text])),
  });
  const alone = names.map((name) => space.findings(`check ${name}`));
  expect(space.findings().sort()).toEqual(alone.flat().sort());
  expect(new Set(alone.map((found) => found.join().replace(/[^,]*:/g, ""))).size).toBeGreaterThan(4);
});
