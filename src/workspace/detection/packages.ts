import { basename, dirname, join, resolve } from "node:path";
import type { Published } from "../../engine/surroundings.ts";
import { npm } from "../../targets/npm.ts";
import { pypi } from "../../targets/pypi.ts";
import type { Target } from "../../targets/target.ts";
import { asData, parseData } from "../data.ts";
import type { FileTree } from "../file-tree.ts";
import { memoised } from "../memo.ts";
import { isInside, relativePath, upwards } from "../paths.ts";

/** What the manifests of npm and Python packages say of the files around them. */
export class Packages {
  constructor(private readonly tree: FileTree) {}

  /** The registries that show the file as a package's description. */
  registriesOf(path: string): Target[] {
    const folder = dirname(path);
    const manifest = /[/\\]readme\.(?:md|markdown)$/i.test(path) && this.manifest(join(folder, "package.json"));
    const isOnNpm = manifest && !manifest.private;
    // The description may lie in a folder below the manifest.
    const isOnPypi = this.pythonReadmeOf(folder) === path || this.pythonReadmeOf(dirname(folder)) === path;
    return [...(isOnNpm ? [npm] : []), ...(isOnPypi ? [pypi] : [])];
  }

  /** `repository` is the folder that holds `.git`. */
  publicationOf(path: string, repository: string | undefined): Published {
    const manifest = this.manifest(join(dirname(path), "package.json"));
    const declared = manifest?.repository;
    const { url = declared, directory } = asData(declared);
    const folders = upwards(dirname(path)).filter((folder) => !repository || isInside(repository, folder));
    const pythonRoot = folders.find((folder) => this.tree.list(folder)?.has("pyproject.toml"));
    const addresses = [
      // To npm, `owner/name` is on GitHub.
      typeof url === "string" ? url.replace(/^(?=[\w.-]+\/[\w.-]+$)/, "github:") : undefined,
      ...(pythonRoot ? this.pythonAddressesIn(pythonRoot) : []),
      repository && this.originOf(repository),
    ];
    return {
      repository: firstRepositoryAmong(addresses),
      folder:
        typeof directory === "string"
          ? directory
          : relativePath(repository ?? pythonRoot ?? dirname(path), dirname(path)),
      npm: manifest && { namesRepository: declared !== undefined, namesDirectory: directory !== undefined },
    };
  }

  private pythonAddressesIn(folder: string): unknown[] {
    const { project, tool } = this.manifest(join(folder, "pyproject.toml")) ?? {};
    return Object.values({ ...asData(asData(project).urls), poetry: asData(asData(tool).poetry).repository });
  }

  private originOf(repository: string): string | undefined {
    return /\[remote "origin"\][^[]*?\burl\s*=\s*(\S+)/.exec(
      this.tree.read(join(repository, ".git/config")) ?? "",
    )?.[1];
  }

  private readonly pythonReadmeOf = memoised((folder: string): string | undefined => {
    if (!this.tree.list(folder)?.has("pyproject.toml")) return undefined;
    const { project, tool } = this.manifest(join(folder, "pyproject.toml")) ?? {};
    const { readme = asData(asData(tool).poetry).readme, classifiers } = asData(project);
    const file = asData(readme).file ?? readme;
    const isPrivate = [classifiers].flat().some((classifier) => String(classifier).startsWith("Private ::"));
    return typeof file === "string" && !isPrivate ? resolve(folder, file) : undefined;
  });

  private readonly manifest = memoised((path: string) => {
    const text = this.tree.list(dirname(path))?.has(basename(path)) ? this.tree.read(path) : undefined;
    return text === undefined ? undefined : parseData(text, path);
  });
}

/** `https://github.com/a/b`, `git@gitlab.com:a/b.git` or `github:a/b`. */
const HOSTED =
  /^(?:git\+)?(?:(?:https?|ssh|git):\/\/)?(?:[^@/\s]+@)?(?:www\.)?(github|gitlab)(?:\.com[:/]|:)([\w.-]+\/[\w.-]+?)(?:\.git)?(?:[/#].*)?$/;

function firstRepositoryAmong(addresses: readonly unknown[]): Published["repository"] {
  for (const address of addresses) {
    const [, host, name] = HOSTED.exec(String(address)) ?? [];
    if (name && !name.startsWith("sponsors/")) return { host: host === "gitlab" ? "gitlab" : "github", name };
  }
  return undefined;
}
