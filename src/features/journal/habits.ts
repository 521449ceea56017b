import { adviceOn } from "../../rules/reference.ts";
import type { Entry } from "./journal.ts";

export interface Habit {
  readonly rule: string;
  /** In how many edits or runs it came up. */
  readonly times: number;
  readonly advice: string;
}

const TIMES_FOR_A_HABIT = 3;
const FORGOTTEN_AFTER_MS = 90 * 86_400_000;

/** The faults that keep coming back, the most frequent first. */
export function habitsIn(entries: readonly Entry[], now: Date): Habit[] {
  const times = new Map<string, number>();
  /** By file and rule: how many findings the last entry left there. */
  const standing = new Map<string, number>();
  for (const entry of entries) {
    if (entry.kind !== "file" || now.getTime() - Date.parse(entry.time) > FORGOTTEN_AFTER_MS) continue;
    for (const { rule, fixed, left } of entry.findings) {
      const key = `${entry.path} ${rule}`;
      // The hook records only what an edit brought in. A run also sees again what was there before.
      const isNew = entry.source === "hook" || fixed + left > (standing.get(key) ?? 0);
      standing.set(key, entry.source === "hook" ? (standing.get(key) ?? 0) + left : left);
      if (isNew) times.set(rule, (times.get(rule) ?? 0) + 1);
    }
  }
  return [...times]
    .filter(([, count]) => count >= TIMES_FOR_A_HABIT)
    .sort(([, a], [, b]) => b - a)
    .map(([rule, count]) => ({ rule, times: count, advice: adviceOn(rule) }));
}
