import { readFileSync, realpathSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { anchorsOf } from "../../document/anchors.ts";
import { type FragmentLink, fragmentLinksOf } from "../../edit/relink.ts";
import type { Analysis } from "../../engine/analysis.ts";
import { unlessFailing } from "../file-tree.ts";
import { LinkIndex } from "../link-index.ts";
import { locate } from "../link-paths.ts";
import { relativePath } from "../paths.ts";
import type { Project } from "../project.ts";
import { filesUnder } from "./confined-project.ts";
import { type OpenFile, openFile } from "./open.ts";

export interface Linker {
  readonly file: OpenFile;
  readonly links: readonly FragmentLink[];
}

export interface LinkSearch {
  /** Each with all its links to anchors in the target. */
  readonly linkers: readonly Linker[];
  /** The other files that name one of the ids, with no such link. */
  readonly mentioners: readonly OpenFile[];
  /** The names of the files that may hold a link, and cannot be read. */
  readonly unreadable: readonly string[];
}

export function anchorsLost(before: Analysis, after: Analysis): string[] {
  const idsIn = ({ views: [{ document, target }] }: Analysis): ReadonlySet<string> =>
    anchorsOf(document, target.slugRule).ids;
  const kept = idsIn(after);
  return [...idsIn(before)].filter((id) => !kept.has(id));
}

/** Searches the project's other files for links to one of `ids` in `target`. */
export function searchLinks(project: Project, target: OpenFile, ids: readonly string[]): LinkSearch {
  const search = { linkers: [] as Linker[], mentioners: [] as OpenFile[], unreadable: [] as string[] };
  if (ids.length === 0) return search;
  const root = new LinkIndex(project, project.disk).rootFor(target.path);
  const wanted = ids.map((id) => id.toLowerCase());
  for (const path of filesUnder(project, root)) {
    // Whatever a file's encoding, its ASCII shows through Latin-1.
    const text = project.disk.read(path) ?? unlessFailing(() => readFileSync(path, "latin1").replaceAll("\0", ""));
    // Parsing is the cost, so it is kept for the files whose text could hold such a link.
    if (text !== undefined && !mayName(text, wanted)) continue;
    const name = relativePath(project.cwd, path);
    const file = unlessFailing(() => openFile(project, name));
    if (!file) search.unreadable.push(name);
    if (!file || file.realPath === target.realPath) continue;
    const links = linksInto(project, file, target);
    if (links.length > 0) search.linkers.push({ file, links });
    else search.mentioners.push(file);
  }
  return search;
}

function mayName(text: string, ids: readonly string[]): boolean {
  const fragments = (text.match(/#[^\s#]+/g) ?? []).join(" ").toLowerCase();
  return /[%&\\]/.test(fragments) || ids.some((id) => fragments.includes(id));
}

/** The links in `file` to anchors in `target`, which may be the same file. */
export function linksInto(project: Project, file: OpenFile, target: OpenFile): FragmentLink[] {
  const extension = extname(target.path);
  const isTarget = (path: string): boolean => unlessFailing(() => realpathSync(path)) === target.realPath;
  return fragmentLinksOf(file.analysis.document).filter(({ path: written }) => {
    if (written === "") return file.realPath === target.realPath;
    const place = locate(project, project.disk, file.path, written, file.analysis.settings.targets);
    if (place.status === "missing") return false;
    if (place.status === "found" && isTarget(place.path)) return true;
    // A site serves guide.md as guide, guide/ or guide.html, and a folder shows its index or README.
    const route = (place.status === "found" ? place.path : resolve(dirname(file.path), written)).replace(
      /\.html?$/,
      "",
    );
    return [route, `${route}/index`, `${route}/README`].some((stem) => isTarget(stem + extension));
  });
}
