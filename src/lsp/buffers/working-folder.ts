import { dirname } from "node:path";
import { hasConfig } from "../../workspace/config/configs.ts";
import { DiskTree } from "../../workspace/file-tree.ts";
import { upwards } from "../../workspace/paths.ts";

/** Where its user would run `check`: the nearest editor folder or repository around the file. */
export function workingFolderOf(folders: readonly string[], path: string | undefined): string {
  if (path === undefined) return folders[0] ?? process.cwd();
  const disk = new DiskTree();
  const isTop = (folder: string): boolean => folders.includes(folder) || disk.list(folder)?.has(".git") === true;
  return upwards(dirname(path)).find(isTop) ?? disk.findUp(dirname(path), hasConfig) ?? dirname(path);
}

/** Where a config that bears on the file is, or is likely to appear. Not all the way up: the home folder is never still. */
export function configFoldersOf(folders: readonly string[], path: string | undefined): string[] {
  const working = workingFolderOf(folders, path);
  const disk = new DiskTree();
  const chain = upwards(path === undefined ? working : dirname(path));
  const top = Math.max(
    chain.indexOf(working),
    chain.findIndex((folder) => disk.list(folder)?.has(".git")),
  );
  return chain.filter((folder, index) => index <= top || hasConfig(disk.list(folder) ?? new Set()));
}
