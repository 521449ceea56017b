import { posix } from "node:path";
import type { Format } from "../format.ts";
import { toYaml, withFrontMatter } from "../front-matter.ts";
import { globWithin } from "../globs.ts";
import { ITEM_TYPES, isIgnore, isRule, isSkill, itemAt } from "../items.ts";
import { PERSONAL_FILE, type Reading } from "../reading.ts";
import { planDenials, readDenials } from "./claude-settings.ts";
import { followPointer, nestingOf } from "./shared/folder-files.ts";
import { planRules, readRules } from "./shared/rule-files.ts";
import { planSkills, readCommands, readSkills } from "./shared/skills.ts";

const [RULES, SKILLS] = [".claude/rules", ".claude/skills"];

export const claude: Format = {
  id: "claude",
  alsoReadsAgentsMd: true,
  name: "Claude Code",
  supports: ITEM_TYPES,
  pathPatterns: { prefixes: [`${RULES}/`, `${SKILLS}/`], extensions: [".md"] },
  places: ["CLAUDE.md", ".claude", ".mcp.json"],
  read(reading) {
    for (const folder of reading.tree.folders) readMemory(reading, folder);
    readRules(reading, {
      path: RULES,
      pattern: /\.md$/,
      nests: true,
      activation: (fields) => (fields.globs("paths").length > 0 ? fields.globs("paths") : "always"),
    });
    readSkills(reading, SKILLS);
    readCommands(reading, ".claude/commands");
    readDenials(reading);
  },
  writer: {
    plan(items, plan) {
      planRules(items.filter(isRule), { folder: RULES, ending: ".md", firstSuffix: 1, render: renderRule }, plan);
      planSkills(items.filter(isSkill), SKILLS, 1, plan);
      planDenials(items.filter(isIgnore), plan);
    },
    owns: (path) => path.startsWith(`${RULES}/`) || `/${path}`.includes(`/${SKILLS}/`),
    importBase: () => "file",
  },
};

function readMemory(reading: Reading, folder: string): void {
  const { tree } = reading;
  // Output that is read back has the tool's own folders among the project's.
  if (/(?:^|\/)\.claude(?:\/|$)/.test(folder)) return;
  for (const name of ["CLAUDE.md", ".claude/CLAUDE.md"]) {
    const path = posix.join(folder, name);
    reading.add(path, (text) => {
      const { content, pointsTo } = followPointer(tree, path, text);
      const shared = {
        content,
        relativeDir: folder,
        metadata: { ...nestingOf(folder), ...(pointsTo && { pointsTo }) },
      };
      // A nested prompt holds where its file lies, which for this one is the wrong folder.
      return folder && name !== "CLAUDE.md"
        ? itemAt(path, { type: "file-rule", globs: [globWithin(folder)], ...shared })
        : itemAt(path, { type: "global-prompt", name: "CLAUDE", ...shared });
    });
  }
  for (const name of ["CLAUDE.local.md", ".claude/settings.local.json"])
    reading.leaveOut(posix.join(folder, name), PERSONAL_FILE);
}

function renderRule(content: string, globs: readonly string[] | undefined, description: string | undefined): string {
  const paths = globs ? `paths:\n${globs.map((glob) => `  - ${JSON.stringify(glob)}\n`).join("")}` : "";
  return withFrontMatter(toYaml({ description }) + paths, content);
}
