import type { Format } from "../format.ts";
import { trimmed } from "../front-matter.ts";
import { isIgnore, sourceOf } from "../items.ts";
import { type Warning, warning } from "../plugin.ts";
import { Reading } from "../reading.ts";
import { describeScope, isSameScope, scopeOf } from "../scope.ts";
import type { Output } from "./emit.ts";
import { MemoryTree } from "./memory-tree.ts";

/** Reads the output as the target's plugin would, and warns where an item's scope or text is not what went in. */
export function readBack(format: Format, outputs: readonly Output[]): Warning[] {
  const reading = new Reading(new MemoryTree(outputs));
  format.read(reading);
  const byPath = new Map(reading.items.map((item) => [item.sourcePath, item]));
  return outputs.flatMap(({ path, items, contents, copyOf }) =>
    items.flatMap((item, index) => {
      // The writers of ignore rules say themselves what they could not express.
      if (copyOf || isIgnore(item)) return [];
      const read = byPath.get(path);
      if (!read || !(read.metadata.pointsTo || trimmed(read.content).includes(trimmed(contents[index] ?? ""))))
        return warning(
          "approximated",
          sourceOf(item),
          `${format.name} does not read all of it from ${path}. Check that file.`,
        );
      const [before, after] = [scopeOf(item), scopeOf(read)];
      if (isSameScope(before, after)) return [];
      const message = `it applied ${describeScope(before)}, and ${path} applies ${describeScope(after)}.`;
      return { ...warning("scope-changed", sourceOf(item), message), details: { before, after } };
    }),
  );
}
