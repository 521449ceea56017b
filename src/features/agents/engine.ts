import { unknownName } from "../../engine/option-error.ts";
import { relativePath } from "../../workspace/paths.ts";
import { withPrivacy } from "./discovery.ts";
import { type Item, isIgnoredByGit } from "./items.ts";
import type { Discovery, Emission, Plugin, Root } from "./plugin.ts";
import { plugins as builtIn } from "./plugins.ts";
import { RootTree, rootPath } from "./tree.ts";
import { ignoredWarning, withoutWithheld } from "./writing/withhold.ts";

export interface ConversionOptions {
  /** Ids of plugins. */
  readonly source: string;
  readonly target: string;
  readonly root: Root;
  /** In place of `root`, for one side. */
  readonly sourceRoot?: Root | undefined;
  readonly targetRoot?: Root | undefined;
  readonly dryRun?: boolean | undefined;
}

export interface Conversion extends Emission {
  readonly discovered: Item[];
}

/** A target inside the source's root holds what the last run wrote, which the next must not take for a source. */
export function withoutOutputs({ items, warnings }: Discovery, sourceRoot: Root, targetRoot: Root): Discovery {
  const folder = `${relativePath(rootPath(sourceRoot), rootPath(targetRoot))}/`;
  return {
    items: items.filter(({ sourcePath }) => !sourcePath?.startsWith(folder)),
    warnings: warnings.filter(({ sources }) => !sources?.[0]?.startsWith(folder)),
  };
}

export class AgentsEngine {
  private readonly plugins: ReadonlyMap<string, Plugin>;

  constructor(plugins: readonly Plugin[] = builtIn) {
    this.plugins = new Map(plugins.map((plugin) => [plugin.id, plugin]));
  }

  listPlugins(): Pick<Plugin, "id" | "name" | "supports">[] {
    return [...this.plugins.values()].map(({ id, name, supports }) => ({ id, name, supports }));
  }

  /** Throws for an id that no plugin has. */
  getPlugin(id: string): Plugin {
    const plugin = this.plugins.get(id);
    if (!plugin) throw unknownName("format", String(id), [...this.plugins.keys()]);
    return plugin;
  }

  async discover(id: string, root: Root): Promise<Discovery> {
    return this.getPlugin(id).discover(root);
  }

  async convert({
    source,
    target,
    root,
    sourceRoot = root,
    targetRoot = root,
    dryRun,
  }: ConversionOptions): Promise<Conversion> {
    const writer = this.getPlugin(target);
    const found = withoutOutputs(await this.discover(source, sourceRoot), sourceRoot, targetRoot);
    // A plugin from elsewhere neither marks what git ignores, nor heeds the mark.
    const items = builtIn.includes(this.getPlugin(source))
      ? found.items
      : withPrivacy(found.items, new RootTree(sourceRoot, true));
    const withheld = new Set(builtIn.includes(writer) ? [] : items.filter(isIgnoredByGit));
    const emission = await writer.emit(
      items.filter((item) => !withheld.has(item)),
      targetRoot,
      { dryRun, sourceRoot },
    );
    return {
      discovered: withoutWithheld(items, emission.written),
      ...emission,
      warnings: [...found.warnings, ...[...withheld].map(ignoredWarning), ...emission.warnings],
    };
  }
}
