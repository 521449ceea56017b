import type { Document } from "../../../document/document.ts";
import { DEFAULT_LIMITS, type Limits } from "../../../document/limits.ts";
import type { Import } from "../../../engine/surroundings.ts";
import { unlessFailing } from "../../../workspace/file-tree.ts";
import { memoised } from "../../../workspace/memo.ts";
import { isMarkdownName } from "../../../workspace/paths.ts";
import { Scan } from "../format.ts";
import { importsIn, parsePrompt, resolveReference } from "../references.ts";
import type { Tree } from "../tree.ts";
import { readText } from "../tree.ts";

/** A project's files, each read and parsed once, however many tools load it. One that fails becomes a warning. */
export class Sources extends Scan {
  constructor(
    tree: Tree,
    private readonly limitsOf: (path: string) => Limits = () => DEFAULT_LIMITS,
  ) {
    super(tree);
  }

  /** The name by which a file and the links to it compare. */
  real(path: string): string {
    return this.tree.real(path) ?? path;
  }

  /** False for an image. True for any prose, so that a failure to read it is reported. */
  mayBeText(path: string): boolean {
    return isProse(path) || unlessFailing(() => readText(this.tree, path)) !== undefined;
  }

  readonly text = memoised((path: string): string | undefined =>
    this.hasFile(path) ? this.attempt(path, () => readText(this.tree, path)) : undefined,
  );

  readonly document = memoised((path: string): Document | undefined => {
    const text = this.text(path);
    return text === undefined ? undefined : this.attempt(path, () => parsePrompt(text, this.limitsOf(path)));
  });

  /** In a file that is reached through a link, they start from the real file. Code and data import nothing. */
  readonly imports = memoised((path: string): readonly Import[] => {
    const origin = this.real(path);
    const document = isProse(origin) && this.text(origin)?.includes("@") ? this.document(origin) : undefined;
    return (document ? importsIn(document) : []).map((reference) => {
      const found = resolveReference(this.tree, origin, reference);
      return { ...reference, target: found && this.tree.real(found) };
    });
  });
}

/** Markdown or plain text, and no script or data. */
export function isProse(path: string): boolean {
  return isMarkdownName(path) || /(?:^|\/)(?:[A-Z]+|\.\w+rules)$|\.txt$/.test(path);
}
