import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { anchorsOf } from "../../document/anchors.ts";
import { type FragmentLink, fragmentLinksOf } from "../../edit/relink.ts";
import type { Analysis } from "../../engine/analysis.ts";
import { filesUnder } from "../confined-project.ts";
import { type FileTree, realPathOf, unlessFailing } from "../file-tree.ts";
import { fragmentsIn, LinkIndex, mayName } from "../links/link-index.ts";
import { pagesBehind } from "../links/link-paths.ts";
import { relativePath } from "../paths.ts";
import type { Project } from "../project.ts";
import { type OpenFile, openFile } from "./open.ts";

interface LinkSearch<File> {
  /** Each with all its links to anchors in the target. */
  readonly linkers: { readonly file: File; readonly links: readonly FragmentLink[] }[];
  /** The other files that name one of the ids, with no such link. */
  readonly mentioners: File[];
  /** The names of the files that may hold a link, and cannot be read. */
  readonly unreadable: string[];
}

/** The files to search, as the disk or an editor has them. */
interface Searched<File> {
  readonly paths: readonly string[];
  readonly tree: FileTree;
  /** Throws if it cannot be read. */
  open(path: string): File;
}

export function anchorsLost(before: Analysis, after: Analysis): string[] {
  const idsIn = ({ views: [{ document, target }] }: Analysis): ReadonlySet<string> =>
    anchorsOf(document, target.slugRule).ids;
  const kept = idsIn(after);
  return [...idsIn(before)].filter((id) => !kept.has(id));
}

/** Searches the project's other files for links to one of `ids` in `target`. */
export function searchLinks(project: Project, target: OpenFile, ids: readonly string[]): LinkSearch<OpenFile> {
  const paths = ids.length === 0 ? [] : filesUnder(project, new LinkIndex(project, project.disk).rootFor(target.path));
  const open = (path: string): OpenFile => openFile(project, relativePath(project.cwd, path));
  return searchLinksAmong(project, { paths, tree: project.disk, open }, target, ids);
}

export function searchLinksAmong<File extends OpenFile>(
  project: Project,
  { paths, tree, open }: Searched<File>,
  target: OpenFile,
  ids: readonly string[],
): LinkSearch<File> {
  const search: LinkSearch<File> = { linkers: [], mentioners: [], unreadable: [] };
  for (const path of paths) {
    // Whatever a file's encoding, its ASCII shows through Latin-1.
    const text = tree.read(path) ?? unlessFailing(() => readFileSync(path, "latin1").replaceAll("\0", ""));
    const fragments = text === undefined ? undefined : fragmentsIn(text);
    if (fragments !== undefined && !ids.some((id) => mayName(fragments, id))) continue;
    const file = unlessFailing(() => open(path));
    if (!file) search.unreadable.push(relativePath(project.cwd, path));
    if (!file || file.realPath === target.realPath) continue;
    const links = linksInto(project, file, target, tree);
    if (links.length > 0) search.linkers.push({ file, links });
    else search.mentioners.push(file);
  }
  return search;
}

/** The links in `file` to anchors in `target`, which may be the same file. */
export function linksInto(
  project: Project,
  file: OpenFile,
  target: OpenFile,
  tree: FileTree = project.disk,
): FragmentLink[] {
  const isTarget = (path: string): boolean => realPathOf(path) === target.realPath;
  return fragmentLinksOf(file.analysis.document).filter(({ path: written }) =>
    written === ""
      ? file.realPath === target.realPath
      : pagesBehind(project, tree, file, written, [extname(target.path)]).some(isTarget),
  );
}
