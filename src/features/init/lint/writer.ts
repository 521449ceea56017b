import { asData, type Data } from "../../../workspace/data.ts";
import type { Addition } from "../../../workspace/merge/format.ts";
import type { Draft } from "../draft.ts";
import type { Convention } from "./conventions.ts";
import type { ExistingConfig } from "./tools.ts";

/** How another tool is told of proofmark's settings. */
export interface LintWriter {
  readonly file: string;
  fresh(conventions: readonly Convention[]): Data;
  /** What a config of the user's lacks. */
  missing(config: Data, conventions: readonly Convention[]): Addition[];
  /** Where the two tools still differ, or what else the file changes. */
  caveats(conventions: readonly Convention[], isNew: boolean): string[];
}

export function addLintConfig(
  draft: Draft,
  what: string,
  writer: LintWriter,
  existing: ExistingConfig | undefined,
  conventions: readonly Convention[],
): void {
  const name = existing?.name ?? writer.file;
  if (!existing) draft.create(name, what, `${JSON.stringify(writer.fresh(conventions), null, 2)}\n`);
  else if (existing.isEditable)
    draft.merge(name, what, (data) => {
      const config = existing.path.reduce((inner, key) => asData(inner[key]), data);
      return writer
        .missing(config, conventions)
        .map((addition) => ({ ...addition, path: [...existing.path, ...addition.path] }));
    });
  else {
    draft.keep(name, what);
    const wanted = JSON.stringify(writer.fresh(conventions));
    draft.advise(
      name,
      `${name} is not edited, and a new file would shadow it. These settings agree with proofmark: ${wanted}`,
    );
  }
  for (const caveat of writer.caveats(conventions, !existing)) draft.advise(name, caveat);
}
