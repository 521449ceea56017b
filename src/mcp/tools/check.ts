import type { PlacedFinding } from "../../edit/lint.ts";
import { counted } from "../../engine/wording.ts";
import { openHistories } from "../../workspace/adoption/open.ts";
import { type FileReport, run } from "../../workspace/run/run.ts";
import * as fields from "../fields.ts";
import { errorsFirst, findingRow, findingsIn, tally } from "../replies/findings.ts";
import { listed, repeatWithOffset } from "../replies/lists.ts";
import { runOnText, withSkipped } from "../subjects.ts";
import { defineTool, READS } from "../tool.ts";

export const check = defineTool({
  name: "check",
  description: "Report Markdown that will render wrong or do harm: broken fences, tables and links, secrets.",
  annotations: READS,
  input: {
    paths: fields.paths.describe("Files, folders or globs; default all"),
    text: fields.text.describe("Check this instead, as if saved at the one path given, if any"),
    profile: fields.profile,
    target: fields.name.optional().describe("Renderer, such as github or mdx; default detected"),
    offset: fields.offset,
  },
  async run({ paths, text, offset, ...choices }, workspace) {
    const project = workspace.open(choices);
    if (text !== undefined) {
      const report = await runOnText(project, text, paths);
      return { lines: describe("the text", [report], report.findings, offset) };
    }
    const histories = await openHistories(project, {});
    const found = project.discover(paths ?? ["."]);
    const { files, failures } = run(project, { paths: found.files, histories });
    const lines = describe(counted(files.length, "file"), files, findingsIn(files), offset);
    return withSkipped(lines, files.length, { ...found, failures: [...found.failures, ...failures] });
  },
});

function describe(
  subject: string,
  files: readonly FileReport[],
  findings: readonly PlacedFinding[],
  offset: number | undefined,
): string[] {
  const targets = [...new Set(files.flatMap((file) => file.targets.ids))].join(", ");
  const known = files.reduce((sum, { knownCount }) => sum + knownCount, 0);
  return [
    `Checked ${subject} for ${targets}: ${tally(findings)}${known > 0 ? `, besides ${known} in the baseline` : ""}.`,
    ...listed(errorsFirst(findings), { offset, rowOf: findingRow, onRest: repeatWithOffset }),
  ];
}
