import { join } from "node:path";
import type { Target } from "../../targets/target.ts";
import { type Data, parseData } from "../data.ts";
import type { FileTree } from "../file-tree.ts";
import { withoutBom } from "../files.ts";
import { memoised } from "../memo.ts";

/** What a generator's config says. Configs are read as data or searched as text, and never run. */
export interface SiteConfig {
  /** With the site's extensions. Missing for a generator that is no target. */
  readonly target: Target | undefined;
  /** Where its pages are, relative to the config. If none of these exists, the whole folder is taken. */
  readonly folders?: readonly string[];
  /** Files and folders that it does not build, relative to the config. */
  readonly excluded?: readonly string[];
  /** A plugin gives every page link definitions that are not in its text. */
  readonly sharesDefinitions?: boolean;
  /** It makes slugs in a way of its own. */
  readonly hasOwnSlugs?: boolean;
}

export interface Generator {
  /** The name of the file or folder that marks a site's root. */
  readonly marker: RegExp;
  /** Nothing if, on a closer look, the marker is something else. */
  read(root: SiteRoot): SiteConfig | undefined;
}

/** The folder that holds a marker. */
export class SiteRoot {
  constructor(
    private readonly tree: FileTree,
    readonly folder: string,
    readonly marker: string,
  ) {}

  has(name: string): boolean {
    return this.tree.list(this.folder)?.has(name) === true;
  }

  /** Empty if there is no such file. */
  text(name: string): string {
    return withoutBom(this.tree.read(join(this.folder, name)) ?? "");
  }

  /** The files of a subfolder whose names match. */
  filesIn(subfolder: string, pattern: RegExp): string[] {
    const names = [...(this.tree.list(join(this.folder, subfolder)) ?? [])];
    return names.filter((name) => pattern.test(name)).map((name) => join(subfolder, name));
  }

  readonly data = memoised((name: string): Data => parseData(this.text(name), name));
}

/** The target's extensions whose names stand in `text`. */
export function extensionsMentioned({ extensions = {} }: Target, text: string): string[] {
  const words = new Set(text.replace(/^[ \t]*(?:#|\/\/).*/gm, "").match(/[\w-]+/g));
  return Object.keys(extensions).filter((name) => words.has(name));
}
