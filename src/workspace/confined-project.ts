import { statSync } from "node:fs";
import picomatch from "picomatch";
import type { Boundary } from "./boundary.ts";
import { rootAround } from "./config/configs.ts";
import { ConfinedTree } from "./confined-tree.ts";
import { type Discovery, discover, type Failure } from "./discover.ts";
import { explainFailure } from "./errors.ts";
import { DiskTree, unlessFailing } from "./file-tree.ts";
import { memoised } from "./memo.ts";
import { isKnownAsMarkdown, OTHER_FORMATS, relativePath } from "./paths.ts";
import { Project, type ProjectOptions } from "./project.ts";

export type ConfinedOptions = Omit<ProjectOptions, "cwd">;

/** A project whose documents are only those inside a boundary. Settings are still read from the folders above. */
export class ConfinedProject extends Project {
  override readonly disk: DiskTree;
  /** The repository, or the folder of the config, reaches beyond the boundary. */
  readonly isPartial: boolean;

  constructor(
    readonly boundary: Boundary,
    options: ConfinedOptions,
  ) {
    super({ ...options, cwd: boundary.root });
    const disk = new DiskTree((path) => this.encodingIfMarkdown(path));
    const whole = rootAround(disk, this.cwd) ?? this.cwd;
    this.isPartial = whole !== this.cwd;
    this.disk = new ConfinedTree(disk, boundary, whole);
  }

  /** By its name or the config's word. The caller of a tool is not the user, and has no word of its own. */
  requireMarkdown(written: string): string {
    return this.boundary.requireMarkdown(
      written,
      (path) => isKnownAsMarkdown(path) || (!OTHER_FORMATS.test(path) && this.configs.saysMarkdown(path)),
    );
  }

  /** As `discover`. What is named and off limits is a failure, and what a walk merely meets is left out. */
  discover(requests: readonly string[], purpose?: "read" | "write"): Discovery {
    const refused: Failure[] = [];
    const allowed = requests.flatMap((written) => {
      try {
        return written.startsWith("!") ? written : this.requireRequest(written);
      } catch (error) {
        refused.push({ path: written, message: explainFailure(error) });
        return [];
      }
    });
    // With only exclusions left, `discover` would take the whole folder.
    if (refused.length > 0 && allowed.every((written) => written.startsWith("!")))
      return { files: [], excluded: [], failures: refused };
    const { files, failures, ...rest } = discover(this, allowed, purpose);
    return {
      files: files.filter((path) => unlessFailing(() => this.requireMarkdown(path))),
      ...rest,
      failures: [...refused, ...failures],
    };
  }

  private requireRequest(written: string): string {
    const path = this.boundary.require(written);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats) return stats.isDirectory() ? path : this.requireMarkdown(path);
    // A glob, or a slip that `discover` explains. The root's own name must not be read as a pattern.
    const relative = relativePath(this.cwd, path);
    this.boundary.require(picomatch.scan(relative).base);
    return `./${relative}`;
  }
}

/** For conversion, which embeds any image under `rootOf`: here that is never above the boundary. */
export class SealedProject extends ConfinedProject {
  override readonly rootOf = memoised((folder: string): string | undefined => {
    const repository = this.repositoryOf(folder);
    return repository !== undefined && this.boundary.holds(repository) ? repository : this.cwd;
  });
}

/** The Markdown files under `folder` that `project` may open. */
export function filesUnder(project: Project, folder: string): readonly string[] {
  if (!(project instanceof ConfinedProject)) return discover(project, [folder]).files;
  return project.discover([project.boundary.holds(folder) ? folder : project.cwd]).files;
}
