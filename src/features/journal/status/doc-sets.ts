import { dirname } from "node:path";
import { SourceText } from "../../../document/source-text.ts";
import { Analysis } from "../../../engine/analysis.ts";
import { configKeyOf } from "../../../engine/rule-options.ts";
import type { Settings } from "../../../engine/settings.ts";
import { observedStyle } from "../../../engine/settings.ts";
import type { Quirks, TargetOrigin } from "../../../targets/targets.ts";
import { unlessFailing } from "../../../workspace/file-tree.ts";
import { commonFolder, relativePath } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";
import { type Setting, settingsOf } from "./origins.ts";

/** Files that are read by the same renderers, under the same settings. */
export interface DocSet {
  /** The deepest that holds them all, from the root. */
  readonly folder: string;
  readonly files: number;
  readonly examples: readonly string[];
  readonly targets: readonly string[];
  readonly targetOrigin: TargetOrigin;
  readonly quirks: Quirks;
  /** By setting and value: how many files mostly use it. */
  readonly observed: Readonly<Record<string, Readonly<Record<string, number>>>>;
  readonly settings: readonly Setting[];
}

const MOST_EXAMPLES = 3;

/** The largest first. `files` are absolute. */
export function docSetsOf(project: Project, files: readonly string[]): DocSet[] {
  const groups = new Map<string, { paths: string[]; resolved: Settings; settings: Setting[] }>();
  for (const path of files) {
    const resolved = project.settingsFor(path);
    const settings = settingsOf(project, path, resolved);
    const key = JSON.stringify([settings, project.configs.settingsFor(path).options.quirks]);
    if (!groups.get(key)?.paths.push(path)) groups.set(key, { paths: [path], resolved, settings });
  }
  return [...groups.values()]
    .sort((a, b) => b.paths.length - a.paths.length)
    .map(({ paths, resolved, settings }) => {
      const first = paths[0] as string;
      const folder = commonFolder(paths.map((path) => dirname(path)));
      return {
        folder: relativePath(project.root, folder ?? project.root) || ".",
        files: paths.length,
        examples: paths.slice(0, MOST_EXAMPLES).map((path) => relativePath(project.root, path)),
        targets: resolved.targets.ids,
        targetOrigin: resolved.targets.origin,
        quirks: project.configs.settingsFor(first).options.quirks ?? {},
        observed: observedIn(project, paths, resolved),
        settings,
      };
    });
}

function observedIn(project: Project, paths: readonly string[], settings: Settings): DocSet["observed"] {
  const counts: Record<string, Record<string, number>> = {};
  for (const path of paths) {
    const style = unlessFailing(() =>
      observedStyle(settings, new Analysis(new SourceText(project.disk.read(path) ?? ""), settings).document),
    );
    for (const [name, value] of Object.entries(style ?? {})) {
      const key = configKeyOf(name);
      counts[key] = { ...counts[key], [String(value)]: (counts[key]?.[String(value)] ?? 0) + 1 };
    }
  }
  return counts;
}
