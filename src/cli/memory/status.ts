import { counted } from "../../engine/wording.ts";
import { Journal } from "../../features/journal/journal.ts";
import { SWEEP_NAMES } from "../../features/journal/markdown.ts";
import type { Task } from "../../features/journal/status/cadence.ts";
import type { DocSet } from "../../features/journal/status/doc-sets.ts";
import { type Status, statusOf } from "../../features/journal/status/status.ts";
import { Project } from "../../workspace/project.ts";
import { asJson, coloursFor, printable, printNote } from "../terminal.ts";
import { readJournal } from "./log.ts";

export interface StatusFlags {
  readonly config?: string;
  readonly format: "text" | "json";
}

const MOST_PAGES = 5;

export function printStatus({ config, format }: StatusFlags): void {
  const project = new Project({ cwd: process.cwd(), flags: {}, configPath: config });
  const journal = new Journal(project.root);
  const status = statusOf(project, readJournal(journal), new Date());
  if (format === "json") {
    process.stdout.write(asJson({ ...status, journal: journal.path }));
    return;
  }
  const { bold } = coloursFor(process.stdout);
  const sections = sectionsOf(status).map(([title, lines]) =>
    [bold(printable(title)), ...lines.map((line) => `  ${printable(line)}`)].join("\n"),
  );
  process.stdout.write(`${sections.join("\n\n")}\n\nJournal: ${printable(journal.path)}\n`);
  for (const problem of status.problems) printNote(problem);
}

function sectionsOf({ root, docSets, habits, sweeps, cadence, problems }: Status): [string, string[]][] {
  const orElse = (lines: string[], empty: string): string[] => (lines.length > 0 ? lines : [empty]);
  const sweepLines = sweeps.map(
    ({ sweep, time, paths, files, errors, warnings }) =>
      `${SWEEP_NAMES[sweep]} of ${paths.join(", ")} on ${dayOf(time)}: ${counted(errors, "error")} and ${counted(warnings, "warning")} in ${counted(files, "file")}`,
  );
  return [
    ...(docSets.length > 0
      ? docSets.map(describeDocSet)
      : [["Doc sets", [`No Markdown files in ${root}.`]] as [string, string[]]]),
    [
      "Habits",
      orElse(
        habits.map(({ rule, times, advice }) => `${rule}, ${times} times. ${advice}`),
        "No fault has come up three times.",
      ),
    ],
    ["Last sweeps", orElse(sweepLines, 'None is recorded. "proofmark check --journal" records one.')],
    [
      "Cadence",
      orElse(
        cadence.flatMap(describeTask),
        problems.some((problem) => problem.startsWith("cadence"))
          ? "None of its entries can be used."
          : "The config sets none.",
      ),
    ],
  ];
}

function describeDocSet({ folder, files, examples, settings, quirks, observed }: DocSet): [string, string[]] {
  const rows = [
    ...settings.map(({ key, value, from }) => [key, `${value} (${from})`]),
    ...Object.entries(quirks).flatMap(([target, quirk]) =>
      Object.entries(quirk).flatMap(([kind, names]) =>
        names?.length ? [[`quirks.${target}`, `${kind} ${names.join(", ")}`]] : [],
      ),
    ),
    ...Object.entries(observed).map(([key, counts]) => {
      const ranked = Object.entries(counts).sort(([, a], [, b]) => b - a);
      return [`observed ${key}`, ranked.map(([value, count]) => `${value} in ${counted(count, "file")}`).join(", ")];
    }),
  ];
  const width = Math.max(...rows.map(([key = ""]) => key.length));
  const names = files > examples.length ? `in ${folder}, such as ${examples[0]}` : `(${examples.join(", ")})`;
  return [
    `Doc set: ${counted(files, "file")} ${names}`,
    rows.map(([key = "", value]) => `${key.padEnd(width)}  ${value}`),
  ];
}

function describeTask({ task, days, isDue, last, pages }: Task): string[] {
  if (pages) {
    const more = pages.length > MOST_PAGES ? [`  and ${pages.length - MOST_PAGES} more`] : [];
    return [
      `${task}: ${isDue ? "due" : "not due"}. ${counted(pages.length, "page")} unchanged for ${counted(days, "day")}`,
      ...pages.slice(0, MOST_PAGES).map(({ path, changed }) => `  ${path}, last changed ${dayOf(changed)}`),
      ...more,
    ];
  }
  const command = task === "link_check" ? "proofmark check --online" : "proofmark check";
  return [
    `${task}: ${isDue ? "due" : "not due"}. Every ${counted(days, "day")}, ${last ? `last on ${dayOf(last)}` : "never run on the whole project"}${isDue ? `: run "${command}"` : ""}`,
  ];
}

function dayOf(time: string): string {
  return time.slice(0, 10);
}
