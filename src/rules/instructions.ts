import type { Rule } from "../engine/rule.ts";
import { agentFrontMatter } from "./instructions/agent-front-matter.ts";
import { codexSizeLimit } from "./instructions/codex-size-limit.ts";
import { hiddenAgentsMd } from "./instructions/hidden-agents-md.ts";
import { ignoredFile } from "./instructions/ignored-file.ts";
import { circularImport, deadImport } from "./instructions/imports.ts";
import { missingSkillFile } from "./instructions/missing-skill-file.ts";
import { skillDescription, skillName } from "./instructions/skill-keys.ts";
import { unmatchedGlob } from "./instructions/unmatched-glob.ts";

/** They are in no profile, since only `agents check` gathers the facts that they need. */
export const INSTRUCTION_RULES: readonly Rule[] = [
  agentFrontMatter,
  ignoredFile,
  skillName,
  skillDescription,
  unmatchedGlob,
  deadImport,
  circularImport,
  missingSkillFile,
  codexSizeLimit,
  hiddenAgentsMd,
];
