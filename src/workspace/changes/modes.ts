import { chmodSync, realpathSync, type Stats, statSync } from "node:fs";
import { dirname } from "node:path";
import { unlessFailing } from "../file-tree.ts";
import { isInside } from "../paths.ts";
import { plainModeOf } from "./file-access.ts";
import { writeFile } from "./write.ts";

/** The permissions that a file takes over from its sources. */
export interface Access {
  readonly mode: number;
  /** Missing if the file is to stay as executable as it is. */
  readonly isExecutable?: boolean | undefined;
}

const HAS_MODES = process.platform !== "win32";
const NOTHING = new Uint8Array();

/** Not every user may read it. */
export function isPrivate(mode: number): boolean {
  return (mode & 0o044) !== 0o044;
}

/** A file's permissions, less those of users who cannot reach it from `realRoot`. A copy with these is open to nobody new. */
export function modeForCopy(path: string, realRoot: string): number {
  if (!HAS_MODES) return 0o666;
  const root = statSync(realRoot);
  const inheritsGroup = (root.mode & 0o2000) !== 0 || process.platform !== "linux";
  const accessTo = (place: string): Pick<Stats, "mode" | "gid"> => {
    const stats = statSync(place);
    return { mode: plainModeOf(place, stats), gid: stats.gid };
  };
  // A mask for those who have `permission`. A group counts only if a new file would get the same one.
  const usersWith = (permission: number, { mode, gid }: Pick<Stats, "mode" | "gid">): number => {
    if (mode & permission) return 0o777;
    return mode & (permission << 3) && gid === (inheritsGroup ? root.gid : process.getegid?.()) ? 0o770 : 0o700;
  };
  const file = accessTo(path);
  let mode = file.mode & usersWith(0o4, file);
  for (
    let folder = dirname(realpathSync(path));
    folder !== realRoot && isInside(realRoot, folder);
    folder = dirname(folder)
  )
    mode &= usersWith(0o1, accessTo(folder));
  return mode;
}

/** For what is made from the file at `source`. Standard input and pipes have no permissions to hand on. */
export function accessFrom(source: string | undefined, root: string): Access {
  if (source === undefined || unlessFailing(() => statSync(source).isFile()) === false) return { mode: 0o666 };
  // A source that is gone since it was read may have been private.
  return { mode: (unlessFailing(() => modeForCopy(source, realpathSync(root))) ?? 0o600) & 0o666 };
}

/** Creates a file with `access`, less the umask. Its owner can always write it, or the next run could not. */
export function createWith(path: string, bytes: Uint8Array, access: Access): void {
  // Private text goes in only once the file is closed to others.
  const startsEmpty = isPrivate(access.mode);
  writeFile(path, startsEmpty ? NOTHING : bytes, "nothing");
  if (HAS_MODES) setMode(path, wantedMode(modeOf(path), access) & (access.mode | 0o600));
  if (startsEmpty) writeFile(path, bytes, NOTHING);
}

export function differsInMode(path: string, access: Access): boolean {
  return HAS_MODES && modeOf(path) !== wantedMode(modeOf(path), access);
}

/** For a file that is there already, which is never opened to more users. */
export function adjustMode(path: string, access: Access): void {
  if (HAS_MODES) setMode(path, wantedMode(modeOf(path), access));
}

function wantedMode(present: number, { mode, isExecutable }: Access): number {
  const shutOut = (mode & 0o040 ? 0 : 0o070) | (mode & 0o004 ? 0 : 0o007);
  const kept = present & ~shutOut;
  if (isExecutable === undefined || isExecutable === ((present & 0o100) !== 0)) return kept;
  return isExecutable ? kept | ((kept & 0o444) >> 2) : kept & ~0o111;
}

function modeOf(path: string): number {
  return statSync(path).mode & 0o7777;
}

/** chmod fails for all but a file's owner, even if it would change nothing. */
function setMode(path: string, mode: number): void {
  if (mode !== modeOf(path)) chmodSync(path, mode);
}
