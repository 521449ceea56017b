import { dirname, join } from "node:path";
import { hasConfig } from "../../workspace/config/configs.ts";
import { globMatcher } from "../../workspace/config/globs.ts";
import type { Site } from "../../workspace/detection/sites.ts";
import { groupedBy } from "../../workspace/groups.ts";
import { isInside, relativePath } from "../../workspace/paths.ts";
import { Project } from "../../workspace/project.ts";
import { runFiles } from "../../workspace/run/run.ts";
import { folderGlob, globsOfFiles } from "./globs.ts";

/** Files whose targets come from one marker. */
export interface DocSet {
  readonly label: string;
  readonly targets: readonly string[];
  /** Empty if the files are best left to detection. */
  readonly globs: readonly string[];
  /** What `check` would report once the targets are named, and does not while they are only detected. */
  readonly newFindings: number;
}

export async function findDocSets(project: Project, files: readonly string[]): Promise<DocSet[]> {
  const { cwd: root, disk, sites } = project;
  // A config further down governs its own folder.
  const governed = files.filter((path) => {
    const folder = disk.findUp(dirname(path), hasConfig) ?? root;
    return isInside(folder, root);
  });
  const detected = governed
    .map((path) => ({ path, targets: project.settingsFor(path).targets, site: sites.of(path) }))
    .filter(({ targets }) => targets.origin === "detected" && targets.isRendered);
  const groups = groupedBy(detected, ({ site, targets }) => (site?.target ? site : targets.ids.join()));

  const sets: DocSet[] = [];
  for (const [site, members] of groups) {
    const { all = [], ids = [] } = members[0]?.targets ?? {};
    const paths = members.map(({ path }) => path);
    const isSite = typeof site !== "string";
    const globs = isSite ? globsOfSite(root, site, paths, governed) : globsOfFiles(root, paths, governed);
    const names = all.map(({ label }) => label).join(" and ");
    const covered = paths.filter(globMatcher(globs, root));
    const label = isSite ? `Pages built by ${names}` : `READMEs published on ${names}`;
    const newFindings = await countNewFindings(new Project({ cwd: root, flags: { targets: ids } }), covered);
    sets.push({ label, targets: ids, globs, newFindings });
  }
  return sets;
}

/** Pages that lie directly in the root stay with detection, which tells them from the repository's own files. */
function globsOfSite(root: string, site: Site, pages: readonly string[], all: readonly string[]): string[] {
  const declared = site.pageFolders.length > 0 ? site.pageFolders : [site.root];
  const folders = pages.flatMap((path) => {
    const folder = declared.find((candidate) => isInside(candidate, path) && !isInside(candidate, root));
    const [top = "", ...below] = relativePath(root, path).split("/");
    return folder ?? (below.length > 0 ? join(root, top) : []);
  });
  const globs = [...new Set(folders)].map((folder) => folderGlob(root, folder));
  const isPage = new Set(pages);
  const others = all.filter(globMatcher(globs, root)).filter((path) => !isPage.has(path));
  return [...globs, ...globsOfFiles(root, others, all).map((glob) => `!${glob}`)];
}

/** Outside a repository, a first config marks the root, against which a link such as `/guide.md` is then checked. */
export function findingsFromRoot(cwd: string, paths: readonly string[]): Promise<number> {
  class Rooted extends Project {
    override readonly rootOf = (): string => cwd;
  }
  return countNewFindings(new Rooted({ cwd, flags: {} }), paths);
}

/** What `check` reports in these files under `changed`, and not in the project as it is. */
async function countNewFindings(changed: Project, paths: readonly string[]): Promise<number> {
  if (paths.length === 0) return 0;
  const findingsIn = async (project: Project): Promise<string[]> =>
    (await runFiles(project, { paths })).files.flatMap(({ path, findings }) =>
      findings.map(({ line, column, rule, severity }) => `${path}:${line}:${column} ${rule} ${severity}`),
    );
  const known = new Set(await findingsIn(new Project({ cwd: changed.cwd, flags: {} })));
  return (await findingsIn(changed)).filter((finding) => !known.has(finding)).length;
}
