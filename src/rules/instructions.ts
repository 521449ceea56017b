import type { Rule } from "../engine/rule.ts";

/**
 * The rules of `agents check`. Their faults lie between files, so `agents/checks` finds them and hands them in
 * with the surroundings. They are in no profile, and are named here so that configs and comments know them.
 */
function instructionRule(
  description: Pick<Rule, "id" | "severity" | "summary" | "why" | "examples">,
): Rule<Record<never, never>> {
  const rule: Rule<Record<never, never>> = {
    ...description,
    cause: "other",
    fixes: [],
    check({ document, surroundings, report }) {
      if (!document.parent) for (const fault of surroundings?.instructionFaults?.(rule.id) ?? []) report(fault);
    },
  };
  return rule;
}

const SKILL = ".agents/skills/pdf-forms/SKILL.md";
const SKILL_HEAD = "---\nname: pdf-forms\ndescription: Fills PDF forms.\n---\n";

export const agentFrontMatter = instructionRule({
  id: "agent-front-matter",
  severity: "error",
  summary: "Front matter that the agent it is written for cannot read",
  why: "The rule or skill then loads at the wrong times, or never, and no tool says so. Each file is held to its own tool: bare globs are right for Cursor and Windsurf, and are invalid YAML for the others.",
  examples: [
    { path: ".claude/rules/docs.md", bad: "---\npaths: **/*.md\n---\n", good: '---\npaths: "**/*.md"\n---\n' },
  ],
});

export const ignoredFile = instructionRule({
  id: "ignored-file",
  severity: "warning",
  summary: "A file among an agent's rules whose name keeps it from loading",
  why: "Cursor loads only `.mdc` from its rules, Claude Code only `.md`, and Copilot only `.instructions.md`. A skill's file must be `SKILL.md`, in capitals. A README, and a file that a rule refers to, are left alone.",
  examples: [
    {
      path: ".cursor/rules/main.mdc",
      files: { ".cursor/rules/style.md": "Use tabs.\n" },
      bad: "Keep to the style.\n",
      good: "Keep to @.cursor/rules/style.md.\n",
    },
  ],
});

export const skillName = instructionRule({
  id: "skill-name",
  severity: "error",
  summary: "A skill's name that the Agent Skills specification refuses",
  why: "A name has 1 to 64 of a-z, 0-9 and single inner hyphens, and is that of the skill's folder. Tools that keep to the specification skip any other skill. Claude Code needs no name.",
  examples: [{ path: SKILL, bad: SKILL_HEAD.replace("pdf-forms", "PDF Forms"), good: SKILL_HEAD }],
});

export const skillDescription = instructionRule({
  id: "skill-description",
  severity: "error",
  summary: "A skill's description that is missing or too long",
  why: "It is all that the model sees when it chooses a skill. The Agent Skills specification asks for 1 to 1,024 characters. Claude Code needs none, and cuts it, with `when_to_use`, at 1,536.",
  examples: [{ path: SKILL, bad: "---\nname: pdf-forms\n---\n", good: SKILL_HEAD }],
});

export const unmatchedGlob = instructionRule({
  id: "unmatched-glob",
  severity: "warning",
  summary: "A rule's glob that matches no file",
  why: "It never loads the rule. The usual causes are a folder that has moved, and `*.ts`, which matches in the root only. Globs for what git ignores are left alone.",
  examples: [
    {
      path: ".cursor/rules/types.mdc",
      files: { "src/main.ts": "" },
      bad: "---\nglobs: *.ts\n---\n",
      good: "---\nglobs: **/*.ts\n---\n",
    },
  ],
});

export const deadImport = instructionRule({
  id: "dead-import",
  severity: "error",
  summary: "An `@path` import that loads nothing",
  why: "The agent goes on without the text. The file is missing, or lies more hops away than the tool follows. Mentions, npm scopes, decorators, files that git ignores and paths outside the project are left alone.",
  examples: [
    {
      path: "CLAUDE.md",
      files: { "docs/style.md": "Use tabs.\n" },
      bad: "Follow @docs/styles.md.\n",
      good: "Follow @docs/style.md.\n",
    },
  ],
});

export const circularImport = instructionRule({
  id: "circular-import",
  severity: "warning",
  summary: "An `@path` import that leads back to its own file",
  why: "The tool breaks the circle where it meets it, so that import does nothing. Often another file was meant.",
  examples: [{ path: "CLAUDE.md", bad: "Keep @CLAUDE.md short.\n", good: "Keep `CLAUDE.md` short.\n" }],
});

export const missingSkillFile = instructionRule({
  id: "missing-skill-file",
  severity: "error",
  summary: "A skill that names a bundled file it lacks",
  why: "The agent fails at that step, or makes the file up. Links count, and paths such as `scripts/fill.py` in text and commands. Examples, outputs and files that the project has elsewhere are left alone.",
  examples: [
    {
      path: SKILL,
      files: { ".agents/skills/pdf-forms/scripts/fill.py": "" },
      bad: `${SKILL_HEAD}\nRun \`scripts/fil.py\`.\n`,
      good: `${SKILL_HEAD}\nRun \`scripts/fill.py\`.\n`,
    },
  ],
});

export const codexSizeLimit = instructionRule({
  id: "codex-size-limit",
  severity: "warning",
  summary: "Text past the point where Codex stops reading",
  why: "The AGENTS.md files from the root down to a folder share 32 KiB, or the `project_doc_max_bytes` of `.codex/config.toml`. Codex cuts the file that crosses it, and drops those below. The example has a limit of 20 bytes.",
  examples: [
    {
      path: "AGENTS.md",
      files: { ".codex/config.toml": "project_doc_max_bytes = 20\n" },
      bad: "Be sure always to run the tests.\n",
      good: "Run the tests.\n",
    },
  ],
});

export const hiddenAgentsMd = instructionRule({
  id: "hidden-agents-md",
  severity: "warning",
  summary: "A CLAUDE.md that keeps Claude Code from loading an AGENTS.md",
  why: "Claude Code reads AGENTS.md only where no CLAUDE.md, .claude/CLAUDE.md or CLAUDE.local.md lies beside or above it. Nothing is reported when Claude's files import it, link to it or hold its text.",
  examples: [
    {
      path: "CLAUDE.md",
      files: { "AGENTS.md": "Run the tests.\n" },
      bad: "Plan first.\n",
      good: "@AGENTS.md\n\nPlan first.\n",
    },
  ],
});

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
