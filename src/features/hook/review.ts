import { realpathSync, statSync } from "node:fs";
import { BYTES_PER_MEGABYTE } from "../../document/limits.ts";
import { placeholderIn } from "../../edit/placeholders.ts";
import type { Finding } from "../../engine/finding.ts";
import { openHistories } from "../../workspace/adoption/open.ts";
import { unlessFailing } from "../../workspace/file-tree.ts";
import { isInside, relativePath } from "../../workspace/paths.ts";
import { Project } from "../../workspace/project.ts";
import { isFixture, isMarkdownFile, leadsOutside } from "../../workspace/rewritable.ts";
import { type FileReport, run } from "../../workspace/run/run.ts";
import type { Habit } from "../journal/habits.ts";
import type { EditedFile, FileElision } from "./edited-file.ts";
import { textWithLostHeading } from "./edited-file.ts";

export interface ReviewOptions {
  readonly cwd: string;
  /** Besides the project around `cwd`. Files elsewhere are left alone. */
  readonly folders: readonly string[];
  readonly reportsOnly: boolean;
}

export interface Review {
  /** Those that the edit brought a finding into, also by taking away a heading that they link to. */
  readonly files: readonly FileReport[];
  /** The paths of those among them that are test data. */
  readonly fixtures: readonly string[];
  readonly elisions: readonly FileElision[];
  /** Among those findings. */
  readonly habits: readonly Habit[];
  /** What kept a file from being checked, fixed or recorded. */
  readonly problems: readonly string[];
}

/** Two checks that an agent's tables are held to, though they are no part of `recommended`. */
const DEFAULT_RULES = { "vague-table-header": "on", "table-intro-colon": "on" } as const;
/** The agent waits for the answer. */
const MAX_FILE_BYTES = 2 * BYTES_PER_MEGABYTE;

/** Fixes the lines that an agent has just written, and records what was found there. */
export async function reviewEdits(
  edits: readonly EditedFile[],
  { cwd, folders, reportsOnly }: ReviewOptions,
): Promise<Review> {
  const project = new Project({ cwd, flags: {}, defaultRules: DEFAULT_RULES });
  const roots = [project.root, ...folders].flatMap((folder) => unlessFailing(() => realpathSync(folder)) ?? []);
  const ours = edits.filter(({ path }) => isOurs(project, path, roots));
  const baseline = ours.length > 0 ? await openHistories(project, {}) : [];
  const files: FileReport[] = [];
  const linkers: FileReport[] = [];
  const problems: string[] = [];
  const elisions: FileElision[] = [];
  for (const edit of ours) {
    const paths = [edit.path];
    const checked = run(project, { paths, histories: baseline });
    const flagged = checked.files.find(({ findings }) => findings.length > 0);
    const saved = checked.files[0] && project.disk.read(edit.path);
    const elided = saved ? await elisionsIn(project, edit, saved) : [];
    elisions.push(...elided);
    let result = checked;
    if (flagged) {
      const { histories, isCertain } = (await import("./before-edit.ts")).scopeOfEdit(project, edit, flagged.text);
      // A file that has lost text is about to be written again, and the agent is told a line of it as it stands.
      const mayWrite =
        isCertain &&
        !reportsOnly &&
        elided.length === 0 &&
        !isFixture(project, edit.path) &&
        !leadsOutside(project, edit.path);
      const fix = mayWrite ? { unsafe: false, writes: true } : undefined;
      result = run(project, { paths, histories: [...baseline, ...histories], fix });
    }
    files.push(...result.files.filter(({ findings, fixed }) => findings.length + fixed.length > 0));
    const earlier = checked.files[0] && textWithLostHeading(edit, project.disk.read(edit.path) ?? "");
    if (earlier !== undefined) {
      const { linksBroken } = await import("./broken-links.ts");
      linkers.push(...(unlessFailing(() => linksBroken(project, edit.path, earlier, baseline)) ?? []));
    }
    problems.push(...result.failures.map(({ path, message }) => `${path}: ${message}`));
  }
  // A file that was edited too may have had its link reported already.
  const isSaid = ({ path }: FileReport, { line, rule }: Finding): boolean =>
    files.some((file) => file.path === path && file.findings.some((said) => said.line === line && said.rule === rule));
  for (const linker of linkers) {
    const findings = linker.findings.filter((finding) => !isSaid(linker, finding));
    if (findings.length > 0) files.push({ ...linker, findings });
  }
  const fixtures = files.flatMap(({ path, absolutePath }) => (isFixture(project, absolutePath) ? path : []));
  const review = { files, fixtures, elisions, habits: [], problems };
  // Faults that are made on purpose are no habit.
  const slips = files.filter(({ path }) => !fixtures.includes(path));
  if (slips.length === 0 || project.configs.runSettings.journal === false) return review;
  const remembered = await (await import("./remember.ts")).remember(project, slips, reportsOnly);
  return { ...review, habits: remembered.habits, problems: [...problems, ...remembered.problems] };
}

/** Loads the search, and asks git, only for a file that has a line worded like a placeholder. */
async function elisionsIn(project: Project, edit: EditedFile, saved: string): Promise<FileElision[]> {
  if (!saved.split("\n").some(placeholderIn)) return [];
  const { findElisions } = await import("./before-edit.ts");
  return unlessFailing(() => findElisions(project, edit, saved)) ?? [];
}

function isOurs(project: Project, path: string, roots: readonly string[]): boolean {
  const real = unlessFailing(() => realpathSync(path));
  if (real === undefined) return false;
  const root = roots.find((folder) => isInside(folder, real));
  if (root === undefined) return false;
  const stats = statSync(real);
  return (
    stats.isFile() &&
    stats.size <= MAX_FILE_BYTES &&
    !/(?:^|\/)(?:node_modules|\.git)\//.test(relativePath(root, real)) &&
    isMarkdownFile(project, path)
  );
}
