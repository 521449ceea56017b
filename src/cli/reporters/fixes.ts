import type { AppliedFix } from "../../text/check.ts";
import { type Colours, printable } from "../terminal.ts";
import type { Outcome } from "./outcome.ts";

/** What a run fixed, and which of that to review. */
export function describeFixes({ files, action }: Outcome, { bold, green, yellow, dim }: Colours): string {
  const fixes = files.flatMap(({ path, fixed }) =>
    grouped(fixed).map((fix) => ({ ...fix, place: printable(`${path}:${fix.line}`) })),
  );
  const section = (heading: string, lines: readonly string[]): string =>
    lines.length === 0 ? "" : `${heading}\n${lines.join("")}\n`;
  const row = (place: string, rule: string, text: string): string => `  ${place}  ${printable(text)}  ${dim(rule)}\n`;
  return (
    section(
      bold(green("Fixed")),
      action === "diff" ? [] : fixes.map(({ place, rule, title }) => row(place, rule, title)),
    ) +
    section(
      bold(yellow("To review")),
      fixes.flatMap(({ place, rule, review }) => (review ? row(place, rule, review) : [])),
    )
  );
}

const MOST_LISTED = 3;

/** A fix that a file needed many times is listed once, with its count. */
function grouped(fixes: readonly AppliedFix[]): AppliedFix[] {
  const keyOf = ({ rule, title }: AppliedFix): string => `${rule} ${title}`;
  const counts = new Map<string, number>();
  for (const fix of fixes) if (!fix.review) counts.set(keyOf(fix), (counts.get(keyOf(fix)) ?? 0) + 1);
  const listed = new Set<string>();
  return fixes.flatMap((fix) => {
    const count = counts.get(keyOf(fix)) ?? 0;
    if (fix.review || count <= MOST_LISTED) return fix;
    if (listed.has(keyOf(fix))) return [];
    listed.add(keyOf(fix));
    return { ...fix, title: `${fix.title}, here and in ${count - 1} more places` };
  });
}
