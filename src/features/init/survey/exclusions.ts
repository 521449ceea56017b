import { basename, dirname, join } from "node:path";
import { globMatcher } from "../../../workspace/config/globs.ts";
import { isInside, relativePath, upwards } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";
import { folderGlob, globsOfMostFiles } from "./globs.ts";

export interface Exclusion {
  readonly reason: string;
  readonly globs: readonly string[];
}

const VENDORED = /^(?:_?vendor|vendored|third[-_]?party|3rd[-_]?party|bower_components|Pods|site-packages)$/;
const BUILT = /^(?:_site|_build|dist|generated|__generated__)$/;
/** Below these, `vendor` or `dist` is more likely a topic. */
const PROSE_FOLDER = /(?:^|\/)(?:docs?|documentation|content|wiki|guides?|notes)\//i;
const HEAD_LENGTH = 1000;
const OPENING_COMMENTS = /^(?:(?:<!--[\s\S]*?-->|\{\/\*[\s\S]*?\*\/\}|\[\/\/\]: .*)\s*)+/;
const GENERATED =
  /@generated\b|\b(?:auto-?|automatically )generated\b|\bgenerated (?:by|from|with|file)\b|\bdo not (?:edit|modify)\b/i;
/** Such a comment speaks for a part of the file. */
const PARTIAL = /\b(?:start|begin|end|section|block|below|above|between|table|list|toc|doctoc|badges?)\b/i;
const CHANGELOG_WRITER =
  /^(?:\.changeset|\.releaserc(?:\..+)?|release\.config\.[cm]?js|release-please-config\.json|cliff\.toml|\.versionrc(?:\..+)?)$/;

/** The files among `files` that nobody here writes by hand. Each is given once. */
export function findExclusions(project: Project, files: readonly string[]): Exclusion[] {
  const { cwd: root, disk } = project;
  const takenBack = project.configs.runLayers.map(({ data, folder }) =>
    globMatcher(
      [data.exclude ?? []].flat().flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])),
      folder,
    ),
  );
  const isTakenBack = (path: string): boolean => takenBack.some((matches) => matches(path));
  const submodules = [...(disk.read(join(root, ".gitmodules")) ?? "").matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)];
  const submodulePaths = new Set(submodules.map(([, path = ""]) => join(root, path)));
  const isNamed = (names: RegExp) => (folder: string) =>
    names.test(basename(folder)) &&
    (basename(folder).startsWith("_") || !PROSE_FOLDER.test(relativePath(root, folder)));
  const writesChangelogs = [...(disk.list(root) ?? [])].some((name) => CHANGELOG_WRITER.test(name));
  const attributes = disk.read(join(root, ".gitattributes")) ?? "";
  let left = files;

  function exclusion(reason: string, globs: readonly string[]): Exclusion[] {
    const isMatched = globMatcher(globs, root);
    left = left.filter((path) => !isMatched(path));
    return globs.length > 0 ? [{ reason, globs }] : [];
  }

  function folders(reason: string, test: (folder: string) => boolean): Exclusion[] {
    const outermost = (path: string): string | undefined =>
      upwards(dirname(path)).findLast((folder) => folder !== root && isInside(root, folder) && test(folder));
    const spared = new Set(left.filter(isTakenBack).map(outermost));
    const found = new Set(left.flatMap((path) => outermost(path) ?? []));
    return exclusion(
      reason,
      [...found].filter((folder) => !spared.has(folder)).map((folder) => folderGlob(root, folder)),
    );
  }

  function single(reason: string, test: (path: string) => boolean): Exclusion[] {
    const found = left.filter((path) => test(path) && !isTakenBack(path));
    return exclusion(reason, globsOfMostFiles(root, found, left));
  }

  function marked(attribute: string): Exclusion[] {
    const globs = globsWith(attribute, attributes);
    const found = left.filter(globMatcher(globs, root));
    const used = globs.filter((glob) => left.some(globMatcher(glob.replace(/^!/, ""), root)));
    return found.length === 0 || found.some(isTakenBack) ? [] : exclusion(`${attribute} in .gitattributes`, used);
  }

  return [
    ...folders("Git submodules", (folder) => submodulePaths.has(folder)),
    ...folders("Vendored", (folder) => isNamed(VENDORED)(folder) || disk.list(folder)?.has("pyvenv.cfg") === true),
    ...folders("Build output", isNamed(BUILT)),
    ...marked("linguist-vendored"),
    ...marked("linguist-generated"),
    ...single("Written by the release tool", (path) => writesChangelogs && basename(path) === "CHANGELOG.md"),
    ...single("Generated, by their own first lines", (path) => saysGenerated(disk.read(path) ?? "")),
  ];
}

/** Where a line unsets the attribute, its glob takes files back. */
function globsWith(attribute: string, gitattributes: string): string[] {
  return gitattributes.split("\n").flatMap((line) => {
    const [glob = "#", ...states] = line.trim().split(/\s+/);
    const state = states.findLast((word) => word.replace(/^[-!]|=.*/g, "") === attribute);
    if (state === undefined || glob.startsWith("#")) return [];
    return state === attribute || state.endsWith("=true") ? glob : `!${glob}`;
  });
}

/** Only a comment above all text counts, after any front matter. */
function saysGenerated(text: string): boolean {
  const head = text.slice(0, HEAD_LENGTH).replace(/^\uFEFF?(?:---\r?\n[\s\S]*?\n---\s)?\s*/, "");
  const comments = OPENING_COMMENTS.exec(head)?.[0] ?? "";
  return GENERATED.test(comments) && !PARTIAL.test(comments);
}
