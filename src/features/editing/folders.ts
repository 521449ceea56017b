import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Match, mentions, searchLines } from "../../edit/search.ts";
import { findSecrets, redactorFor } from "../../engine/secrets/patterns.ts";
import { openFile } from "../../workspace/changes/open.ts";
import { type Discovery, discover, type Failure } from "../../workspace/discover.ts";
import { describeFailure, FileError } from "../../workspace/errors.ts";
import { unlessFailing } from "../../workspace/file-tree.ts";
import { readSaved } from "../../workspace/files.ts";
import { isMarkdownName, relativePath } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { isFixture } from "../../workspace/rewritable.ts";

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

/** For callers that go on file by file, and so would seem to name each. Test data is rewritten only when it is named. */
export function withoutFixtures(project: Project, found: Discovery): Discovery {
  const spared = new Set(found.files.filter((path) => !found.named?.has(path) && isFixture(project, path)));
  const message = "it is test data, so it was skipped. To change it, name it alone.";
  return {
    ...found,
    files: found.files.filter((path) => !spared.has(path)),
    skipped: [
      ...(found.skipped ?? []),
      ...[...spared].map((path) => ({ path: relativePath(project.cwd, path), message })),
    ],
  };
}

export interface FolderSearch {
  /** As it may be shown: someone who looks for the copies of a secret types it. */
  readonly query: string;
  readonly matches: readonly (Match & { readonly path: string })[];
  readonly failures: readonly Failure[];
}

/** Searches the files that `check` would visit. */
export function searchFolder(project: Project, name: string, query: string): FolderSearch {
  return searchFiles(project, discover(project, [resolve(project.cwd, name)]), query);
}

export function searchFiles(project: Project, { files, failures: unlisted }: Discovery, query: string): FolderSearch {
  const failures = [...unlisted];
  const withSecrets: string[] = [];
  const matches = files.flatMap((file) => {
    const path = relativePath(project.cwd, file);
    try {
      const { text } = readSaved(file, project.settingsFor(file).limits, project.encodingOf(file));
      if (findSecrets(text).length > 0) withSecrets.push(text);
      if (!mentions(text, query)) return [];
      return searchLines(openFile(project, path).analysis.views[0], query).map((match) => ({ path, ...match }));
    } catch (error) {
      failures.push({ path, message: describeFailure(error) });
      return [];
    }
  });
  // What one file gives away as a secret may stand bare in another.
  const redact = redactorFor(withSecrets.join("\n\n"));
  const shown = matches.map((match) => ({ ...match, content: redact(match.content), section: redact(match.section) }));
  return { query: redact(query), matches: shown, failures };
}
