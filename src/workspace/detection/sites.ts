import { dirname, join, resolve } from "node:path";
import { github } from "../../targets/github.ts";
import { Targets } from "../../targets/targets.ts";
import type { FileTree } from "../file-tree.ts";
import { memoised } from "../memo.ts";
import { isInside, relativePath } from "../paths.ts";
import { GENERATORS, type SiteConfig, SiteRoot } from "./generators.ts";
import type { Packages } from "./packages.ts";

export interface Site extends SiteConfig {
  /** The folder of its config. */
  readonly root: string;
  /** The folders that hold its pages, if it has any apart from the root. */
  readonly pageFolders: readonly string[];
}

/** These belong to the repository, and are read on its host. */
const REPOSITORY_FILE =
  /^(?:(?:readme|contributing|changelog|changes|history|licen[cs]e|security|support|code[-_]of[-_]conduct)(?:[.-][\w-]+)?\.\w+$|(?:.*\/)?\.[^/]+\/)/i;
/** Docusaurus is often kept in one of these, with its pages in a folder beside it. */
const SIBLING_ROOTS = ["website", "site"];
const ANY_MARKER = new RegExp(GENERATORS.map(({ marker }) => marker.source).join("|"), "i");

/** Finds the site generator that builds a file, from marker files. */
export class Sites {
  constructor(private readonly tree: FileTree) {}

  /** The nearest site, within the repository, that has the file among its pages. */
  readonly of = memoised((path: string) => this.around(dirname(path)).find((site) => holds(site, path)));

  /** Nearest first, whether or not they build the folder's files. */
  readonly around = memoised((folder: string): readonly Site[] => {
    const names = this.tree.list(folder);
    const siblings = SIBLING_ROOTS.filter((name) => names?.has(name)).flatMap((name) => this.at(join(folder, name)));
    const isTop = names?.has(".git") || dirname(folder) === folder;
    return [...this.at(folder), ...siblings, ...(isTop ? [] : this.around(dirname(folder)))];
  });

  private readonly at = memoised((root: string): readonly Site[] => {
    const names = [...(this.tree.list(root) ?? [])].filter((name) => ANY_MARKER.test(name));
    if (names.length === 0) return [];
    names.sort().reverse();
    return GENERATORS.flatMap(({ marker, read }) => {
      const configs = names
        .filter((name) => marker.test(name))
        .map((name) => read(new SiteRoot(this.tree, root, name)));
      const config = configs.find(Boolean);
      if (!config) return [];
      const folders = (config.folders ?? []).map((folder) => resolve(root, folder));
      return { ...config, root, pageFolders: folders.filter((folder) => folder !== root && this.tree.list(folder)) };
    });
  });
}

function holds({ root, pageFolders, excluded = [], target }: Site, path: string): boolean {
  if (excluded.some((name) => isInside(resolve(root, name), path))) return false;
  if (pageFolders.length > 0) return pageFolders.some((folder) => isInside(folder, path));
  if (!isInside(root, path)) return false;
  // A vault shows a README too. A generator that is no target leaves the file its own target, so it may claim one.
  if (!target || target.links === "vault") return true;
  return !REPOSITORY_FILE.test(relativePath(root, path));
}

/** `byName` is what the file's name selects. It stands, except that a site may be built on MDX. */
export function detectTargets(path: string, byName: Targets, sites: Sites, packages: Packages): Targets {
  const built = sites.of(path)?.target;
  if (byName.origin === "inferred")
    return built && (built.id === byName.all[0].id || (built.readsMdx && byName.all[0].grammar === "mdx"))
      ? new Targets([built], "detected")
      : byName;
  if (built) return new Targets([built], "detected");
  const registries = packages.registriesOf(path);
  return registries.length > 0 ? new Targets([github, ...registries], "detected") : byName;
}

/** A target that the user names is the one that the site around the file has configured. */
export function asConfigured(named: Targets, path: string, sites: Sites): Targets {
  const around = sites.around(dirname(path));
  return named.mapped((target) => around.find((site) => site.target?.id === target.id)?.target ?? target);
}
