import { type Boundary, realPlace } from "./boundary.ts";
import { DiskTree } from "./file-tree.ts";
import { memoised } from "./memo.ts";
import { isInside } from "./paths.ts";

const IGNORE_FILE = /[\\/](?:\.gitignore|\.git[\\/]info[\\/]exclude)$/;

/** A folder that can be asked for a name, and lists none, so that no finding suggests one. */
class UnlistedFolder extends Set<string> {
  constructor(override readonly has: (name: string) => boolean) {
    super();
  }
}

/** The disk as link checks may see it from inside a boundary. No document beyond it is read, so its anchors are unknown. */
export class ConfinedTree extends DiskTree {
  constructor(
    private readonly open: DiskTree,
    private readonly boundary: Boundary,
    /** The project around the boundary. Whether a file exists is told only within this. */
    private readonly whole: string,
  ) {
    super(open.encodingOf);
  }

  override readonly list = memoised((folder: string): ReadonlySet<string> | undefined => {
    if (this.boundary.holds(folder)) return this.open.list(folder);
    const real = folder.includes("\0") ? undefined : realPlace(folder);
    // A link that cannot be judged is taken to be sound.
    if (real === undefined || !isInside(this.whole, real)) return new UnlistedFolder(() => true);
    const names = this.open.list(folder);
    return names && new UnlistedFolder((name) => names.has(name));
  });

  override read(path: string): string | undefined {
    return IGNORE_FILE.test(path) || this.boundary.holdsMarkdown(path) ? super.read(path) : undefined;
  }

  override findUp(folder: string, test: (names: ReadonlySet<string>) => boolean): string | undefined {
    return this.open.findUp(folder, test);
  }
}
