import type { Format, Writer } from "../format.ts";
import { Plan } from "../format.ts";
import { type Item, isIgnoredByGit, sourceOf } from "../items.ts";
import { type Warning, type WrittenFile, warning } from "../plugin.ts";
import type { RootTree } from "../tree.ts";

/**
 * Plans the items, but for those that git ignores and whose text it would see in the target.
 * So one who ignores both `.claude` and `.cursor` can still convert between them.
 */
export function planWithoutLeaks(format: Format, writer: Writer, items: readonly Item[], target: RootTree): Plan {
  const supported = items.filter(({ type }) => format.supports.includes(type));
  const [shared, ignored] = [supported.filter((item) => !isIgnoredByGit(item)), supported.filter(isIgnoredByGit)];
  const plan = new Plan();
  // Ignored items come last, so that the others get the same names on every machine.
  writer.plan([...shared, ...ignored], plan);
  const risky = plan.files.filter((file) => file.items.some(isIgnoredByGit));
  const hidden = target.ignoredOutputs(risky.map(({ path }) => path).filter((path) => !target.isHardLinked(path)));
  const leaks = new Map<Item, string>();
  for (const { path, items } of risky)
    for (const item of items.filter(isIgnoredByGit)) if (!hidden.has(path) && !leaks.has(item)) leaks.set(item, path);
  if (leaks.size === 0) return plan;

  // Without them, another item may get another name, which git may not ignore.
  const rest = planWithoutLeaks(
    format,
    writer,
    supported.filter((item) => !leaks.has(item)),
    target,
  );
  const planned = new Set(rest.files.map(({ path }) => path));
  for (const [item, path] of leaks) rest.warnings.push(leakWarning(item, path, target, planned.has(path)));
  return rest;
}

function leakWarning(item: Item, output: string, target: RootTree, isRewritten: boolean): Warning {
  const what = item.metadata.pointsTo ? `it or ${item.metadata.pointsTo}` : "it";
  const danger = target.isHardLinked(output)
    ? `which may see its text through a hard link to ${output}. To convert it, remove that link`
    : `which would see its text in ${output}. To convert it, have git ignore that too`;
  const leftOver =
    target.has(output) && !isRewritten ? " That file is there already: see whether it holds this text." : "";
  const message = `${what} is kept out of git, ${danger}, or track the source.${leftOver}`;
  return { ...warning("skipped", sourceOf(item), message), details: { withheldFrom: output } };
}

/** Drops the ignored items that were not converted, since a result may be printed into a log. */
export function withoutWithheld(items: readonly Item[], written: readonly WrittenFile[]): Item[] {
  const converted = new Set(written.flatMap(({ sourceItems = [] }) => sourceItems));
  return items.filter((item) => !isIgnoredByGit(item) || converted.has(item));
}

/** The warning for an ignored item of which it is not known where it would go. */
export function ignoredWarning(item: Item): Warning {
  return warning("skipped", sourceOf(item), "it is kept out of git, and was not converted.");
}
