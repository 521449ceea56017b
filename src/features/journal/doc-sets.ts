import { homedir } from "node:os";
import { dirname } from "node:path";
import { SourceText } from "../../document/source-text.ts";
import { Analysis } from "../../engine/analysis.ts";
import { configKeyOf } from "../../engine/rule-options.ts";
import { observedStyle, type Settings } from "../../engine/settings.ts";
import { CATALOG, type Style, styleLayersOf } from "../../rules/profiles.ts";
import type { Quirks, TargetOrigin } from "../../targets/targets.ts";
import { type AppliedSettings, styleOf } from "../../workspace/config/configs.ts";
import type { FileSettings } from "../../workspace/config/schema.ts";
import { unlessFailing } from "../../workspace/file-tree.ts";
import { commonFolder, isInside, relativePath } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";

/** Files that are read by the same renderers, under the same settings. */
export interface DocSet {
  /** The deepest folder that holds them all, relative to the root. */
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

const MAX_EXAMPLES = 3;

/** The largest first. `files` are absolute. */
export function docSetsOf(project: Project, files: readonly string[]): DocSet[] {
  const groups = new Map<string, { paths: string[]; resolved: Settings; settings: Setting[] }>();
  for (const path of files) {
    const resolved = project.settingsFor(path);
    const settings = settingsOf(project, path, resolved);
    const key = JSON.stringify([settings, project.configs.settingsFor(path).options.quirks]);
    const group = groups.get(key) ?? { paths: [], resolved, settings };
    group.paths.push(path);
    groups.set(key, group);
  }
  return [...groups.values()]
    .sort((a, b) => b.paths.length - a.paths.length)
    .map(({ paths, resolved, settings }) => {
      const first = paths[0] as string;
      const folder = commonFolder(paths.map((path) => dirname(path)));
      return {
        folder: relativePath(project.root, folder ?? project.root) || ".",
        files: paths.length,
        examples: paths.slice(0, MAX_EXAMPLES).map((path) => relativePath(project.root, path)),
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

interface Setting {
  /** As in a config, with a dot before an inner key. */
  readonly key: string;
  readonly value: string;
  readonly from: string;
}

/** The settings that hold for a file, each with its source. Style is listed where it is set, or where a rule reads it. */
function settingsOf(project: Project, path: string, resolved: Settings): Setting[] {
  const applied = project.configs.appliedTo(path);
  const nameOf = (source: AppliedSettings): string => configName(project, source);
  const sourceOf = (isSet: (settings: FileSettings) => unknown): string | undefined => {
    const found = applied.findLast(({ settings }) => (isSet(settings) ?? undefined) !== undefined);
    return found && nameOf(found);
  };
  const profile = project.configs.settingsFor(path).options.profile ?? "recommended";
  const { ids, origin } = resolved.targets;
  const site = project.sites.of(path);
  const configured =
    sourceOf(({ targets }) => targets) ?? sourceOf((settings) => settings.docs_generator ?? settings.target_flavor);
  const marker = site?.target
    ? `its site's config in ${relativePath(project.root, site.root) || "the root"}`
    : undefined;
  const targetSource = {
    named: configured ?? "the config",
    detected: marker ?? (ids.length > 1 ? "the package that publishes it" : "its quirks"),
    inferred: "the file's name",
    assumed: "assumed",
  }[origin];
  const inner = applied.flatMap((source) =>
    (["rules", "limits"] as const).flatMap((group) =>
      Object.entries(source.settings[group] ?? {}).map(([name, value]) => ({
        key: `${group}.${name}`,
        value: String(value),
        from: nameOf(source),
      })),
    ),
  );
  return [
    { key: "targets", value: ids.join(", "), from: targetSource },
    { key: "profile", value: profile, from: sourceOf((settings) => settings.profile) ?? "default" },
    ...new Map(inner.map((setting) => [setting.key, setting])).values(),
    ...styleSettings(project, path, resolved, profile),
  ];
}

function configName({ root }: Project, { layer, settings }: AppliedSettings): string {
  const name = isInside(root, layer.path) ? relativePath(root, layer.path) : fromHome(layer.path);
  return settings === layer.data ? name : `${name}, overrides`;
}

function fromHome(path: string): string {
  return isInside(homedir(), path) ? `~/${relativePath(homedir(), path)}` : path;
}

interface StyleLayer {
  readonly values: Partial<Style> | undefined;
  readonly from: string;
}

/** In the order of `resolveStyle`: a document's own style yields to the `strong` layers, and beats the `weak` ones. */
function styleSettings(project: Project, path: string, resolved: Settings, profile: string): Setting[] {
  const style = styleLayersOf(resolved);
  const applied = project.configs.appliedTo(path);
  const configured = (ofUser: boolean): StyleLayer[] =>
    applied
      .filter(({ isUsers }) => isUsers === ofUser)
      .map((source) => ({ values: styleOf(source.settings), from: configName(project, source) }))
      .reverse();
  const strong: StyleLayer[] = [
    { values: style.required, from: "the target needs it" },
    ...configured(false),
    { values: style.pinned, from: `the ${profile} profile` },
    ...project.foreignStyles.for(path).byTool.map(({ style, tool }) => ({ values: style, from: `${tool}'s config` })),
  ];
  const defaults = resolved.rules.hasStyleRules ? (CATALOG.defaults as Partial<Style>) : {};
  const weak = [...configured(true), { values: defaults, from: "default" }];
  return (Object.keys(CATALOG.options) as (keyof Style)[]).flatMap((name) => {
    const layer = [...strong, ...weak].find(({ values }) => values?.[name] !== undefined);
    if (!layer) return [];
    const yields = !strong.includes(layer) && CATALOG.options[name]?.observe !== undefined;
    const from = yields ? `each document's own, else ${layer.from}` : layer.from;
    return { key: configKeyOf(name), value: String(layer.values?.[name]) || "none", from };
  });
}
