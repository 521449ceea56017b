import { posix } from "node:path";
import { linksOf, localAddress } from "../../../document/links.ts";
import type {
  CodexCut,
  HiddenFile,
  Import,
  ImportGraph,
  InstructionFile,
  Role,
  Use,
} from "../../../engine/surroundings.ts";
import { groupedBy } from "../../../workspace/groups.ts";
import { isProse, type Sources } from "../loading/sources.ts";
import {
  CLAUDE_IMPORTS,
  type CodexSettings,
  CURSOR_IMPORTS,
  claudeFileHiding,
  codexChain,
  codexSettings,
  GEMINI_IMPORTS,
  geminiNames,
} from "../loading/tools.ts";
import { folderOf, foldersDownTo } from "../paths.ts";
import { findStrays, findUses } from "./inventory.ts";
import type { ProjectFiles } from "./project-files.ts";

/** All that an agent may read in a project, by real path. */
export interface Facts {
  /** The instruction files, which must be text. */
  readonly instructions: ReadonlySet<string>;
  /** What they import or bundle, which may be anything. */
  readonly attachments: ReadonlySet<string>;
  about(path: string): InstructionFile;
}

/** Gathers what the rules of `rules/instructions` cannot see in one document. It judges nothing. */
export function gatherFacts(sources: Sources, project: ProjectFiles): Facts {
  const codex = codexSettings(sources);
  const uses = findUses(sources, project.folders, [
    ...codex.names.map((name) => [name, "agents-md"] as const),
    ...geminiNames(sources).map((name) => [name, "gemini-memory"] as const),
  ]);
  const withRole = (...roles: Role[]): Use[] => uses.filter(({ role }) => roles.includes(role));
  const realPathOf = ({ path }: Use): string => sources.real(path);

  const agentsFiles = withRole("agents-md").filter(({ path }) => posix.basename(path) === "AGENTS.md");
  const fallbacks = agentsFiles.filter(({ folder }) => claudeFileHiding(sources, folder) === undefined);
  const claudeFiles = [...withRole("claude-memory", "claude-rule"), ...fallbacks];
  const claude = importGraph(sources, "Claude Code", claudeFiles, CLAUDE_IMPORTS.hops);
  const gemini = importGraph(sources, "Gemini CLI", withRole("gemini-memory"), GEMINI_IMPORTS.hops);
  const cursorFiles = filesLoadedFrom(sources, withRole("cursor-rule", "cursorrules"), CURSOR_IMPORTS.hops);

  const strays = findStrays(sources, project.folders, uses);
  const usesByPath = groupedBy(uses, realPathOf);
  const hiddenByPath = groupedBy(hiddenFiles(sources, agentsFiles, claude.files), ({ hiddenBy }) =>
    sources.real(hiddenBy),
  );
  // Not a skill's own `.env` or virtual environment.
  const bundled = withRole("bundled").filter(
    ({ path, folder }) => !project.isUntracked(path, posix.join(folder, "SKILL.md")),
  );
  return {
    instructions: new Set([...uses.filter(({ role }) => role !== "bundled").map(realPathOf), ...strays.keys()]),
    attachments: new Set([...bundled.map(realPathOf), ...claude.files, ...gemini.files, ...cursorFiles]),
    about(path) {
      const own = usesByPath.get(path) ?? [];
      const importGraphs = [claude, gemini].filter(({ files }) => files.has(path));
      return {
        path,
        uses: own,
        imports: importGraphs.length > 0 || cursorFiles.has(path) ? sources.imports(path) : [],
        importGraphs,
        stray: strays.get(path),
        codexCuts: own.flatMap((use) => codexCut(sources, codex, use) ?? []),
        hides: hiddenByPath.get(path) ?? [],
        project,
      };
    },
  };
}

function importGraph(sources: Sources, tool: string, starts: readonly Use[], maxHops: number): ImportGraph {
  const files = filesLoadedFrom(sources, starts, maxHops);
  const circles = new Map<Import, string[]>();
  const done = new Set<string>();
  const trail: string[] = [];
  const follow = (path: string): void => {
    if (done.has(path) || !files.has(path)) return;
    done.add(path);
    trail.push(path);
    for (const found of sources.imports(path)) {
      if (found.target === undefined) continue;
      const from = trail.indexOf(found.target);
      if (from === -1) follow(found.target);
      else circles.set(found, [...trail.slice(from), found.target]);
    }
    trail.pop();
  };
  for (const path of files) follow(path);
  return { tool, maxHops, files, circles };
}

/** Breadth first, so that each file is reached by its fewest hops. */
function filesLoadedFrom(sources: Sources, starts: readonly Use[], maxHops: number): Set<string> {
  const hopsTo = new Map(starts.map(({ path }) => [sources.real(path), 0]));
  for (const [path, hops] of hopsTo) {
    if (hops === maxHops) continue;
    for (const { target } of sources.imports(path))
      if (target !== undefined && !hopsTo.has(target)) hopsTo.set(target, hops + 1);
  }
  return new Set(hopsTo.keys());
}

function hiddenFiles(sources: Sources, agentsFiles: readonly Use[], loaded: ReadonlySet<string>): HiddenFile[] {
  const prose = [...loaded].filter(isProse);
  const linked = new Set(prose.flatMap((path) => linkedFrom(sources, path)));
  return agentsFiles.flatMap(({ path, folder }) => {
    const hiddenBy = claudeFileHiding(sources, folder);
    if (hiddenBy === undefined) return [];
    const [real, text] = [sources.real(path), sources.text(path)?.trim() ?? ""];
    const isConverted = loaded.has(posix.join(".claude/rules", folder, "AGENTSMD.md"));
    const isLoadedAnyway =
      loaded.has(real) || linked.has(real) || isConverted || prose.some((other) => sources.text(other)?.includes(text));
    return { path, text, hiddenBy, isLoadedAnyway };
  });
}

function linkedFrom(sources: Sources, path: string): string[] {
  const document = sources.text(path)?.includes("AGENTS.md") ? sources.document(path) : undefined;
  return (document ? linksOf(document) : []).flatMap(({ url }) => {
    const written = localAddress(url)?.path;
    return written ? sources.real(posix.join(written.startsWith("/") ? "." : folderOf(path), written)) : [];
  });
}

function codexCut(sources: Sources, settings: CodexSettings, { role, folder, path }: Use): CodexCut | undefined {
  const file = role === "agents-md" ? codexChain(sources, settings, foldersDownTo(folder)).at(-1) : undefined;
  if (file?.path !== path || file.lostBytes === 0) return undefined;
  return { offset: file.kept.length, lostBytes: file.lostBytes, budget: settings.budget, spentAbove: file.spentAbove };
}
