import { Project } from "../../../workspace/project.ts";
import { run } from "../../../workspace/run/run.ts";

/** What `check` would report in these files once their targets are named, and does not while they are detected. */
export function findingsFromNaming(cwd: string, paths: readonly string[], targets: readonly string[]): number {
  return countNewFindings(new Project({ cwd, flags: { targets } }), paths);
}

/** Outside a repository, a first config marks the root, against which a link such as `/guide.md` is then checked. */
export function findingsFromRoot(cwd: string, paths: readonly string[]): number {
  class Rooted extends Project {
    override readonly rootOf = (): string => cwd;
  }
  return countNewFindings(new Rooted({ cwd, flags: {} }), paths);
}

function countNewFindings(changed: Project, paths: readonly string[]): number {
  if (paths.length === 0) return 0;
  const findingsIn = (project: Project): string[] =>
    run(project, { paths, histories: [] }).files.flatMap(({ path, findings }) =>
      findings.map(({ line, column, rule, severity }) => `${path}:${line}:${column} ${rule} ${severity}`),
    );
  const known = new Set(findingsIn(new Project({ cwd: changed.cwd, flags: {} })));
  return findingsIn(changed).filter((finding) => !known.has(finding)).length;
}
