import { posix } from "node:path";

/** Empty for the root. */
export function folderOf(path: string): string {
  const folder = posix.dirname(path);
  return folder === "." ? "" : folder;
}

/** `a`, `a/b` and `a/b/c`, for `a/b/c`. */
export function lineageOf(path: string): string[] {
  const names = path === "" ? [] : path.split("/");
  return names.map((_, index) => names.slice(0, index + 1).join("/"));
}

/** The root, then each folder down to `folder`. */
export function foldersDownTo(folder: string): string[] {
  return ["", ...lineageOf(folder)];
}

export function stemOf(path: string): string {
  return posix
    .basename(path)
    .replace(/^\./, "")
    .replace(/(?:\.instructions)?\.\w+$/, "");
}

/** Relative, and with no segment that could lead elsewhere. */
export function isSafePath(path: string): boolean {
  return !/^[A-Za-z]:|[\\\0]/.test(path) && path.split("/").every((segment) => !/^(?:\.{0,2}|\.git)$/i.test(segment));
}
