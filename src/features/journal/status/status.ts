import { discover } from "../../../workspace/discover.ts";
import type { Project } from "../../../workspace/project.ts";
import type { Entry, SweepEntry } from "../entries.ts";
import { type Habit, habitsIn } from "../habits.ts";
import { scheduleOf, type Task } from "./cadence.ts";
import { type DocSet, docSetsOf } from "./doc-sets.ts";

export interface Status {
  readonly root: string;
  readonly docSets: readonly DocSet[];
  readonly habits: readonly Habit[];
  /** The last of each kind. */
  readonly sweeps: readonly SweepEntry[];
  readonly cadence: readonly Task[];
  readonly problems: readonly string[];
}

export function statusOf(project: Project, journal: readonly Entry[], now: Date): Status {
  const { root } = project;
  const { files, failures } = discover(project, [root]);
  const all = journal.filter((entry) => entry.kind === "sweep").sort((a, b) => a.time.localeCompare(b.time));
  const sweeps = [...new Map(all.map((entry) => [entry.sweep, entry])).values()];
  const whole = all.filter(({ partial }) => !partial).reverse();
  const { tasks, problems } = scheduleOf(project.configs.runSettings.cadence, whole, root, files, now);
  return {
    root,
    docSets: docSetsOf(project, files),
    habits: habitsIn(journal, now),
    sweeps,
    cadence: tasks,
    problems: [...failures.map(({ path, message }) => `${path}: ${message}`), ...problems],
  };
}
