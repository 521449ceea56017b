import { countErrors } from "../../engine/finding.ts";
import { counted } from "../../engine/wording.ts";
import { openHistories } from "../../workspace/adoption/open.ts";
import { UsageError } from "../../workspace/errors.ts";
import { Project } from "../../workspace/project.ts";
import { run } from "../../workspace/run/run.ts";

/** A warning, if `check` fails on the project as it is, and so would a new workflow. */
export async function foreseeFailure(root: string): Promise<string | undefined> {
  try {
    const project = new Project({ cwd: root, flags: {} });
    const { files } = run(project, { paths: ["."], histories: await openHistories(project, {}) });
    const findings = files.flatMap((file) => file.findings);
    const errors = countErrors(findings);
    const { maxWarnings = Number.POSITIVE_INFINITY } = project.configs.runSettings;
    if (errors === 0 && findings.length <= maxWarnings) return undefined;
    const found = errors > 0 ? counted(errors, "error") : counted(findings.length, "warning");
    return `the workflow will fail, since "proofmark check" finds ${found} today. Run "proofmark fix", or accept what is there with "proofmark check --update-baseline".`;
  } catch (error) {
    // A config that cannot be read has been refused already.
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
