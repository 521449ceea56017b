import { posix } from "node:path";
import { counted } from "../../engine/wording.ts";
import { isPrivate } from "../../workspace/changes/modes.ts";
import type { Format } from "./format.ts";
import { SHARED_SKILLS } from "./formats/shared/skills.ts";
import { type Item, lineageOf } from "./items.ts";
import { type Discovery, type Warning, warning } from "./plugin.ts";
import { Reading } from "./reading.ts";
import { entriesIn, entryAt, type RootTree } from "./tree.ts";

/** They tell an agent nothing, so nothing is lost with them. */
const HOUSEKEEPING = /^(?:\.git(?:ignore|attributes|keep)?|\.keep|\.DS_Store|README\.md)$/i;
const MOST_NAMES = 30;

/** A format's items as a conversion needs them: each says who may see it, and all else of that tool is named. */
export function discoverSources(tree: RootTree, format: Format): Discovery {
  const reading = new Reading(tree, (paths) => tree.ignoredSources(paths));
  format.read(reading);
  return {
    items: withPrivacy(reading.items, tree),
    warnings: [...reading.warnings, ...reading.leftOut, ...unread(reading, format), ...inIgnoredFolders(tree, format)],
  };
}

/** The marks travel with an item, since it may be written by a call that knows nothing of its root. */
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
function unread({ tree, seen }: Reading, { places }: Format): Warning[] {
  // One folder of skills often serves several tools through links.
  const known = new Set([...seen].flatMap((path) => [path, tree.real(path) ?? path]));
  const entered = new Set([...known].flatMap(lineageOf));
  const namesIn = (folder: string): string[] =>
    [...entriesIn(tree, folder).keys()].filter((name) => !HOUSEKEEPING.test(name));
  const visit = (path: string, isPlace: boolean): Warning[] => {
    const entry = entryAt(tree, path);
    if (!entry || known.has(path)) return [];
    if (entry.kind !== "folder" || tree.real(path) === undefined) return [notConverted(path, "it is not converted.")];
    const names = namesIn(path);
    if (isPlace || entered.has(path)) return names.flatMap((name) => visit(`${path}/${name}`, false));
    const more = names.length > MOST_NAMES ? ` and ${counted(names.length - MOST_NAMES, "other")}` : "";
    const list = names.slice(0, MOST_NAMES).join(", ") + more;
    return names.length > 0 ? [notConverted(path, `what it holds is not converted: ${list}.`)] : [];
  };
  // A tool's whole folder is named part by part.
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
