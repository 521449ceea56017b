import type { Fix, FixKind } from "../rules/fix.ts";
import type { Analysis } from "./analysis.ts";
import { type Fixable, type Proven, prove } from "./proof/prove.ts";
import { extentOf } from "./proof/screen.ts";

const KIND_ORDER: readonly FixKind[] = ["repair", "guess", "restyle", "layout"];

export function movesFences({ alters }: Fix): boolean {
  return alters.includes("code-blocks");
}

function urgency({ fix, rule }: Fixable): number {
  if (fix.alters.includes("front-matter")) return -3;
  if (fix.alters.includes("encloses")) return KIND_ORDER.length;
  if (movesFences(fix)) return -2;
  return rule.concerns === "syntax" || fix.alters.includes("citations") ? -1 : KIND_ORDER.indexOf(fix.kind);
}

/** The most urgent fix and all that can be proven with it. Were their terms to differ, one could hide behind another's. */
export function nextBatch(candidates: readonly Fixable[]): Fixable[] {
  const first = candidates.reduce<Fixable | undefined>(
    (best, next) => (best && urgency(best) <= urgency(next) ? best : next),
    undefined,
  );
  if (!first) return [];
  const terms = ({ kind, alters }: Fix): string => `${kind} ${alters}`;
  const alike = candidates.filter(
    ({ fix }) => fix.restyling === first.fix.restyling && terms(fix) === terms(first.fix),
  );
  let end = -1;
  return alike
    .sort((a, b) => extentOf(a.fix).start - extentOf(b.fix).start)
    .filter(({ fix }) => {
      const extent = extentOf(fix);
      if (extent.start <= end) return false;
      end = extent.end;
      return true;
    });
}

export interface Verdict {
  /** The result of applying `accepted`; missing if none was. */
  readonly proven: Proven | undefined;
  readonly accepted: readonly Fixable[];
  readonly refused: ReadonlyMap<Fixable, string>;
}

/** Proves a batch, and on failure halves it until only the guilty fixes are left out. */
export function proveBisecting(before: Analysis, batch: readonly Fixable[], budget: { parses: number }): Verdict {
  let proven: Proven | undefined;
  let accepted: readonly Fixable[] = [];
  const refused = new Map<Fixable, string>();

  function attempt(group: readonly Fixable[]): void {
    const outcome =
      budget.parses > 0 ? prove(before, [...accepted, ...group]) : "too many fixes in this file failed their proof";
    if (typeof outcome !== "string") {
      [proven, accepted] = [outcome, [...accepted, ...group]];
    } else if (--budget.parses < 0 || group.length === 1) {
      for (const problem of group) refused.set(problem, outcome);
    } else {
      attempt(group.slice(0, group.length >> 1));
      attempt(group.slice(group.length >> 1));
    }
  }

  attempt(batch);
  return { proven, accepted, refused };
}
