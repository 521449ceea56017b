import { existsSync } from "node:fs";
import { lint } from "markdownlint/sync";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toMarkdown } from "mdast-util-to-markdown";
import { format, resolveConfig } from "prettier";
import { describe, expect, it } from "vitest";
import { workspace } from "../support/workspace.ts";

const PROSE = `# Kettle
##Set up
Fill it with *cold* water and __wait__, which takes a good deal longer than anybody standing beside it would like.  


* one
  * nested
+ two

Then:

1. Boil
1. Pour
   - slowly

~~~sh
make   tea
~~~
See (the manual)[https://example.com/manual].
`;
const PAGE = `${PROSE}\n| Model | Litres |\n|---|\n| Mini | 0.8 |\n`;
const STYLED = "profile: portable\nlist_indent: 4\nline_wrap: 60\nlist_numbering: ones\ntable_style: padded\n";
const CONTRARY = `${STYLED}list_marker: "*"\nemphasis_marker: "*"\nstrong_marker: __\nfence_marker: tildes\n`;
const PROFILES = ["profile: recommended\n", "profile: portable\n", STYLED];

function fixedUnder(config: string, tool: string, page = PAGE) {
  const space = workspace({ ".proofmark.yaml": config, "a.md": page });
  const { stderr } = space.run(`init --lint-config ${tool}`);
  space.run("fix");
  return { ...space, notes: stderr };
}

describe("markdownlint", () => {
  it.each([...PROFILES, CONTRARY, "profile: agent\n", "profile: aix\n"])(
    "passes what fix leaves under %j",
    (config) => {
      const space = fixedUnder(config, "markdownlint");
      const strings = { before: PAGE, after: space.read("a.md") };
      const { before, after } = lint({ strings, config: JSON.parse(space.read(".markdownlint.json")) });
      expect(before).not.toEqual([]);
      expect(after).toEqual([]);
    },
  );

  it("gets only the style options that the user's config lacks", () => {
    const space = workspace({
      ".proofmark.yaml": "profile: portable\nlist_marker: +\nlist_indent: 4\n",
      ".markdownlint-cli2.yaml": "config:\n  ul-indent: false # ours\nignores: [x]\n",
    });
    space.run("init --lint-config markdownlint");
    expect(space.read(".markdownlint-cli2.yaml")).toBe(
      "config:\n  ul-indent: false # ours\n  MD004:\n    style: plus\nignores: [x]\n",
    );
    expect(existsSync(space.path(".markdownlint.json"))).toBe(false);
  });
});

describe("Prettier", () => {
  it.each(PROFILES)("and fix leave each other's text alone under %j", async (config) => {
    const space = fixedUnder(config, "prettier");
    const options = { ...(await resolveConfig(space.path("a.md"))), parser: "markdown" };
    const formatted = await format(space.read("a.md"), options);
    space.write({ "a.md": formatted });
    expect(space.findings()).toEqual([]);
    expect(await format(formatted, options)).toBe(formatted);
  });

  it("is said to clash with a style that it has no option for", () => {
    expect(fixedUnder("profile: agent\n", "prettier").notes).toContain("no option for table_style: compact");
  });

  it("gets an override for MkDocs in the manifest that holds its settings", async () => {
    const space = workspace({ "package.json": '{"prettier": {"semi": false}}', "mkdocs.yml": "", "docs/a.md": "" });
    space.run("init --lint-config prettier");
    expect(await resolveConfig(space.path("docs/a.md"))).toEqual({ semi: false, tabWidth: 4 });
    expect(await resolveConfig(space.path("a.js"))).toEqual({ semi: false });
  });

  it("keeps a config that is a program, and is not shadowed", () => {
    const space = workspace({ "prettier.config.js": "export default {};" });
    expect(space.run("init --lint-config prettier").stderr).toContain("prettier.config.js is not edited");
    expect(existsSync(space.path(".prettierrc.json"))).toBe(false);
  });
});

it.each([CONTRARY, "profile: portable\nlist_indent: 2\n"])("remark prints what check accepts under %j", (config) => {
  const space = fixedUnder(config, "remark", PROSE);
  const { settings } = JSON.parse(space.read(".remarkrc.json"));
  space.write({ "a.md": toMarkdown(fromMarkdown(space.read("a.md")), settings) });
  expect(space.findings()).toEqual([]);
});

it("writes three configs at once that agree with each other, and stay as they are", () => {
  const space = fixedUnder("profile: portable\n", "markdownlint,remark,prettier");
  expect(JSON.parse(space.read(".markdownlint.json")).MD049).toEqual({ style: "underscore" });
  expect(JSON.parse(space.read(".remarkrc.json")).settings.emphasis).toBe("_");
  expect(space.run("init --lint-config markdownlint,remark,prettier").stdout).toMatch(/^(?:Kept .*\n)+$/);
});
