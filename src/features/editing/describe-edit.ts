import { countErrors } from "../../engine/finding.ts";
import { counted } from "../../engine/wording.ts";
import type { EditOutcome } from "./edit-file.ts";

/** What an edit that was not refused did, without a full stop. */
export function describeEdit(outcome: EditOutcome): string {
  const { summary, linkCount, updatesToc, fixed, findings } = outcome;
  const errors = countErrors(findings);
  const notes = [
    linkCount > 0 && `updated ${counted(linkCount, "link")}`,
    updatesToc && "updated the table of contents",
    fixed.length > 0 && `applied ${counted(fixed.length, "fix", "fixes")}`,
    errors > 0 && `forced past ${counted(errors, "error")}`,
    ...unfollowedNotes(outcome),
  ];
  return [summary, ...notes.filter(Boolean)].join("; ");
}

function unfollowedNotes({ unreadable, routed, linkAdvice }: EditOutcome): string[] {
  const notes = [
    unreadable.length > 0 && `could not read ${unreadable.join(", ")}, which may link to a changed anchor`,
    routed.length > 0 && `could not follow links from a site's root to a changed anchor in ${routed.join(", ")}`,
  ].filter((note) => note !== false);
  return notes.length > 0 ? [...notes, `check those by hand${linkAdvice ? ` (${linkAdvice})` : ""}`] : [];
}
