import { unlessFailing } from "../../../workspace/file-tree.ts";
import { folderOf, type Item, originOf, sourceOf } from "../items.ts";
import { readText } from "../reading.ts";
import { referencesIn, resolveReference } from "../references.ts";
import { entryAt, IN_GIT_FOLDER, type RootTree } from "../tree.ts";

/** Whether a write to `path` would stay in the root and out of `.git`, whatever links lie on the way. */
export function staysInside(tree: RootTree, path: string): boolean {
  let known = path;
  // The disk may know a name that differs in case, which a listing does not show.
  while (known !== "" && !tree.has(known)) known = folderOf(known);
  const real = known === "" ? "" : tree.real(known);
  return real !== undefined && !IN_GIT_FOLDER.test(real);
}

/** The files that the items take their text from, by identity, each with the source that names it. */
export function filesBehind(items: readonly Item[], tree: RootTree): Map<string, string> {
  const files = new Map<string, string>();
  const visit = (path: string, item: Item, text?: string): void => {
    const identity = tree.identity(path);
    if (identity === undefined || (files.has(identity) && text === undefined)) return;
    if (!files.has(identity)) files.set(identity, sourceOf(item));
    const references = unlessFailing(() => referencesIn(text ?? readText(tree, path))) ?? [];
    for (const reference of references) {
      const imported = reference.form === "import" ? resolveReference(tree, path, reference) : undefined;
      if (imported !== undefined && tree.real(imported) !== undefined) visit(imported, item);
    }
  };
  for (const item of items) {
    const origin = originOf(item);
    if (origin !== undefined && entryAt(tree, origin)) visit(origin, item, item.content);
  }
  return files;
}
