import { posix } from "node:path";
import type { Format } from "../format.ts";
import { toYaml, withFrontMatter } from "../front-matter.ts";
import { asCommaList } from "../globs.ts";
import { type AgentIgnore, ITEM_TYPES, isIgnore, isRule, isSkill, type Skill } from "../items.ts";
import { isManual } from "../scope.ts";
import type { Plan } from "../writing/plan.ts";
import { folderRule } from "./shared/folder-files.ts";
import { missingFrom, patternsIn, readIgnoreFile } from "./shared/ignore-files.ts";
import { planRules, readRules } from "./shared/rule-files.ts";
import { keysAmong, planSkills, readCommands, readSkills, SHARED_SKILLS } from "./shared/skills.ts";

const [RULES, SKILLS, IGNORE] = [".cursor/rules", ".cursor/skills", ".cursorignore"];
/** Keys of Claude Code that change what a skill does. */
const IGNORED_KEYS = [
  "hooks",
  "user-invocable",
  "when_to_use",
  "disallowed-tools",
  "model",
  "effort",
  "context",
  "agent",
  "background",
  "shell",
  "arguments",
];

export const cursor: Format = {
  id: "cursor",
  alsoReadsAgentsMd: true,
  name: "Cursor",
  supports: ITEM_TYPES,
  pathPatterns: { prefixes: [`${RULES}/`, `${SKILLS}/`], extensions: [".mdc", ".md"] },
  places: [".cursorrules", ".cursor", IGNORE, ".cursorindexingignore", SHARED_SKILLS],
  read(reading) {
    for (const folder of reading.tree.folders) {
      const path = posix.join(folder, ".cursorrules");
      reading.add(path, (text) => folderRule(path, text));
    }
    readRules(reading, {
      path: RULES,
      pattern: /\.mdc$/,
      nests: true,
      activation(fields) {
        const globs = fields.globs("globs");
        if (fields.flag("alwaysApply")) return "always";
        return globs.length > 0 ? globs : fields.text("description") ? "on-request" : "manual";
      },
    });
    for (const place of [SKILLS, SHARED_SKILLS]) readSkills(reading, place);
    readCommands(reading, ".cursor/commands");
    for (const folder of reading.tree.folders) readIgnoreFile(reading, IGNORE, folder);
  },
  writer: {
    plan(items, plan) {
      planRules(items.filter(isRule), { folder: RULES, ending: ".mdc", firstSuffix: 2, render: renderRule }, plan);
      planSkills(items.filter(isSkill), SKILLS, 2, plan);
      for (const skill of items.filter(isSkill)) warnOfClaudeFeatures(skill, plan);
      const ignores = items.filter(isIgnore);
      if (ignores.length > 0)
        plan.add({
          path: IGNORE,
          items: ignores,
          isEdited: true,
          render: (_, existing) => withPatterns(existing ?? "", ignores),
        });
    },
    owns: (path) => path.startsWith(`${RULES}/`) || `/${path}`.includes(`/${SKILLS}/`),
    importBase: (path) => (path.endsWith(".mdc") ? "root" : undefined),
  },
};

/** Cursor reads it line by line, and would take quotes for part of a glob. */
function renderRule(content: string, globs: readonly string[] | undefined, description: string | undefined): string {
  const summary = toYaml({ description: description?.replace(/(?<!\s)\s*\n\s*/g, " ") });
  return withFrontMatter(`${summary}${globs ? `globs: ${asCommaList(globs)}\n` : ""}alwaysApply: ${!globs}\n`, content);
}

function warnOfClaudeFeatures(skill: Skill, plan: Plan): void {
  const features = [
    ...keysAmong(skill, IGNORED_KEYS),
    ...(skill.content.match(isManual(skill) ? /\$(?:ARGUMENTS|\d\b(?![.,]\d))/ : /\$ARGUMENTS/) ?? []),
  ];
  if (features.length === 0) return;
  const changesScope = features.includes("when_to_use") || features.includes("user-invocable");
  plan.warn(
    changesScope ? "scope-changed" : "approximated",
    skill,
    `Cursor does not act on ${features.join(", ")}. The text is kept.`,
  );
}

/** Adds and never removes, since a pattern that goes exposes its files. */
function withPatterns(existing: string, items: readonly AgentIgnore[]): string {
  const missing = missingFrom(
    patternsIn(existing),
    items.flatMap(({ patterns }) => patterns),
  );
  const lineEnd = existing.includes("\r\n") ? "\r\n" : "\n";
  const joint = missing.length > 0 && /[^\n\uFEFF]$/.test(existing) ? lineEnd : "";
  return existing + joint + missing.map((pattern) => pattern + lineEnd).join("");
}
