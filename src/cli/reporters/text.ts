import type { Colours } from "../terminal.ts";
import { depictFile } from "./depiction.ts";
import { describeFixes } from "./fixes.ts";
import type { Outcome } from "./outcome.ts";

export function reportText(outcome: Outcome, colours: Colours): string {
  // After --diff, line numbers are those of a text that was not written.
  const shown = outcome.files.filter(({ findings }) => findings.length > 0 && outcome.action !== "diff");
  return describeFixes(outcome, colours) + shown.map((file) => file.depiction ?? depictFile(file, colours)).join("");
}
