import { posix } from "node:path";
import type { InstructionFile, Role, Use } from "../../../engine/surroundings.ts";
import { RULE_FOLDERS } from "../../../rules/instructions/ignored-file.ts";
import type { Sources } from "../loading/sources.ts";
import { folderOf, foldersDownTo } from "../paths.ts";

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

const SKILL_PLACES = ["claude", "agents", "cursor", "codex", "github", "gemini", "windsurf", "cline", "clinerules"].map(
  (tool) => `.${tool}/skills`,
);

/** Every instruction file in `folders`, once for each role. `named` are the names that the project's settings give. */
export function findUses(
  sources: Sources,
  folders: readonly string[],
  named: readonly (readonly [name: string, role: Role])[],
): Use[] {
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
      .flatMap((file): Use[] => (file === path ? [] : [{ path: file, role: "bundled", folder: folderOf(path) }])),
  );
  const all = [...found.map(withClineRole), ...skills, ...bundled];
  // Reversed, so that the first sighting wins: `.claude/CLAUDE.md` holds for the folder above it.
  return [...new Map(all.toReversed().map((file) => [`${file.role} ${file.path}`, file])).values()].reverse();
}

function withClineRole(file: Use): Use {
  return /\.clinerules\/(?:workflows|hooks|skills)\//.test(file.path) ? { ...file, role: "prompt" } : file;
}

function skillsIn(sources: Sources, folders: readonly string[]): Use[] {
  const installed = folders.flatMap((folder) =>
    SKILL_PLACES.flatMap((place) => {
      const role: Role = place.startsWith(".claude/") ? "claude-skill" : "skill";
      return sources.filesUnder(posix.join(folder, place), /^SKILL\.md$/).map((path) => ({ path, role, folder }));
    }),
  );
  const known = new Set(installed.map(({ path }) => sources.real(path)));
  const loose = folders
    .map((folder): Use => ({ path: posix.join(folder, "SKILL.md"), role: "loose-skill", folder: "" }))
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

/** The files that lie where a tool looks, under a name that it passes over. By real path. */
export function findStrays(
  sources: Sources,
  folders: readonly string[],
  uses: readonly Use[],
): Map<string, InstructionFile["stray"]> {
  const known = new Set(uses.map(({ path }) => sources.real(path)));
  const isMentioned = (name: string): boolean =>
    uses.some(({ path, role }) => role !== "bundled" && sources.text(path)?.includes(name));
  const strays = new Map<string, InstructionFile["stray"]>();
  const collect = (folder: string, place: string, names: RegExp, isMeantSo: (path: string) => boolean): void => {
    for (const path of sources.filesUnder(posix.join(folder, place), names)) {
      const real = sources.real(path);
      if (!known.has(real) && !strays.has(real) && !isMeantSo(path))
        strays.set(real, { place, name: posix.basename(path) });
    }
  };
  for (const folder of folders) {
    for (const { place, wrongEnding } of RULE_FOLDERS)
      collect(folder, place, wrongEnding, (path) => /\/README\.md$/i.test(path) || isMentioned(posix.basename(path)));
    for (const place of SKILL_PLACES)
      collect(folder, place, /^skill\.md$/i, (path) => sources.hasFile(`${folderOf(path)}/SKILL.md`));
  }
  return strays;
}
