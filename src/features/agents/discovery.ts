import { posix } from "node:path";
import { counted } from "../../engine/wording.ts";
import { isPrivate } from "../../workspace/changes/modes.ts";
import type { Format } from "./format.ts";
import { Scan } from "./format.ts";
import { SHARED_SKILLS } from "./formats/skill-files.ts";
import type { Item } from "./items.ts";
import { lineageOf } from "./paths.ts";
import { type Discovery, type Warning, warning } from "./plugin.ts";
import { entriesIn, entryAt, type RootTree } from "./tree.ts";

/** They tell an agent nothing, so nothing is lost with them. */
const HOUSEKEEPING = /^(?:\.git(?:ignore|attributes|keep)?|\.keep|\.DS_Store|README\.md)$/i;
const MAX_NAMES = 30;

/** A format's items as a conversion needs them: marked by `withPrivacy`, with a warning for each file left out. */
export function discoverSources(tree: RootTree, format: Format): Discovery {
  const scan = new Scan(tree, (paths) => tree.ignoredSources(paths));
  format.read(scan);
  return {
    items: withPrivacy(scan.items, tree),
    warnings: [...scan.warnings, ...scan.leftOut, ...unread(scan, format), ...inIgnoredFolders(tree, format)],
  };
}

/** Notes in each item whether git ignores its file, and who may read that. `emit` may get it without its root. */
export function withPrivacy(items: readonly Item[], tree: RootTree): Item[] {
  const filesOf = ({ sourcePath, metadata }: Item): string[] =>
    [sourcePath ?? [], metadata?.pointsTo ?? []].flat().filter((path) => entryAt(tree, path)?.kind === "file");
  const ignoredFiles = tree.ignoredSources(items.flatMap(filesOf));
  return items.map((item) => {
    const ignored = filesOf(item).some((path) => ignoredFiles.has(path));
    const mode = filesOf(item).reduce((common, path) => common & tree.mode(path), 0o666);
    return { ...item, metadata: { ...item.metadata, ...(ignored && { ignored }), ...(isPrivate(mode) && { mode }) } };
  });
}

/** What lies in the tool's places and was not read, such as subagents, hooks and servers. */
function unread({ tree, seen }: Scan, { places }: Format): Warning[] {
  // One folder of skills often serves several tools through links.
  const known = new Set([...seen].flatMap((path) => [path, tree.real(path) ?? path]));
  const entered = new Set([...known].flatMap(lineageOf));
  const namesIn = (folder: string): string[] =>
    [...entriesIn(tree, folder).keys()].filter((name) => !HOUSEKEEPING.test(name));
  const visit = (path: string, isToolFolder: boolean): Warning[] => {
    const entry = entryAt(tree, path);
    if (!entry || known.has(path)) return [];
    if (entry.kind !== "folder" || tree.real(path) === undefined) return [notConverted(path, "it is not converted.")];
    const names = namesIn(path);
    if (isToolFolder || entered.has(path)) return names.flatMap((name) => visit(`${path}/${name}`, false));
    const more = names.length > MAX_NAMES ? ` and ${counted(names.length - MAX_NAMES, "other")}` : "";
    const list = names.slice(0, MAX_NAMES).join(", ") + more;
    return names.length > 0 ? [notConverted(path, `what it holds is not converted: ${list}.`)] : [];
  };
  // `.claude` is named entry by entry, and `.github/agents` as a whole.
  return tree.folders.flatMap((folder) =>
    places.flatMap((place) => visit(posix.join(folder, place), !place.includes("/"))),
  );
}

function notConverted(path: string, message: string): Warning {
  const remedy = path.endsWith(SHARED_SKILLS)
    ? "Most tools load these where they are. For Claude Code, convert them with --from cursor."
    : "Carry over by hand what you need.";
  return { ...warning("skipped", path, `${message} ${remedy}`), details: { unread: true } };
}

/** Only the top of each is looked at: it may hold a whole tree of other people's packages. */
function inIgnoredFolders(tree: RootTree, { places }: Format): Warning[] {
  return tree.ignoredFolders
    .flatMap((folder) => places.map((place) => `${folder}/${place}`))
    .filter((path) => entryAt(tree, path))
    .map((path) => warning("skipped", path, "it lies in a folder that git ignores."));
}
