import { globMatcher } from "../../workspace/config/globs.ts";
import { groupedBy } from "../../workspace/groups.ts";
import { relativePath } from "../../workspace/paths.ts";

const MIN_FILES_PER_WILDCARD = 3;

export function folderGlob(root: string, folder: string): string {
  return `${literalGlob(root, folder).replace(/^\//, "")}/**`;
}

/** Globs of these files and no others of `all`. Those such as the READMEs of a monorepo's packages share one. */
export function globsOfFiles(root: string, files: readonly string[], all: readonly string[]): string[] {
  const wanted = new Set(files);
  const byPattern = groupedBy(files, (path) => literalGlob(root, path).replace(/(?<=.\/)[^/]+(?=\/[^/]+$)/, "*"));
  return [...byPattern].flatMap(([pattern, members]) =>
    members.length >= MIN_FILES_PER_WILDCARD && all.filter(globMatcher(pattern, root)).every((path) => wanted.has(path))
      ? pattern
      : members.map((path) => literalGlob(root, path)),
  );
}

/** As `globsOfFiles`, but a folder that holds mostly such files is taken whole, less the others. */
export function globsOfMostFiles(root: string, files: readonly string[], all: readonly string[]): string[] {
  const wanted = new Set(files);
  const patternOf = (path: string): string => literalGlob(root, path).replace(/(?<=.\/)[^/]+(?=\.\w+$)/, "*");
  const whole = [...groupedBy(all, patternOf)].flatMap(([pattern, members]) => {
    const others = members.filter((path) => !wanted.has(path));
    const isMost = members.length - others.length >= Math.max(MIN_FILES_PER_WILDCARD, 2 * others.length);
    return isMost ? [pattern, ...others.map((path) => `!${literalGlob(root, path)}`)] : [];
  });
  const taken = new Set(whole);
  const rest = files.filter((path) => !taken.has(patternOf(path)));
  return [...whole, ...globsOfFiles(root, rest, all)];
}

/** The glob of exactly this file or folder. Without a slash, it would match at any depth. */
function literalGlob(root: string, path: string): string {
  // A config reads a backslash as a folder's separator, so `*` and `?` are put in brackets.
  const name = relativePath(root, path)
    .replace(/[[\](){}!+@|]/g, "\\$&")
    .replace(/[*?]/g, "[$&]");
  return name.includes("/") ? name : `/${name}`;
}
