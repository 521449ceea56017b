import { isChanged, type Revision } from "../../workspace/changes/revision.ts";
import { type Patch, unifiedDiff } from "../../workspace/unified-diff.ts";

/** One unified diff for all the files, with secrets as asterisks. */
export function patchOf(revisions: readonly Revision[]): Patch {
  const patches = revisions
    .filter(isChanged)
    .map(({ file, source }) =>
      unifiedDiff(file.name.replace(/^\.?\//, ""), file.exists ? file.saved.text : undefined, source.raw),
    );
  return { text: patches.map(({ text }) => text).join(""), isMasked: patches.some(({ isMasked }) => isMasked) };
}
