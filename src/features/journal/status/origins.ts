import { homedir } from "node:os";
import { configKeyOf } from "../../../engine/rule-options.ts";
import type { Settings } from "../../../engine/settings.ts";
import type { Style } from "../../../rules/profiles.ts";
import { CATALOG, styleLayersOf } from "../../../rules/profiles.ts";
import { type AppliedSettings, styleOf } from "../../../workspace/config/configs.ts";
import type { FileSettings } from "../../../workspace/config/schema.ts";
import { isInside, relativePath } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";

export interface Setting {
  /** As in a config, with a dot before an inner key. */
  readonly key: string;
  readonly value: string;
  readonly from: string;
}

/** The settings that hold for a file, each with its source. Style is listed where it is set, or where a rule reads it. */
export function settingsOf(project: Project, path: string, resolved: Settings): Setting[] {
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

/** In the order of `resolveStyle`. */
function styleSettings(project: Project, path: string, resolved: Settings, profile: string): Setting[] {
  const style = styleLayersOf(resolved);
  const applied = project.configs.appliedTo(path);
  const foreign = project.foreignStyles.for(path).byTool;
  const configuredStyle = (users: boolean): [Partial<Style>, string][] =>
    applied
      .filter(({ isUsers }) => isUsers === users)
      .map((source): [Partial<Style>, string] => [styleOf(source.settings), configName(project, source)])
      .reverse();
  const layers: [Partial<Style> | undefined, string][] = [
    [style.required, "the target needs it"],
    ...configuredStyle(false),
    [style.pinned, `the ${profile} profile`],
    ...foreign.map(({ style, tool }): [Partial<Style>, string] => [style, `${tool}'s config`]),
  ];
  const weak: [Partial<Style>, string][] = [
    ...configuredStyle(true),
    [resolved.rules.hasStyleRules ? (CATALOG.defaults as Partial<Style>) : {}, "default"],
  ];
  return (Object.keys(CATALOG.options) as (keyof Style)[]).flatMap((name) => {
    const sets = ([values]: [Partial<Style> | undefined, string]): boolean => values?.[name] !== undefined;
    const strong = layers.find(sets);
    const [values, from] = strong ?? weak.find(sets) ?? [];
    const yields = !strong && CATALOG.options[name]?.observe !== undefined;
    return from
      ? {
          key: configKeyOf(name),
          value: String(values?.[name]) || "none",
          from: yields ? `each document's own, else ${from}` : from,
        }
      : [];
  });
}
