import { parse as parseToml, stringify as stringifyToml } from "smol-toml";
import { parse as parseYaml, stringify as stringifyYaml } from "yaml";
import { replace } from "../../document/edit.ts";
import type { Restyling } from "../../document/shape.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";

export const frontMatterFormat = defineRule({
  id: "front-matter-format",
  severity: "error",
  cause: "other",
  fixes: ["restyle"],
  concerns: "style",
  stage: "front-matter",
  summary: "Front matter in another language than `frontmatter_format`",
  why: "Off until that is set. Front matter with comments, or with values that the other language cannot hold exactly, is reported without a fix. Prompts are exempt, since agents read only YAML.",
  options: { frontmatterFormat: oneOf("The language of front matter, or none", ["yaml", "toml", "json", "none"]) },
  examples: [
    { style: { frontmatterFormat: "yaml" }, bad: '+++\ntitle = "Setup"\n+++\n', good: "---\ntitle: Setup\n---\n" },
  ],
  check({ document, target, options: { frontmatterFormat: wanted }, report }) {
    const { frontMatter } = document;
    if (!wanted || !frontMatter || !target.isRendered) return;
    const body = document.slice(frontMatter.body);
    const format = frontMatter.format === "yaml" && body.startsWith("{") ? "json" : frontMatter.format;
    if (format === wanted || body.trim() === "") return;
    const at = document.lines.get(1);
    if (wanted === "none") return report({ at, message: "The house style has no front matter" });
    const text = convertFrontMatter(document.slice(frontMatter), wanted);
    const name = wanted.toUpperCase();
    report({
      at,
      message: `This front matter is ${format.toUpperCase()}, and the house style is ${name}`,
      fix: text === undefined ? undefined : restyle(`Write it as ${name}`, replace(frontMatter, text), asData),
    });
  },
});

const WRITERS = {
  yaml: (data: unknown) => `---\n${stringifyYaml(data, { lineWidth: 0 })}---`,
  toml: (data: unknown) => `+++\n${stringifyToml(data).trimEnd()}\n+++`,
  // JSON is YAML too, so between these markers every reader of front matter takes it.
  json: (data: unknown) => `---\n${JSON.stringify(data, undefined, 2)}\n---`,
};

const COMMENT = /(?:^|\s)#/;
/** Digits that parsing drops: `version: 1.10`, `zip: 01234`, or an id of sixteen digits. */
const INEXACT_NUMBER = /\d\.\d*0\b|[:=] 0\d|\d{16}/;

/** Nothing if the other language would lose any of it. */
export function convertFrontMatter(source: string, format: keyof typeof WRITERS): string | undefined {
  const unquoted = source.replace(/"[^"\n]*"|'[^'\n]*'/g, "");
  if (COMMENT.test(unquoted) || INEXACT_NUMBER.test(unquoted)) return undefined;
  try {
    return WRITERS[format](dataOf(source));
  } catch {
    // Invalid front matter has its own rule, and TOML has no null.
    return undefined;
  }
}

function dataOf(source: string): unknown {
  const body = source.slice(source.indexOf("\n") + 1, source.lastIndexOf("\n") + 1);
  return source.startsWith("+++") ? parseToml(body) : parseYaml(body, { logLevel: "error" });
}

/** Compares front matter by its values. Keys are sorted, since TOML puts tables last. */
export const asData: Restyling = (shape) => {
  if (shape.type !== "frontMatter") return [shape];
  const sorted = (_: string, value: unknown): unknown =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))
      : value;
  return [{ ...shape, value: JSON.stringify(dataOf(shape.value ?? ""), sorted) }];
};
