import { statSync } from "node:fs";
import { didYouMean, quoted } from "../../engine/wording.ts";
import { asData, isMapping } from "../../workspace/data.ts";
import { commitTimes } from "../../workspace/git.ts";
import { relativePath } from "../../workspace/paths.ts";
import type { SweepEntry } from "./journal.ts";

const TASKS = ["link_check", "lint_sweep", "stale_pages"] as const;
const DAY_MS = 86_400_000;
const UNIT_DAYS: Readonly<Record<string, number>> = { d: 1, w: 7, m: 30, q: 91, y: 365 };
const NEVER: readonly unknown[] = [null, false, "never", "off"];
/** Each of these captures its unit as a key of `UNIT_DAYS`. */
const NAMED_PERIOD = /^(?:(d)aily|(w)eekly|(m)onthly|(q)uarterly|(y)early)$/;
/** `90`, `90d` or `every 2 weeks`. */
const COUNTED_PERIOD = /^(?:every )?(\d{1,4}) ?(?:(d)(?:ays?)?|(w)(?:eeks?)?|(m)(?:o|onths?)?|(y)(?:ears?)?)?$/;

export interface Task {
  readonly task: (typeof TASKS)[number];
  readonly days: number;
  readonly isDue: boolean;
  /** Of a sweep: when it last ran on the whole project. */
  readonly last?: string | null;
  /** Of `stale_pages`: those unchanged for longer, the oldest first. */
  readonly pages?: readonly { readonly path: string; readonly changed: string }[];
}

interface Schedule {
  readonly tasks: readonly Task[];
  /** Entries of the config that could not be used. */
  readonly problems: readonly string[];
}

/** `sweeps` are the oldest first, and `files` are absolute. */
export function scheduleOf(
  cadence: unknown,
  sweeps: readonly SweepEntry[],
  root: string,
  files: readonly string[],
  now: Date,
): Schedule {
  const problems: string[] = [];
  if (cadence !== undefined && !isMapping(cadence)) problems.push(`cadence must be a mapping of ${TASKS.join(", ")}.`);
  const tasks = Object.entries(asData(cadence)).flatMap(([key, period]): Task[] => {
    const task = taskNamed(key);
    const days = daysIn(String(period));
    if (!task) problems.push(`cadence: ${quoted(key)} is not tracked.${didYouMean(key, TASKS)}`);
    else if (!days && !NEVER.includes(period))
      problems.push(`cadence: ${task} must be a period such as weekly or 90 days, not ${quoted(String(period))}.`);
    if (!task || !days) return [];
    const isPast = (time: string): boolean => now.getTime() - Date.parse(time) >= days * DAY_MS;
    if (task === "stale_pages") {
      const pages = lastChanges(root, files).filter(({ changed }) => isPast(changed));
      return [{ task, days, isDue: pages.length > 0, pages }];
    }
    const last = sweeps.findLast(({ sweep }) => sweep === (task === "link_check" ? "links" : "lint"))?.time ?? null;
    return [{ task, days, isDue: last === null || isPast(last), last }];
  });
  return { tasks, problems };
}

/** In any spelling, such as `Link check` or `stale-page-review`. */
function taskNamed(key: string): Task["task"] | undefined {
  const name = key.toLowerCase().replace(/[- ]/g, "_");
  return name === "stale_page_review" ? "stale_pages" : TASKS.find((task) => task === name);
}

function daysIn(period: string): number | undefined {
  const text = period.trim().toLowerCase().replace("annually", "yearly");
  const [, count, ...units] = COUNTED_PERIOD.exec(text) ?? [];
  if (count) return Number(count) * (UNIT_DAYS[units.join("")] ?? 1);
  return UNIT_DAYS[NAMED_PERIOD.exec(text)?.slice(1).join("") ?? ""];
}

/** By git where it knows the file, since a checkout gives every file today's date. */
function lastChanges(root: string, files: readonly string[]): { path: string; changed: string }[] {
  const committed = commitTimes(root);
  return files
    .map((path) => ({
      path: relativePath(root, path),
      changed: (committed.get(path) ?? statSync(path).mtime).toISOString(),
    }))
    .sort((a, b) => a.changed.localeCompare(b.changed));
}
