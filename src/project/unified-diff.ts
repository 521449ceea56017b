import { createTwoFilesPatch } from "diff";
import { redactSecrets } from "../rules/safety/secret-patterns.ts";

/** As `git apply` takes it, with secrets as asterisks. Without `before`, the file is new. */
export function unifiedDiff(name: string, before: string | undefined, after: string): string {
  const oldName = before === undefined ? "/dev/null" : `a/${name}`;
  const [old, now] = [redactSecrets(before ?? ""), redactSecrets(after)];
  const patch = createTwoFilesPatch(oldName, `b/${name}`, old, now, undefined, undefined, { context: 3 });
  return patch.slice(patch.indexOf("--- "));
}
