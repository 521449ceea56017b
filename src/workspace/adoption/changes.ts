import type { Lines } from "../../document/lines.ts";
import type { Problem } from "../../engine/analysis.ts";
import type { FixScope } from "../../engine/fix-loop.ts";
import { DiskTree } from "../file-tree.ts";
import { LinkIndex } from "../links/link-index.ts";
import type { Project } from "../project.ts";
import { findingsOfEarlier, scopeSince } from "./earlier-text.ts";
import { GitRevision } from "./git.ts";
import type { History } from "./history.ts";
import { type Fingerprint, newProblems } from "./known-findings.ts";

/** The project as git had it at a reference. */
export class GitHistory implements History {
  readonly description: string;
  private readonly revision: GitRevision;
  private readonly links: LinkIndex;

  constructor(
    private readonly project: Project,
    ref: string,
  ) {
    this.description = `already in ${ref}`;
    // A tree of its own, which never shows this run's fixes.
    this.revision = new GitRevision(project.cwd, ref, new DiskTree(project.disk.encodingOf));
    this.links = new LinkIndex(project, this.revision);
  }

  newAmong(path: string, problems: readonly Problem[], lines: Lines): readonly Problem[] {
    return problems.length === 0 ? problems : newProblems(problems, lines, this.knownIn(path));
  }

  /** The old text is checked among the old files, so a link that a change elsewhere broke is new. */
  private knownIn(path: string): readonly Fingerprint[] {
    const formerPath = this.revision.formerName(path);
    const text = this.revision.read(formerPath);
    return text === undefined ? [] : findingsOfEarlier(this.project, this.links, formerPath, text);
  }

  scopeFor(path: string, text: string): FixScope {
    return scopeSince(this.revision.read(this.revision.formerName(path)), text);
  }
}
