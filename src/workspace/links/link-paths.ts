import { basename, dirname, extname, join, normalize, resolve, sep } from "node:path";
import type { Analysis } from "../../engine/analysis.ts";
import type { Resolution } from "../../engine/surroundings.ts";
import { nearest } from "../../engine/wording.ts";
import type { Targets } from "../../targets/targets.ts";
import type { Site } from "../detection/sites.ts";
import type { FileTree } from "../file-tree.ts";
import { childOf, isInside, isMarkdownName, relativePath, upwards } from "../paths.ts";
import type { Project } from "../project.ts";

type Place = { readonly status: "found"; readonly path: string } | Exclude<Resolution, { status: "found" }>;

/** A link's path, and the file that holds it. */
interface Link {
  readonly from: string;
  readonly written: string;
  readonly isAbsolute: boolean;
  /** The folder that `written` starts from. */
  readonly base: string;
  /** Where it leads, read as a file's path. */
  readonly path: string;
}

/** Where a link's path, written in the file `from`, leads. */
export function locate(project: Project, tree: FileTree, from: string, written: string, targets: Targets): Place {
  const folder = dirname(from);
  const root = project.rootOf(folder);
  const isAbsolute = written.startsWith("/");
  const base = isAbsolute ? root : folder;
  if (base === undefined) return { status: "unknown" };
  const path = resolve(base, `./${written}`);
  const mayBeInSite = !targets.areKnown || targets.all.some(({ links }) => links === "routes" || links === "vault");
  const site = mayBeInSite ? project.sites.of(from) : undefined;

  const spelled = spelledOnDisk(tree, base, path);
  if (spelled === path) {
    const isUnpublished = !isAbsolute && site !== undefined && leavesSite(site, path);
    return isUnpublished ? { status: "missing", isOutsideSite: true } : { status: "found", path };
  }
  // Obsidian finds a note by its name, wherever in the vault it lies.
  const isVault = targets.all.every(({ links }) => links === "vault");
  const note = isVault && project.notes.find(site?.root ?? root ?? folder, written, from);
  if (note) return { status: "found", path: note };
  // `../../issues` is a page of the repository's host.
  const repository = project.repositoryOf(folder);
  if (repository && !isInside(repository, path)) return { status: "unknown" };
  // An agent works from the project's root, or from its skill's folder.
  const fromAbove = foundFromAbove(tree, folder, root ?? project.cwd, written);
  if (fromAbove && targets.all.every(({ links }) => links === "files-or-root"))
    return { status: "found", path: fromAbove };

  const link = { from, written, isAbsolute, base, path };
  if (mayBeRoute(link, site, tree, targets)) return { status: "unknown" };
  if (spelled) return { status: "missing", nearest: rewritten(link, spelled), differsOnlyInCase: true };
  const meant = foundWithSlashes(tree, link) ?? fromAbove ?? nearName(tree, path);
  return meant && meant !== from ? { status: "missing", nearest: rewritten(link, meant) } : { status: "missing" };
}

/** `path` as the tree spells it, which may differ in case. Asking the disk would not do: macOS finds it either way. */
function spelledOnDisk(tree: FileTree, base: string, path: string): string | undefined {
  let current = base;
  for (const segment of relativePath(base, path).split("/")) {
    if (segment === "..") current = dirname(current);
    if (segment === ".." || segment === "") continue;
    const names = tree.list(current);
    if (!names) return undefined;
    // macOS stores accents apart from their letters.
    const isListed = names.has(segment) || names.has(segment.normalize("NFD")) || names.has(segment.normalize("NFC"));
    const name = isListed ? segment : byLowerCase(names).get(segment.toLowerCase());
    if (name === undefined) return undefined;
    current = childOf(current, name);
  }
  return current;
}

const lowerCaseIndexes = new WeakMap<ReadonlySet<string>, Map<string, string>>();

function byLowerCase(names: ReadonlySet<string>): ReadonlyMap<string, string> {
  const index = lowerCaseIndexes.get(names) ?? new Map([...names].reverse().map((name) => [name.toLowerCase(), name]));
  lowerCaseIndexes.set(names, index);
  return index;
}

/** MkDocs publishes its docs folder and nothing else. */
function leavesSite({ target, pageFolders: [docs] }: Site, path: string): boolean {
  return target?.id === "mkdocs" && docs !== undefined && !isInside(docs, path) && extname(path) !== "";
}

