import { posix } from "node:path";
import picomatch from "picomatch";
import { canonical, isTractable, matcherOf } from "../globs.ts";
import { folderOf } from "../items.ts";
import { foldersDownTo } from "./sources.ts";

/** A name that only a wildcard matches. */
const ANY_NAME = "\uE000";

/** The file or folder that an agent works on. It need not exist. */
export class Subject {
  /** From the root down to it. */
  readonly folders: readonly string[];
  /** A file that stands for it. */
  readonly specimen: string;

  constructor(
    readonly path: string,
    readonly isFolder: boolean,
  ) {
    this.folders = foldersDownTo(isFolder ? path : folderOf(path));
    this.specimen = isFolder ? posix.join(path, ANY_NAME) : path;
  }

  /** The first of `globs` that takes the file, or any file in the folder. */
  matchAmong(written: readonly string[]): string | undefined {
    const globs = written.filter(isTractable);
    return matcherOf(globs)(this.specimen) ? globs.find((glob) => matcherOf([glob])(this.specimen)) : undefined;
  }

  /** Whether it is a folder in which `globs` could take some files. */
  overlaps(globs: readonly string[]): boolean {
    const names = this.path === "" ? [] : this.path.split("/");
    const reachesIn = (glob: string): boolean => {
      const segments = glob.split("/");
      const open = segments.indexOf("**");
      const leading = open === -1 ? names : names.slice(0, open);
      return (
        (open !== -1 || segments.length > names.length) &&
        leading.every(
          (name, at) => name === segments[at] || picomatch.isMatch(name, segments[at] || "/", { dot: true }),
        )
      );
    };
    return (
      this.isFolder && canonical(globs.filter(isTractable)).some((glob) => !glob.startsWith("!") && reachesIn(glob))
    );
  }
}
