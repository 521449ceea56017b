import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Match, mentions, searchLines } from "../../edit/search.ts";
import { type Discovery, discover, type Failure } from "../discover.ts";
import { describeFailure, FileError } from "../errors.ts";
import { unlessFailing } from "../file-tree.ts";
import { readSaved } from "../files.ts";
import { isMarkdownName, relativePath } from "../paths.ts";
import type { Project } from "../project.ts";
import { openFile } from "./open.ts";

export function isFolder({ cwd }: Project, name: string): boolean {
  return unlessFailing(() => statSync(resolve(cwd, name)).isDirectory()) === true;
}

/** The Markdown files directly in a folder, sorted, and joined to its name as that was written. */
export function listFolder(project: Project, name: string): string[] {
  const folder = resolve(project.cwd, name);
  if (!statSync(folder).isDirectory()) throw new FileError("it is not a folder. Name one.");
  return readdirSync(folder)
    .filter((entry) => isMarkdownName(entry) && unlessFailing(() => statSync(join(folder, entry)).isFile()))
    .sort()
    .map((entry) => (/[\\/]$/.test(name) ? name + entry : `${name}/${entry}`));
}

export interface FolderSearch {
  readonly matches: readonly (Match & { readonly path: string })[];
  readonly failures: readonly Failure[];
}

/** Searches the files that `check` would visit. */
export function searchFolder(project: Project, name: string, query: string): FolderSearch {
  return searchFiles(project, discover(project, [resolve(project.cwd, name)]), query);
}

export function searchFiles(project: Project, { files, failures: unlisted }: Discovery, query: string): FolderSearch {
  const failures = [...unlisted];
  const matches = files.flatMap((file) => {
    const path = relativePath(project.cwd, file);
    try {
      if (!mentions(readSaved(file, project.settingsFor(file).limits).text, query)) return [];
      return searchLines(openFile(project, path).analysis.views[0], query).map((match) => ({ path, ...match }));
    } catch (error) {
      failures.push({ path, message: describeFailure(error) });
      return [];
    }
  });
  return { matches, failures };
}
