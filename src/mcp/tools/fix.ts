import { counted } from "../../engine/wording.ts";
import { fixFiles } from "../../features/editing/fix-files.ts";
import { withoutFixtures } from "../../features/editing/folders.ts";
import { openHistories } from "../../workspace/adoption/open.ts";
import { hashOf } from "../../workspace/changes/open.ts";
import { encodeOver } from "../../workspace/encoding.ts";
import { UsageError } from "../../workspace/errors.ts";
import { type FileReport, run } from "../../workspace/run/run.ts";
import * as fields from "../fields.ts";
import { changeLines, type FileChange } from "../replies/changes.ts";
import { describeFixes, findingsIn, remaining, reviewLines } from "../replies/findings.ts";
import { withResult } from "../replies/result-text.ts";
import { runOnText, withSkipped } from "../subjects.ts";
import { defineTool } from "../tool.ts";

export const fix = defineTool({
  name: "fix",
  description:
    "Repair what check marks [fix], in place, and show the changed lines. Given text, return that repaired instead.",
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
  input: {
    paths: fields.paths,
    text: fields.text,
    unsafe: fields.flag.describe("Also apply guesses"),
    dry_run: fields.flag,
    profile: fields.profile,
    target: fields.name.optional(),
    offset: fields.offset,
  },
  async run({ paths, text, unsafe = false, dry_run = false, offset, ...choices }, workspace, signal) {
    const project = workspace.open(choices);
    const unwritten = { unsafe, writes: false };
    if (text !== undefined) {
      const { fixed, findings, change } = await runOnText(project, text, paths, unwritten);
      const notes = [...reviewLines(fixed), ...remaining(findings)];
      if (!change) return { lines: ["Nothing to fix: the text stays as it is.", ...notes] };
      return withResult([`Made ${describeFixes(fixed)}.`, ...notes], change.after, offset);
    }
    if (!paths) throw new UsageError('give paths or text. For every file, give paths: ["."].');

    const histories = await openHistories(project, {});
    const found = withoutFixtures(project, project.discover(paths, "write"));
    const request = { paths: found.files, histories };
    const { files, failures } = dry_run
      ? run(project, { ...request, fix: unwritten })
      : await fixFiles(project, { ...request, unsafe, signal });
    const skipped = { ...found, failures: [...found.failures, ...failures] };
    return withSkipped(describe(files, !dry_run), files.length, skipped);
  },
});

function describe(files: readonly FileReport[], isWritten: boolean): string[] {
  const changes = files.flatMap(({ path, change }): FileChange[] => {
    if (!change) return [];
    const { before, after } = change;
    const hash = hashOf(isWritten ? encodeOver(before, after) : before.bytes);
    return [{ path, hash, before: before.text, after }];
  });
  const fixed = files.flatMap(({ path, fixed }) => fixed.map((applied) => ({ ...applied, path })));
  const all = counted(files.length, "file");
  return [
    changes.length === 0
      ? `Made no fix in ${all}.`
      : `${isWritten ? "Made" : "Dry run, nothing written: would make"} ${describeFixes(fixed)} in ${changes.length} of ${all}.`,
    ...changeLines(changes, isWritten),
    ...reviewLines(fixed),
    ...remaining(findingsIn(files)),
  ];
}