/** The file that the link would lead to from `folder` or one above it, up to `top`, without its leading `../`. */
function foundFromAbove(tree: FileTree, folder: string, top: string, written: string): string | undefined {
  const route = normalize(`./${written.replace(/^(?:\.\.?\/)+/, "")}`);
  const [first = ""] = route.split(sep);
  for (const above of upwards(folder)) {
    // A quick way out, for a plain name that is not there.
    if (/^[\w-][\w.-]*$/.test(first) && !tree.list(above)?.has(first)) continue;
    const path = resolve(above, route);
    if (isInside(top, above) && spelledOnDisk(tree, above, path) === path) return path;
  }
  return undefined;
}

/** `guide`, `guide.html` or `v1.2`. */
const PAGE_EXTENSION = /^(?:\.html?|\.\d+)?$/;

/** A site serves pages and assets at addresses that are no files of the project. */
function mayBeRoute(link: Link, site: Site | undefined, tree: FileTree, targets: Targets): boolean {
  const { written, isAbsolute, path } = link;
  const isPage = PAGE_EXTENSION.test(extname(path)) || written.endsWith("/");
  if (site && site.target?.links !== "vault") return isAbsolute || !isMarkdownName(path);
  if (targets.all.some(({ links }) => links === "routes")) return isPage || isAbsolute;
  if (targets.origin === "named") return false;
  // No site is known, but the link itself may show that there is one.
  if (isAbsolute) return !isMarkdownName(path);
  const isSiblingRoute = written.startsWith("../") && written.endsWith("/");
  return isPage && (isSiblingRoute || extname(path).startsWith(".htm") || hasMarkdownSource(tree, link));
}

/** `setup.md` for `setup`. It is looked for where the link leads, and one folder above that. */
function hasMarkdownSource(tree: FileTree, { from, path }: Link): boolean {
  const source = `${basename(path).replace(/\.html?$/, "")}.md`;
  const folder = dirname(from);
  const parents = [dirname(path), join(folder, "..", relativePath(folder, dirname(path)))];
  return parents.some((parent) => tree.list(parent)?.has(source));
}

/** For `docs\guide.md`. */
function foundWithSlashes(tree: FileTree, { written, base }: Link): string | undefined {
  return written.includes("\\") ? spelledOnDisk(tree, base, resolve(base, written.replaceAll("\\", "/"))) : undefined;
}

/** A file beside `path` with another extension, or with nearly its name. */
function nearName(tree: FileTree, path: string): string | undefined {
  const name = basename(path);
  const siblings = [...(tree.list(dirname(path)) ?? [])];
  const stemOf = (file: string): string => basename(file, extname(file));
  const [stem, extension] = [stemOf(name), extname(name)];
  const sameStem = siblings.filter(
    (sibling) =>
      sibling.startsWith(stem) && stemOf(sibling) === stem && (isMarkdownName(sibling) || !isMarkdownName(name)),
  );
  // "figure-2.png" is not a slip for "figure-3.png".
  const digits = (file: string): string => file.replace(/\D/g, "");
  const number = digits(name);
  const alike = siblings.filter(
    (sibling) => sibling.endsWith(extension) && extname(sibling) === extension && digits(sibling) === number,
  );
  const nearStem = stem.length > 3 ? nearest(stem, alike.map(stemOf), 0.2) : undefined;
  const found = sameStem.length === 1 ? sameStem[0] : nearStem && nearStem + extension;
  return found ? join(dirname(path), found) : undefined;
}

/** A link to `file`, in the style of `link`. */
function rewritten({ written, isAbsolute, base }: Link, file: string): string {
  const lead = isAbsolute ? "/" : written.startsWith("./") && isInside(base, file) ? "./" : "";
  return `${lead}${relativePath(base, file)}${written.endsWith("/") ? "/" : ""}`;
}

const INDEX_NAMES = ["README", "index", "_index"];

/**
 * The files that may be shown at `path`, the likeliest first. They need not exist: a site serves guide.md as guide,
 * guide/ or guide.html, and a folder shows its index or README. Those are tried with each of `extensions`.
 */
export function pagesAt(tree: FileTree, path: string, extensions: readonly string[]): string[] {
  const route = path.replace(/\.html?$/, "");
  const indexes = INDEX_NAMES.map((name) => join(route, name));
  const named = (stems: string[]): string[] => stems.flatMap((stem) => extensions.map((extension) => stem + extension));
  return tree.list(path) ? named([...indexes, route]) : [path, ...named([route, ...indexes])];
}

/** As `pagesAt`, for a link's path, written in the file `from`. */
export function pagesBehind(
  project: Project,
  tree: FileTree,
  from: { readonly path: string; readonly analysis: Analysis },
  written: string,
  extensions: readonly string[],
): string[] {
  const place = locate(project, tree, from.path, written, from.analysis.settings.targets);
  if (place.status === "missing" || (place.status === "unknown" && written.startsWith("/"))) return [];
  return pagesAt(tree, place.status === "found" ? place.path : resolve(dirname(from.path), written), extensions);
}
