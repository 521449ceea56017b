import { type Dirent, existsSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { didYouMean } from "../engine/wording.ts";
import { globMatcher } from "./config/globs.ts";
import { explainFailure, NAME_IS_NO_TEXT } from "./errors.ts";
import { unlessFailing } from "./file-tree.ts";
import { GitIgnores } from "./gitignore.ts";
import { memoised } from "./memo.ts";
import { childOf, isInside, isMarkdownName, OTHER_FORMATS, relativePath } from "./paths.ts";
import type { Project } from "./project.ts";
import { isMarkdownFile, leadsOutside } from "./rewritable.ts";

/** A path that could not be read or written, relative to the working folder. */
export interface Failure {
  readonly path: string;
  readonly message: string;
}

export interface Discovery {
  /** Absolute and sorted, each file once. */
  readonly files: readonly string[];
  /** Named by the user, but put off limits by the config. */
  readonly excluded: readonly string[];
  readonly failures: readonly Failure[];
  /** Those of `files` that the user named one by one, and not by a shell's `*`. */
  readonly named?: ReadonlySet<string>;
  /** Left out of a run that writes, each with the reason and the remedy. */
  readonly skipped?: readonly Failure[];
}

const NOT_MARKDOWN =
  'the name is not that of a Markdown file. For one that is Markdown, add --as-markdown, or list it under "as_markdown" in the config.';
const OTHER_FORMAT = "it is not a Markdown file. Name a folder or *.md, or pipe it in with - as the path.";
const LINKED_OUTSIDE = "a symbolic link leads out of the project. To fix what is there, name its real path.";
const SWEPT_ALONG = "ignored, and named only along with all other folders, as by *. To fix it, name it alone.";

const SKIPPED_FOLDERS = new Set(["node_modules", ".git"]);

/** A file's own name may start with `!` too. */
export function isNegation(cwd: string, written: string): boolean {
  return written.startsWith("!") && !existsSync(resolve(cwd, written));
}

/**
 * The Markdown files that paths, folders and globs stand for. A glob after `!` takes files out. A run that reads takes
 * any text file that is named. One that writes takes only what is surely Markdown, and the project's own.
 */
export function discover(project: Project, requests: readonly string[], purpose: "read" | "write" = "read"): Discovery {
  const { cwd, configs } = project;
  const ignores = new GitIgnores(project.disk);
  const wanted = requests.filter((written) => !isNegation(cwd, written));
  const isUnwanted = globMatcher(
    requests.flatMap((written) => (isNegation(cwd, written) ? written.slice(1) : [])),
    cwd,
  );
  const asked = new Set(wanted.map((written) => resolve(cwd, written)));
  const byRealPath = new Map<string, string>();
  const excluded: string[] = [];
  const failures: Failure[] = [];
  const named = new Set<string>();
  const skipped: Failure[] = [];
  const writes = purpose === "write";
  const skip = (path: string, message: string): void => void skipped.push({ path: relativePath(cwd, path), message });
  const fail = (path: string, message: string): void =>
    void failures.push({ path: relativePath(cwd, path) || ".", message });

  function add(path: string, real: string): void {
    if (isUnwanted(path)) return;
    // A file's own name beats that of a link to it.
    if (!byRealPath.has(real) || path === real) byRealPath.set(real, path);
  }

  function isSought(path: string): boolean {
    return isMarkdownName(path) || (!OTHER_FORMATS.test(path) && configs.saysMarkdown(path));
  }

  /** Returns how many files it accepted. Links to folders are not followed, so no loop can hold it. */
  function walk(
    start: string,
    accepts: (path: string) => boolean,
    folder = start,
    realFolder = realpathSync(start),
  ): number {
    let entries: Dirent[] = [];
    try {
      entries = project.disk.entries(folder);
    } catch (error) {
      fail(folder, explainFailure(error));
    }
    let count = 0;
    for (const entry of entries) {
      const path = childOf(folder, entry.name);
      if (entry.isDirectory()) {
        if (!SKIPPED_FOLDERS.has(entry.name) && !ignores.ignores(path, true, start))
          count += walk(start, accepts, path, childOf(realFolder, entry.name));
      } else if (isSought(path) && accepts(path) && !ignores.ignores(path, false, start)) {
        const real = entry.isFile() ? childOf(realFolder, entry.name) : linkedFile(path);
        if (real && !configs.isExcluded(path)) {
          if (writes && !entry.isFile() && !isMarkdownFile(project, path)) skip(path, NOT_MARKDOWN);
          else add(path, real);
        }
        count++;
      }
    }
    return count;
  }

  /** A link that leads out of the project is not the project's to fix. */
  function linkedFile(path: string): string | undefined {
    const real = unlessFailing(() => (statSync(path).isFile() ? realpathSync(path) : undefined));
    const root = realpathSync(project.rootOf(dirname(path)) ?? cwd);
    return real && isInside(root, real) && !configs.isExcluded(real) ? real : undefined;
  }

  /** A shell's `*` names `node_modules` and `venv` with the rest, and nobody means to have those rewritten. */
  function isSweptAlong(folder: string): boolean {
    const parent = dirname(folder);
    if (wanted.length === 1 || !(SKIPPED_FOLDERS.has(basename(folder)) || ignores.ignores(folder, true, parent)))
      return false;
    return project.disk
      .entries(parent)
      .every((entry) => !entry.isDirectory() || entry.name.startsWith(".") || asked.has(childOf(parent, entry.name)));
  }

  /** As after a shell's `*` or `*.md`: several of its entries are named, and all its Markdown files are among them. */
  const isNamedWhole = memoised((folder: string): boolean => {
    if (asked.size === 1) return false;
    const names = [...(project.disk.list(folder) ?? [])].filter((name) => !name.startsWith("."));
    const paths = names.map((name) => childOf(folder, name));
    return (
      paths.filter((path) => asked.has(path)).length > 1 &&
      paths.every((path) => asked.has(path) || !isMarkdownName(path))
    );
  });

  function requestFolder(folder: string, accepts: (path: string) => boolean): number | undefined {
    if (writes && leadsOutside(project, folder)) return void skip(folder, LINKED_OUTSIDE);
    if (writes && isSweptAlong(folder)) return void skip(folder, SWEPT_ALONG);
    return walk(folder, accepts);
  }

  function requestFile(path: string, stats: Stats): void {
    const real = stats.isFile() ? realpathSync(path) : path;
    const mayBeWritten = writes && stats.isFile();
    if (isUnwanted(path)) return;
    if (OTHER_FORMATS.test(path)) (writes ? skip : fail)(path, OTHER_FORMAT);
    else if (configs.isExcluded(path) || configs.isExcluded(real)) excluded.push(relativePath(cwd, path));
    else if (mayBeWritten && !isMarkdownFile(project, path)) skip(path, NOT_MARKDOWN);
    else if (mayBeWritten && leadsOutside(project, path)) skip(path, LINKED_OUTSIDE);
    else {
      add(path, real);
      if (!writes || !isNamedWhole(dirname(path))) named.add(path);
    }
  }

  function request(written: string): void {
    const path = resolve(cwd, written);
    const stats = statSync(path, { throwIfNoEntry: false });
    const { base, isGlob } = picomatch.scan(written.replaceAll(sep, "/"));
    if (stats?.isDirectory()) requestFolder(path, () => true);
    else if (stats) requestFile(path, stats);
    else if (written.includes("\uFFFD")) fail(path, NAME_IS_NO_TEXT);
    else if (!isGlob)
      fail(
        path,
        `no such file or folder.${
          didYouMean(
            basename(path),
            [...(project.disk.list(dirname(path)) ?? [])].filter(
              (name) => name[0]?.toLowerCase() === basename(path)[0]?.toLowerCase(),
            ),
          ) || " Check the path."
        }`,
      );
    else {
      const start = resolve(cwd, base);
      const matches = picomatch(picomatch.scan(written.replaceAll(sep, "/")).glob, { dot: true });
      const count = project.disk.list(start) ? requestFolder(start, (file) => matches(relativePath(start, file))) : 0;
      if (count === 0)
        failures.push({ path: written, message: "no Markdown file matches this glob. Check the pattern." });
    }
  }

  for (const written of wanted.length > 0 || requests.length === 0 ? wanted : ["."]) {
    try {
      request(written);
    } catch (error) {
      fail(resolve(cwd, written), explainFailure(error));
    }
  }
  const files = [...byRealPath.values()].sort();
  // A run that skips all that it was given has not done what was asked.
  if (files.length === 0) failures.push(...skipped.splice(0));
  return { files, excluded, failures, named, skipped };
}
