import type { Format } from "../format.ts";
import { toYaml, withFrontMatter } from "../front-matter.ts";
import { asCommaList } from "../globs.ts";
import { isRule, itemAt, RULE_TYPES } from "../items.ts";
import { globsOf } from "../scope.ts";
import { followPointer, joined } from "./shared/folder-files.ts";
import { planRules, readRules } from "./shared/rule-files.ts";

const [MAIN, RULES, ENDING] = [".github/copilot-instructions.md", ".github/instructions", ".instructions.md"];

export const copilot: Format = {
  id: "copilot",
  alsoReadsAgentsMd: true,
  name: "GitHub Copilot",
  supports: RULE_TYPES,
  pathPatterns: { prefixes: [`${RULES}/`], extensions: [".md"] },
  read(reading) {
    reading.add(MAIN, (text) => {
      const { content, pointsTo } = followPointer(reading.tree, MAIN, text);
      return itemAt(MAIN, {
        type: "global-prompt",
        name: "copilot-instructions",
        content,
        metadata: pointsTo ? { pointsTo } : {},
      });
    });
    readRules(reading, {
      path: RULES,
      pattern: /\.instructions\.md$/,
      nests: false,
      activation(fields) {
        const globs = fields.globs("applyTo");
        if (globs.includes("**")) return "always";
        return globs.length > 0 ? globs : fields.text("description") ? "on-request" : "manual";
      },
    });
  },
  writer: {
    plan(items, plan) {
      const rules = items.filter(isRule);
      const always = rules.filter((rule) => !globsOf(rule));
      if (always.length > 0) plan.add({ path: MAIN, items: always, render: joined });
      planRules(rules.filter(globsOf), { folder: RULES, ending: ENDING, firstSuffix: 2, render: renderRule }, plan);
    },
    owns: () => true,
    importBase: () => undefined,
  },
};

function renderRule(content: string, globs: readonly string[] = [], description?: string): string {
  return withFrontMatter(`${toYaml({ description })}applyTo: ${JSON.stringify(asCommaList(globs))}\n`, content);
}
