import { posix } from "node:path";
import type { Report, Rule } from "../../../engine/rule.ts";
import * as rules from "../../../rules/instructions.ts";
import { folderOf } from "../items.ts";
import { CLAUDE_IMPORTS, hiderOf } from "../loading/claude.ts";
import { codexSettings } from "../loading/codex.ts";
import { GEMINI_IMPORTS, geminiNames } from "../loading/gemini.ts";
import type { Sources } from "../loading/sources.ts";
import { CURSOR_IMPORTS } from "../loading/tools.ts";
import { codexCutFaults } from "./codex-cut.ts";
import { Entries } from "./entries.ts";
import type { Fault } from "./fault.ts";
import { READERS, syntaxFault, valueFaults } from "./front-matter.ts";
import { GlobCheck } from "./globs.ts";
import { hiddenAgentsFaults } from "./hidden-agents.ts";
import { ignoredFileFaults } from "./ignored-files.ts";
import { ImportCheck, reachOf } from "./imports.ts";
import { type InstructionFile, inventory, isSkillRole, type Role } from "./inventory.ts";
import type { ProjectFiles } from "./project-files.ts";
import { missingFileFaults } from "./skill-files.ts";
import { descriptionFaults, nameFaults } from "./skill-keys.ts";

export interface Survey {
  /** The real paths of the instruction files, which must be text. */
  readonly instructions: ReadonlySet<string>;
  /** Those of what they import or bundle, which may be anything. */
  readonly attachments: ReadonlySet<string>;
  readonly faults: readonly Fault[];
}

/** Finds all that an agent may read in a project, and what is wrong with it. */
export function survey(sources: Sources, project: ProjectFiles): Survey {
  const codex = codexSettings(sources);
  const files = inventory(sources, project.folders, [
    ...codex.names.map((name) => [name, "agents-md"] as const),
    ...geminiNames(sources).map((name) => [name, "gemini-memory"] as const),
  ]);
  const withRole = (...roles: Role[]): InstructionFile[] => files.filter(({ role }) => roles.includes(role));
  const pathsOf = (some: readonly { path: string }[]): string[] => some.map(({ path }) => sources.real(path));

  const agentsFiles = withRole("agents-md").filter(({ path }) => posix.basename(path) === "AGENTS.md");
  const fallbacks = agentsFiles.filter(({ folder }) => hiderOf(sources, folder) === undefined);
  const claude = reachOf(
    sources,
    pathsOf([...withRole("claude-memory", "claude-rule"), ...fallbacks]),
    CLAUDE_IMPORTS.hops,
  );
  const gemini = reachOf(sources, pathsOf(withRole("gemini-memory")), GEMINI_IMPORTS.hops);
  const cursorRules = pathsOf(withRole("cursor-rule", "cursorrules"));
  const cursor = reachOf(sources, cursorRules, CURSOR_IMPORTS.hops);

  const [imports, globs] = [new ImportCheck(sources, project), new GlobCheck(project)];
  const faults = [
    ...files.flatMap((file) => faultsWithin(file, sources, project, globs)),
    ...ignoredFileFaults(sources, project.folders, files),
    ...imports.faults(claude, "Claude Code", CLAUDE_IMPORTS.hops),
    ...imports.faults(gemini, "Gemini CLI", GEMINI_IMPORTS.hops),
    ...cursorRules.flatMap((path) => imports.cursorFaults(path)),
    ...withRole("agents-md").flatMap(({ folder }) => codexCutFaults(sources, codex, folder)),
    ...hiddenAgentsFaults(sources, agentsFiles, claude),
  ];
  // Not a skill's own `.env` or virtual environment.
  const bundled = withRole("bundled").filter(
    ({ path, folder }) => !project.isLeftOutBeside(path, posix.join(folder, "SKILL.md")),
  );
  return {
    instructions: new Set(pathsOf([...files.filter(({ role }) => role !== "bundled"), ...faults])),
    attachments: new Set([...pathsOf(bundled), ...claude.keys(), ...gemini.keys(), ...cursor.keys()]),
    faults,
  };
}

function faultsWithin(file: InstructionFile, sources: Sources, project: ProjectFiles, globs: GlobCheck): Fault[] {
  const { role } = file;
  const [path, reader] = [sources.real(file.path), READERS[role]];
  const document = reader && sources.document(path);
  if (!reader || !document) return [];
  const as = (rule: Rule, reports: readonly Report[]): Fault[] => reports.map((report) => ({ ...report, rule, path }));
  const bundle = isSkillRole(role)
    ? as(rules.missingSkillFile, missingFileFaults(document, file, sources.tree, project))
    : [];
  // What unreadable front matter seems to say would only be echoes of that.
  const unreadable = syntaxFault(document, reader);
  if (unreadable) return [...as(rules.agentFrontMatter, [unreadable]), ...bundle];

  const entries = new Entries(document);
  const wrongValues = valueFaults(document, reader, role.endsWith("-rule"));
  const { globsKey } = reader;
  const hasGlobs = globsKey !== undefined && !wrongValues.some(({ at }) => at.start === entries.spanOf(globsKey).start);
  return [
    ...as(rules.agentFrontMatter, wrongValues),
    ...as(rules.unmatchedGlob, hasGlobs ? globs.faults(entries, globsKey, file) : []),
    ...as(rules.skillName, isSkillRole(role) ? nameFaults(entries, role, posix.basename(folderOf(file.path))) : []),
    ...as(rules.skillDescription, isSkillRole(role) ? descriptionFaults(entries, role) : []),
    ...bundle,
  ];
}
