import { type Dirent, existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { didYouMean } from "../rules/wording.ts";
import { globMatcher } from "./config/globs.ts";
import { explainFailure, NAME_IS_NO_TEXT } from "./errors.ts";
import { unlessFailing } from "./file-tree.ts";
import { GitIgnores } from "./gitignore.ts";
import { childOf, isInside, isMarkdownName, relativePath } from "./paths.ts";
import type { Project } from "./project.ts";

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
}

const SKIPPED_FOLDERS = new Set(["node_modules", ".git"]);
/** Files that a shell glob such as `docs/*` brings along, and that a fix would damage. */
export const OTHER_FORMATS =
  /\.(?:[cm]?[jt]sx?|json\w?|ya?ml|toml|lock|html?|css|xml|svg|py|rb|rs|go|java|[ch](?:pp)?|sh|sql|csv|rst|tex|ipynb|png|jpe?g|gif|pdf|docx)$/i;

/** A file's own name may start with `!` too. */
export function isNegation(cwd: string, written: string): boolean {
  return written.startsWith("!") && !existsSync(resolve(cwd, written));
}

/** The Markdown files that paths, folders and globs stand for. A glob after `!` takes files out. */
export function discover(project: Project, requests: readonly string[]): Discovery {
  const { cwd, configs } = project;
  const ignores = new GitIgnores(project.disk);
  const wanted = requests.filter((written) => !isNegation(cwd, written));
  const isUnwanted = globMatcher(
    requests.flatMap((written) => (isNegation(cwd, written) ? written.slice(1) : [])),
    cwd,
  );
  const byRealPath = new Map<string, string>();
  const excluded: string[] = [];
  const failures: Failure[] = [];
  const fail = (path: string, message: string): void =>
    void failures.push({ path: relativePath(cwd, path) || ".", message });

  function add(path: string, real: string): void {
    if (isUnwanted(path)) return;
    // A file's own name beats that of a link to it.
    if (!byRealPath.has(real) || path === real) byRealPath.set(real, path);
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
      } else if (isMarkdownName(entry.name) && accepts(path) && !ignores.ignores(path, false, start)) {
        const real = entry.isFile() ? childOf(realFolder, entry.name) : linkedFile(path);
        if (real && !configs.isExcluded(path)) add(path, real);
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

  function request(written: string): void {
    const path = resolve(cwd, written);
    const stats = statSync(path, { throwIfNoEntry: false });
    const { base, isGlob } = picomatch.scan(written.replaceAll(sep, "/"));
    if (stats?.isDirectory()) walk(path, () => true);
    else if (stats && OTHER_FORMATS.test(path))
      fail(path, "it is not a Markdown file. Name a folder or *.md, or pipe it in with - as the path.");
    else if (stats && (configs.isExcluded(path) || (stats.isFile() && configs.isExcluded(realpathSync(path)))))
      excluded.push(relativePath(cwd, path));
    else if (stats) add(path, stats.isFile() ? realpathSync(path) : path);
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
      const count = project.disk.list(start) ? walk(start, (file) => matches(relativePath(start, file))) : 0;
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
  return { files: [...byRealPath.values()].sort(), excluded, failures };
}
