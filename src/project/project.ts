import { dirname } from "node:path";
import {
  type CheckOptions,
  hasStyleRules,
  profileNamed,
  resolveSettings,
  type Settings,
  selectTargets,
} from "../engine/settings.ts";
import type { Targets } from "../targets/targets.ts";
import { Configs, rootAround } from "./config/configs.ts";
import { ForeignStyles } from "./config/foreign/foreign-styles.ts";
import { withOptions } from "./config/layered-options.ts";
import { hintedTarget } from "./config/renderer-hints.ts";
import { asConfigured, detectTargets } from "./detection/detect.ts";
import { Notes } from "./detection/notes.ts";
import { Packages } from "./detection/packages.ts";
import { Sites } from "./detection/sites.ts";
import { DiskTree } from "./file-tree.ts";
import { memoised } from "./memo.ts";
import { isInside, relativePath } from "./paths.ts";
import { countTokens } from "./tokens.ts";

export interface ProjectOptions {
  readonly cwd: string;
  /** From the command line; these beat every config. */
  readonly flags: CheckOptions;
  readonly configPath?: string | undefined;
  /** For files whose config names no profile. */
  readonly defaultProfile?: string | undefined;
  /** Levels that hold unless the config sets others. */
  readonly defaultRules?: CheckOptions["rules"];
}

/** The working folder, the disk and the configs, as one run sees them. */
export class Project {
  readonly cwd: string;
  readonly disk = new DiskTree();
  readonly sites = new Sites(this.disk);
  readonly packages = new Packages(this.disk);
  readonly notes = new Notes(this.disk);
  readonly configs: Configs;
  readonly foreignStyles: ForeignStyles;

  constructor(readonly options: ProjectOptions) {
    const { cwd, flags, configPath } = options;
    // A mistyped flag is an error even when there is no file to use it on.
    resolveSettings({ ...flags, countTokens });
    this.cwd = cwd;
    this.foreignStyles = new ForeignStyles(this.disk, cwd);
    this.configs = new Configs(cwd, this.disk, configPath);
  }

  readonly repositoryOf = memoised((folder: string) => this.disk.findUp(folder, (names) => names.has(".git")));

  readonly rootOf = memoised((folder: string) => rootAround(this.disk, folder));

  /** That of the working folder, which stands in where there is none. */
  get root(): string {
    return this.rootOf(this.cwd) ?? this.cwd;
  }

  /** `path` is absolute. */
  settingsFor(path: string): Settings {
    const { options: configured, userStyle, hints } = this.configs.settingsFor(path);
    const options = withOptions(configured, this.options.flags);
    // Folders above the repository, such as the `.claude/skills` it was cloned into, say nothing of its files.
    const repository = this.repositoryOf(dirname(path));
    const name = repository && isInside(repository, path) ? relativePath(repository, path) : path;
    const profile = options.profile ?? this.options.defaultProfile;
    const selected = selectTargets({ targets: options.targets ?? hintedTarget(hints, name), path: name });
    const targets =
      selected.origin === "named"
        ? asConfigured(selected, path, this.sites)
        : detectTargets(path, selected, this.sites, this.packages);
    const resolved = (chosen: CheckOptions): Settings =>
      resolveSettings({ ...chosen, countTokens, profile, path: name }, targets);
    const asked = resolved(options);
    const settings = this.options.defaultRules
      ? resolved(withOptions({ rules: this.options.defaultRules }, options))
      : asked;
    // Only a user who asked for style is held up by another tool's config.
    if (!hasStyleRules(asked)) return settings;

    const foreign = this.foreignStyles.for(path);
    return {
      ...settings,
      style: { ...settings.style, project: foreign.style, user: userStyle },
      waived: profileNamed(profile).followsProject ? new Set(foreign.waived) : undefined,
    };
  }

  /** Named targets, with the site's extensions and the project's quirks that hold at `path`. */
  targetsNamed(names: readonly string[], path: string): Targets {
    const { quirks } = withOptions(this.configs.settingsFor(path).options, this.options.flags);
    return asConfigured(selectTargets({ targets: names }), path, this.sites)
      .forFile(path)
      .withQuirks(quirks);
  }
}
