import { describeEdit } from "../../features/editing/describe-edit.ts";
import { type EditOutcome, editFile } from "../../features/editing/edit-file.ts";
import { hashOf } from "../../workspace/changes/open.ts";
import { bytesOf, isChanged } from "../../workspace/changes/revision.ts";
import { changeLines, someNames } from "../replies/changes.ts";
import { inToolTerms } from "../replies/failure.ts";
import { errorsFirst, findingRow, someFindings, tally } from "../replies/findings.ts";
import { listed, oneShortLine } from "../replies/lists.ts";
import { defineTool, type Reply } from "../tool.ts";
import { EDIT_INPUT, planOf } from "./edit-actions.ts";

const LONGEST_SUMMARY = 1000;

export const edit = defineTool({
  name: "edit",
  description: `Edit a Markdown file; refused if that would add an error. Links to changed headings are updated across files. Actions:
write: content replaces section, subsections included (the heading stays unless content has it; a new section is created), or replaces lines
delete: section or lines
insert: content before start_line, else at the end
move: section, with one of before, after, under
rename: section to title
write_file: content as the whole file
Lines, and write_file over a file, need if_match.`,
  annotations: { readOnlyHint: false, destructiveHint: true },
  input: EDIT_INPUT,
  async run(input, workspace, signal) {
    const { path, action, if_match: ifMatch, fix, force: mayErase, dry_run: dryRun = false } = input;
    const project = workspace.openForEdit(path);
    const outcome = await editFile(project, path, planOf(input), {
      ...{ ifMatch, fix, mayErase, dryRun, signal },
      mayCreate: action === "write_file",
      keepsToc: input.section !== undefined,
    });
    if (outcome.isRefused) return refusal(path, outcome);
    const { findings } = outcome;
    const summary = oneShortLine(inToolTerms(describeEdit(outcome)), LONGEST_SUMMARY);
    return {
      lines: [
        `${dryRun ? "Dry run, nothing written: " : ""}${summary}.`,
        ...describeFiles(outcome, dryRun),
        ...(project.isPartial && action === "rename" ? ["Links from outside the root were not updated."] : []),
        ...(findings.length > 0 ? [`New: ${tally(findings)}.`, ...someFindings(placed(path, outcome))] : []),
      ],
    };
  },
});

function placed(path: string, { findings }: EditOutcome): EditOutcome["findings"] {
  return findings.map((finding) => ({ path, ...finding }));
}

function refusal(path: string, outcome: EditOutcome): Reply {
  const remedy = outcome.needsFix ? "Mend these, or repeat with fix: true" : "Mend these and repeat";
  const style = `The ${outcome.refusingProfile} profile asks for this style. The user can choose another, with "profile: recommended" in .proofmark.yaml or the server's --profile.`;
  return {
    isError: true,
    lines: [
      `Refused, nothing written: the edit would add ${tally(outcome.findings)}. ${remedy}. Lines are those of the result.`,
      ...listed(errorsFirst(placed(path, outcome)), { rowOf: findingRow, onRest: (count) => `${count} more.` }),
      ...(outcome.refusingProfile ? [style] : []),
    ],
  };
}

/** The caller knows what it wrote, so a diff is shown only where the file may say something else. */
function describeFiles({ revisions, fixed, asWritten }: EditOutcome, dryRun: boolean): string[] {
  const [main, ...others] = revisions;
  const changes = revisions.filter(isChanged).map((revision) => {
    const { name: path, saved } = revision.file;
    const hash = hashOf(dryRun ? saved.bytes : bytesOf(revision));
    const before = revision === main && !dryRun ? asWritten.raw : saved.text;
    return { path, hash, before, after: revision.source.raw };
  });
  const hash = `hash=${hashOf(bytesOf(main))}`;
  if (changes.length === 0) return [`${hash} Nothing differs.`];
  if (dryRun || fixed.length > 0) return changeLines(changes, !dryRun);
  return [others.length > 0 ? `${hash} Also changed: ${someNames(others.map(({ file }) => file.name))}.` : hash];
}
