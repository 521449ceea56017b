import { posix } from "node:path";
import { folderOf } from "../items.ts";
import { foldersDownTo, type Sources } from "../loading/sources.ts";

/** Who reads a file, and as what. */
export type Role =
  | "claude-memory"
  | "claude-rule"
  | "claude-command"
  | "cursor-rule"
  | "cursorrules"
  | "copilot-rule"
  | "windsurf-rule"
  | "cline-rule"
  | "agents-md"
  | "gemini-memory"
  | "prompt"
  | SkillRole
  /** One of a skill's other files. */
  | "bundled";

/** `skill` is held to the specification. A `loose-skill` lies in a plugin or a collection, for any tool to install. */
export type SkillRole = "skill" | "claude-skill" | "loose-skill";

export interface InstructionFile {
  /** As the tool finds it, which may be through a link. */
  readonly path: string;
  readonly role: Role;
  /** The folder that it holds for, and that its globs start from. Of a bundled file, its skill's. */
  readonly folder: string;
}

const FOLDERS: readonly (readonly [place: string, names: RegExp, role: Role])[] = [
  [".claude/rules", /\.md$/, "claude-rule"],
  [".claude/commands", /\.md$/, "claude-command"],
  [".claude/agents", /\.md$/, "prompt"],
  [".cursor/rules", /\.mdc$/, "cursor-rule"],
  [".cursor/commands", /\.md$/, "prompt"],
  [".github/instructions", /\.instructions\.md$/, "copilot-rule"],
  [".github/prompts", /\.prompt\.md$/, "prompt"],
  [".github/agents", /\.md$/, "prompt"],
  [".gemini/commands", /\.toml$/, "prompt"],
  [".windsurf/rules", /\.md$/, "windsurf-rule"],
  [".windsurf/workflows", /\.md$/, "prompt"],
  [".devin/rules", /\.md$/, "windsurf-rule"],
  [".clinerules", /\.(?:md|txt)$/, "cline-rule"],
];

const FILES: readonly (readonly [name: string, role: Role])[] = [
  ["CLAUDE.md", "claude-memory"],
  ["CLAUDE.local.md", "claude-memory"],
  [".claude/CLAUDE.md", "claude-memory"],
  [".cursorrules", "cursorrules"],
  [".windsurfrules", "prompt"],
  [".clinerules", "prompt"],
  [".github/copilot-instructions.md", "prompt"],
  ["GEMINI.md", "gemini-memory"],
];

export const SKILL_PLACES = [
  "claude",
  "agents",
  "cursor",
  "codex",
  "github",
  "gemini",
  "windsurf",
  "cline",
  "clinerules",
].map((tool) => `.${tool}/skills`);

export function isSkillRole(role: Role): role is SkillRole {
  return role.endsWith("skill");
}

/** Every instruction file in `folders`, once for each role. `named` are the names that the project's settings give. */
export function inventory(
  sources: Sources,
  folders: readonly string[],
  named: readonly (readonly [name: string, role: Role])[],
): InstructionFile[] {
  const found = folders.flatMap((folder) => [
    ...[...FILES, ...named]
      .map(([name, role]) => ({ path: posix.join(folder, name), role, folder }))
      .filter(({ path }) => sources.hasFile(path)),
    ...FOLDERS.flatMap(([place, names, role]) =>
      sources.filesUnder(posix.join(folder, place), names).map((path) => ({ path, role, folder })),
    ),
  ]);
  const skills = skillsIn(sources, folders);
  const bundled = skills.flatMap(({ path }) =>
    // Around a SKILL.md in the root lies the whole project.
    (path === "SKILL.md" ? ["scripts", "references", "assets"] : [folderOf(path)])
      .flatMap((home) => sources.filesUnder(home))
      .flatMap((file): InstructionFile[] =>
        file === path ? [] : [{ path: file, role: "bundled", folder: folderOf(path) }],
      ),
  );
  const all = [...found.map(withClineRole), ...skills, ...bundled];
  // Reversed, so that the first sighting wins: `.claude/CLAUDE.md` holds for the folder above it.
  return [...new Map(all.toReversed().map((file) => [`${file.role} ${file.path}`, file])).values()].reverse();
}

function withClineRole(file: InstructionFile): InstructionFile {
  return /\.clinerules\/(?:workflows|hooks|skills)\//.test(file.path) ? { ...file, role: "prompt" } : file;
}

function skillsIn(sources: Sources, folders: readonly string[]): InstructionFile[] {
  const installed = folders.flatMap((folder) =>
    SKILL_PLACES.flatMap((place) => {
      const role: Role = place.startsWith(".claude/") ? "claude-skill" : "skill";
      return sources.filesUnder(posix.join(folder, place), /^SKILL\.md$/).map((path) => ({ path, role, folder }));
    }),
  );
  const known = new Set(installed.map(({ path }) => sources.real(path)));
  const loose = folders
    .map((folder): InstructionFile => ({ path: posix.join(folder, "SKILL.md"), role: "loose-skill", folder: "" }))
    .filter(({ path }) => sources.hasFile(path) && !known.has(sources.real(path)));
  const skills = [...installed, ...loose];
  const homes = new Set(skills.map(({ path }) => folderOf(path)));
  // A SKILL.md inside a skill is one of its files.
  return skills.filter(
    ({ path }) =>
      !foldersDownTo(folderOf(path))
        .slice(1, -1)
        .some((above) => homes.has(above)),
  );
}
