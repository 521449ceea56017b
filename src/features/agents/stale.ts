import { rmdirSync, rmSync } from "node:fs";
import { explainFailure } from "../../workspace/errors.ts";
import { unlessFailing } from "../../workspace/file-tree.ts";
import { relativePath } from "../../workspace/paths.ts";
import { discoverSources } from "./discovery.ts";
import type { Format } from "./format.ts";
import { ruleName } from "./formats/shared/rule-files.ts";
import { folderOf, type Item, isIgnore, isSkill, SKILL_TYPES } from "./items.ts";
import { type Emission, type Warning, warning } from "./plugin.ts";
import type { RootTree } from "./tree.ts";
import { backupPath, committedAmong, saveBackup } from "./writing/backups.ts";
import { filesBehind } from "./writing/guards.ts";

export interface Side {
  readonly format: Format;
  readonly tree: RootTree;
}

/**
 * The target's files that this conversion could have written, and no longer does.
 * Outputs bear no mark, so a rule written there by hand looks the same.
 */
export function staleFiles(source: Side, items: readonly Item[], target: Side, emission: Emission): string[] {
  const { tree, format } = target;
  const outputs = emission.written.flatMap(({ path, type }) =>
    type === "agent-ignore" ? [] : relativePath(tree.root, path),
  );
  const current = new Set(outputs.map((path) => path.toLowerCase()));
  // Their source is not gone: git ignores it.
  const withheld = new Set(emission.warnings.map(({ details }) => details?.withheldFrom));
  const sources = filesBehind(items, source.tree);
  const isSource = (path: string): boolean => sources.has(tree.identity(path) ?? "");
  const hasSkills = items.some(isSkill) || source.format.supports.some((type) => SKILL_TYPES.includes(type));
  const unclaimed = discoverSources(tree, format).items.flatMap((item) => {
    const path = item.sourcePath as string;
    if (!format.writer?.owns(path) || item.metadata.pointsTo || isSource(path)) return [];
    if (!couldComeFrom(source.format, hasSkills, item) || (withheld.has(path) && !current.has(path.toLowerCase())))
      return [];
    const bundled =
      item.type === "agent-skill-io" ? (item.resources ?? []).map((name) => `${folderOf(path)}/${name}`) : [];
    // What is reached through a link was put there by someone else.
    return [path, ...bundled].filter((file) => !current.has(file.toLowerCase()) && tree.real(file) === file);
  });
  if (unclaimed.length === 0) return [];
  // Where git sees the outputs, a file among them that it ignores is someone's own.
  const ignored = tree.ignoredOutputs([...outputs, ...unclaimed]);
  const ignoresOutputs = outputs.length > 0 && outputs.every((path) => ignored.has(path));
  return unclaimed.filter((path) => ignoresOutputs || !ignored.has(path));
}

function couldComeFrom({ soleRuleName }: Format, hasSkills: boolean, item: Item): boolean {
  const path = item.sourcePath as string;
  if (isIgnore(item)) return false;
  if (isSkill(item)) return path.endsWith("/SKILL.md") && hasSkills;
  const isNamedBySource = /^\.\w+\/(?:rules|instructions)\//.test(path);
  return !soleRuleName || !isNamedBySource || ruleName(item) === soleRuleName;
}

export interface Removal {
  readonly path: string;
  readonly backup?: string;
}

/** Saves what git could not bring back, and takes along the folders that are left empty. */
export function removeFiles(
  tree: RootTree,
  paths: readonly string[],
  dryRun: boolean,
): { removed: Removal[]; warnings: Warning[] } {
  const committed = committedAmong(tree, paths);
  const warnings: Warning[] = [];
  const removed = paths.flatMap((path) => {
    try {
      const bytes = tree.bytes(path);
      const backup = committed.has(path) ? undefined : backupPath(path, bytes);
      if (!dryRun) {
        if (backup) saveBackup(tree, path, bytes);
        rmSync(tree.absolute(path));
        for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder))
          unlessFailing(() => rmdirSync(tree.absolute(folder)));
      }
      return { path: tree.absolute(path), ...(backup && { backup: tree.absolute(backup) }) };
    } catch (error) {
      warnings.push(warning("operation-failed", path, explainFailure(error)));
      return [];
    }
  });
  return { removed, warnings };
}
