import type { FileReport } from "../../project/run.ts";
import { unifiedDiff } from "../../project/unified-diff.ts";
import { redactSecrets } from "../../rules/safety/secret-patterns.ts";
import { coloursFor, printable, printNote } from "../terminal.ts";

/** A unified diff that `git apply` takes. On a terminal it is coloured, and invisible characters are spelled out. */
export function printDiffs(files: readonly Pick<FileReport, "path" | "change">[]): void {
  const { red, green, cyan, bold } = coloursFor(process.stdout);
  const paint = (line: string, index: number): string => {
    const shown = process.stdout.isTTY ? printable(line.replace(/\r$/, "")) : line;
    const colour = index < 2 ? bold : { "+": green, "-": red, "@": cyan }[line.charAt(0)];
    return colour ? colour(shown) : shown;
  };
  for (const { path, change } of files) {
    if (!change) continue;
    const before = change.before.text;
    process.stdout.write(unifiedDiff(path, before, change.after).split("\n").map(paint).join("\n"));
    if (redactSecrets(before) !== before)
      printNote(`${path} holds a secret. The diff shows it as asterisks, so it may not apply as a patch.`);
  }
}
