import { replace } from "../../document/edit.ts";
import { fencesOf } from "../../document/fences.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { withoutTrait } from "../restylings.ts";

export const fenceLanguage = defineRule({
  id: "fence-language",
  aliases: ["MD040", "fenced-code-language", "code-blocks"],
  severity: "error",
  cause: "other",
  fixes: ["restyle"],
  concerns: "style",
  summary: "A fence with no language",
  why: "The language drives highlighting, and tells a model what it is reading. The fix names it where it is evident, and else writes `text`.",
  advice: "Name a language on every fence.",
  examples: [{ bad: "```\nnpm install\n```\n", good: "```sh\nnpm install\n```\n" }],
  check({ document, report }) {
    for (const { node, opener, run } of fencesOf(document)) {
      if (node.lang) continue;
      const language = evidentLanguage(node.value);
      const edit = replace({ start: opener.start + run.length, end: opener.end }, language);
      report({
        at: opener,
        message: "This fence names no language",
        fix: restyle(`Name it ${language}`, edit, anyLanguage),
      });
    }
  },
});

export const anyLanguage = withoutTrait("code", "lang");

/** The language of a block of code where it is evident, and else `text`. */
export function evidentLanguage(code: string): string {
  const text = code.trim().slice(0, 5000);
  const commands = text.split(/(?<!\\)\n/).filter((line) => !/^\s*(?:#|$)/.test(line));
  if (commands.length > 0 && commands.every((line) => SHELL_COMMAND.test(line))) return "sh";
  if (/^[{[]/.test(text) && isJson(code)) return "json";
  return SIGNATURES.find(([, pattern]) => pattern.test(text))?.[0] ?? "text";
}

const SHELL_COMMAND =
  /^(?:sudo )?(?:npm|npx|pnpm|yarn|bun|pip3?|uv|git|gh|cd|mkdir|curl|wget|docker|kubectl|cargo|brew|apt(?:-get)?|chmod|export [A-Z_]+=|dotnet|terraform|az|aws)(?: |\b(?<==))/;

/** The first that matches names the language. */
const SIGNATURES: readonly (readonly [language: string, pattern: RegExp])[] = [
  ["python", /^#!.*python/],
  ["js", /^#!.*node/],
  ["sh", /^#!.*\b(?:ba|z)?sh\b/],
  ["console", /^\$ \S/],
  ["php", /^<\?php/],
  ["xml", /^<\?xml/],
  ["html", /^<(?:!doctype html|html)\b/i],
  ["diff", /^(?:diff --git |--- \S.*\n\+\+\+ \S)/],
  ["python", /^(?:def \w+\(.*\).*:$|from [\w.]+ import \w)/m],
  ["go", /^package \w+\n[\s\S]*\nfunc /],
  ["rust", /^fn main\(\) \{/m],
  ["sql", /^(?:SELECT .*(?:\s|\n\s+)FROM|CREATE TABLE|INSERT INTO) /],
  ["dockerfile", /^FROM \S.*\n[\s\S]*^(?:RUN|COPY|CMD) /m],
];

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
