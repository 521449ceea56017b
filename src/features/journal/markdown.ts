import { counted } from "../../engine/wording.ts";
import { CATALOG } from "../../rules/profiles.ts";
import { rootCauseOf } from "../../rules/reference.ts";
import type { Entry, FileEntry, SweepEntry, Tally } from "./entries.ts";

export const LOG_TITLE = "# Fix log\n";

/** Each entry as a section, with a blank line above it. */
export function asMarkdown(entries: readonly Entry[]): string {
  return entries
    .map((entry) => {
      const [title, items] = entry.kind === "file" ? describeFile(entry) : describeSweep(entry);
      const time = new Date(entry.time).toISOString().slice(0, 19).replace("T", " ");
      return `\n## ${time} UTC — ${title}\n\n${items.map((item) => `- ${item}\n`).join("")}`;
    })
    .join("");
}

export const SWEEP_NAMES: Readonly<Record<SweepEntry["sweep"], string>> = { lint: "lint sweep", links: "link check" };

function describeSweep({ sweep, paths, files, errors, warnings }: SweepEntry): [string, string[]] {
  const found = `${counted(Number(errors), "error")} and ${counted(Number(warnings), "warning")}`;
  return [
    `${SWEEP_NAMES[sweep]} of ${paths.map(code).join(", ")}`,
    [`**Left**: ${found} in ${counted(Number(files), "file")}`],
  ];
}

function describeFile({ path, source, findings }: FileEntry): [string, string[]] {
  const list = (describe: (tally: Tally) => string | false): string =>
    findings.map(describe).filter(Boolean).join("; ") || "nothing";
  const summaryOf = (id: string): string => CATALOG.withId(id)?.summary ?? "Another fault";
  return [
    `${code(path)} (${source})`,
    [
      `**Found**: ${list(({ rule, lines }) => `${summaryOf(rule)} (${code(rule)}, ${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")})`)}`,
      `**Fixed**: ${list(({ rule, fixed, fixes }) => fixed > 0 && `${fixes.map(plain).join(", ")} (${fixed} ${code(rule)})`)}`,
      `**Root cause**: ${[...new Set(findings.map(rootCauseOf))].join("; ")}`,
      `**Left**: ${list(({ rule, left }) => left > 0 && `${left} ${code(rule)}`)}`,
    ],
  ];
}

/** A file's name stays text, whatever it holds. */
function code(text: string): string {
  const oneLine = String(text).replace(/[\p{Cc}\p{Cf}]/gu, "\uFFFD");
  const ticks = "`".repeat((oneLine.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1);
  return ticks.length > 1 ? `${ticks} ${oneLine} ${ticks}` : ticks + oneLine + ticks;
}

function plain(text: string): string {
  return String(text).replace(/[\\`*_[\]<>~$|{&]/g, "\\$&");
}
