import { unknownName } from "../../engine/option-error.ts";
import { globMatcher } from "../../workspace/config/globs.ts";
import { UsageError } from "../../workspace/errors.ts";
import { discoverSources } from "./discovery.ts";
import { type Conversion, withoutOutputs } from "./engine.ts";
import type { Format } from "./format.ts";
import { type Item, sourceOf } from "./items.ts";
import { type Emission, isFailure, type Root, type Warning, warning } from "./plugin.ts";
import { discoverIn, FORMATS, readOnlyError } from "./plugins.ts";
import { type Removal, removeFiles, type Side, staleFiles } from "./stale.ts";
import { RootTree } from "./tree.ts";
import { emit } from "./writing/emit.ts";
import { filesBehind } from "./writing/guards.ts";
import { withoutWithheld } from "./writing/withhold.ts";

export interface SyncOptions {
  readonly from: string;
  readonly to: readonly string[];
  readonly sourceRoot: Root;
  readonly targetRoot: string;
  readonly dryRun: boolean;
  /** Removes stale outputs. */
  readonly prunes: boolean;
  /** Globs of files in the target that are never stale. */
  readonly keep: readonly string[];
}

export interface TargetResult extends Emission {
  readonly format: Format;
  /** Absolute, and still there. */
  readonly stale: readonly string[];
  readonly removed: readonly Removal[];
}

export interface Sync extends Pick<Conversion, "discovered"> {
  /** Those of reading the source. */
  readonly warnings: readonly Warning[];
  readonly targets: readonly TargetResult[];
}

export function formatNamed(id: string): Format {
  const format = FORMATS.find((known) => known.id === id.toLowerCase());
  if (!format)
    throw unknownName(
      "format",
      id,
      FORMATS.map((known) => known.id),
    );
  return format;
}

/** Converts one source to several targets, and finds the outputs whose source is gone. Every name is checked first. */
export function sync({ from, to, sourceRoot, targetRoot, dryRun, prunes, keep }: SyncOptions): Sync {
  const source = { format: formatNamed(from), tree: new RootTree(sourceRoot) };
  const isOneRoot = source.tree.identity("") === new RootTree(targetRoot, true).identity("");
  const writers = [...new Set(to.map(formatNamed))].map((format) => {
    if (!format.writer) throw readOnlyError(format.name);
    if (format === source.format && isOneRoot)
      throw new UsageError(
        `${format.id} is both the source and a target. Name another target, or another folder with --to-dir.`,
      );
    return { format, writer: format.writer };
  });
  const { items, warnings } = withoutOutputs(discoverSources(source.tree, source.format), sourceRoot, targetRoot);
  const targets = writers.map(({ format, writer }): TargetResult => {
    const emission = emit(format, writer, items, targetRoot, { dryRun, sourceRoot });
    const tree = new RootTree(targetRoot, true);
    emission.warnings.push(...loadedTwice(items, source.tree, { format, tree }, emission));
    const isKept = globMatcher(keep, tree.root);
    // The output of a file that could not be read or written is not stale.
    const isWhole = ![...warnings, ...emission.warnings].some(isFailure);
    const stale = isWhole
      ? staleFiles(source, items, { format, tree }, emission).filter((path) => !isKept(tree.absolute(path)))
      : [];
    if (!prunes) return { format, ...emission, stale: stale.map((path) => tree.absolute(path)), removed: [] };
    requireSource(withoutWithheld(items, emission.written), stale, source.format);
    const pruning = removeFiles(tree, stale, dryRun);
    return {
      format,
      ...emission,
      warnings: [...emission.warnings, ...pruning.warnings],
      stale: [],
      removed: pruning.removed,
    };
  });
  const written = targets.flatMap((target) => target.written);
  return { discovered: withoutWithheld(items, written), warnings, targets };
}

/** A CLAUDE.md that links to AGENTS.md, or imports it, gives the tool that text already. */
function loadedTwice(
  items: readonly Item[],
  source: RootTree,
  { format, tree }: Side,
  { written }: Emission,
): Warning[] {
  const outputs = new Set(written.map(({ path }) => path));
  const others = discoverIn(tree, format).items.filter((item) => !outputs.has(tree.absolute(sourceOf(item))));
  const loaded = filesBehind(
    others.filter((item) => format.writer?.importBase(sourceOf(item))),
    tree,
  );
  const converted = new Set(written.flatMap(({ sourceItems = [] }) => sourceItems));
  return items.flatMap((item) => {
    const loader = converted.has(item) ? loaded.get(source.identity(sourceOf(item)) ?? "") : undefined;
    return loader
      ? warning(
          "approximated",
          sourceOf(item),
          `${format.name} loads it through ${loader} already, and so gets it twice.`,
        )
      : [];
  });
}

/** With --from and --to swapped, everything would be stale. */
function requireSource(items: readonly Item[], stale: readonly string[], { name }: Format): void {
  if (items.length === 0 && stale.length > 0)
    throw new UsageError(
      `there are no files of ${name} to convert, so --prune would remove every output. Check --from, or delete them yourself.`,
    );
}
