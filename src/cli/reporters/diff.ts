import type { FileReport } from "../../workspace/run/run.ts";
import { unifiedDiff } from "../../workspace/unified-diff.ts";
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
    const { text, isMasked } = unifiedDiff(path, change.before.text, change.after);
    process.stdout.write(text.split("\n").map(paint).join("\n"));
    if (isMasked)
      printNote(
        `the diff shows a secret of ${path} as asterisks, so it does not apply as a patch. Run without --diff.`,
      );
  }
}
