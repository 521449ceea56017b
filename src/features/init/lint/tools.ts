import { join } from "node:path";
import { asData, type Data, parseData } from "../../../workspace/data.ts";
import type { Addition } from "../../../workspace/merge/format.ts";
import { relativePath, upwards } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";
import type { Draft } from "../draft.ts";
import type { Convention } from "./conventions.ts";

/** Each tool's config files, in its order of precedence, and its key in a package's manifest. */
const TOOLS = {
  markdownlint: {
    files: [
      /^\.markdownlint\.jsonc$/,
      /^\.markdownlint\.json$/,
      /^\.markdownlint\.(?:ya?ml|[cm]?js|toml)$/,
      /^\.markdownlint-cli2\.(?:jsonc|ya?ml|[cm]js)$/,
      /^\.markdownlintrc$/,
    ],
    key: "markdownlint-cli2",
    packages: /^markdownlint(?:-cli2?)?$/,
  },
  remark: {
    files: [/^\.remarkrc$/, /^\.remarkrc\.(?:json|ya?ml|[cm]?js)$/],
    key: "remarkConfig",
    packages: /^remark-cli$/,
  },
  prettier: {
    files: [/^\.prettierrc$/, /^\.prettierrc\.json$/, /^\.prettierrc\.\w+$/, /^prettier\.config\.[cm]?[jt]s$/],
    key: "prettier",
    packages: /^prettier$/,
  },
};

export type LintConfig = keyof typeof TOOLS;
export const LINT_CONFIGS = Object.keys(TOOLS) as readonly LintConfig[];

export interface ExistingConfig {
  /** Relative to the root. */
  readonly name: string;
  /** The keys that lead to the tool's settings. */
  readonly path: readonly string[];
  /** It is no program, and lies in the root. */
  readonly isEditable: boolean;
}

/** The config that the tool uses in the root, which a new file there would shadow. */
export function existingConfig({ cwd, disk, repositoryOf }: Project, tool: LintConfig): ExistingConfig | undefined {
  const { files, key } = TOOLS[tool];
  const folders = upwards(cwd);
  for (const folder of folders.slice(0, folders.indexOf(repositoryOf(cwd) ?? cwd) + 1)) {
    const names = [...(disk.list(folder) ?? [])].sort();
    const inManifest = ["package.json", "package.yaml"].find((name) => manifest(disk, folder, name)[key] !== undefined);
    const own = files.flatMap((pattern) => names.filter((name) => pattern.test(name)))[0];
    // Only Prettier prefers the manifest to a file of its own.
    const name = tool === "prettier" ? (inManifest ?? own) : (own ?? inManifest);
    if (!name) continue;
    // markdownlint-cli2 keeps markdownlint's settings under a key of their own.
    const isCli2 = (name === own ? name : key).includes("cli2");
    const path = [...(name === inManifest ? [key] : []), ...(isCli2 ? ["config"] : [])];
    // `"prettier": "@acme/config"` names a package.
    const isShared = name === inManifest && typeof manifest(disk, folder, name)[key] === "string";
    const isEditable = folder === cwd && !isShared && !/\.(?:[cm]?[jt]s|json5)$/.test(name);
    return { name: relativePath(cwd, join(folder, name)), path, isEditable };
  }
  return undefined;
}

/** A config is better evidence than a dependency. */
export function toolInUse(project: Project): LintConfig | undefined {
  const { dependencies, devDependencies } = manifest(project.disk, project.cwd, "package.json");
  const packages = Object.keys({ ...asData(dependencies), ...asData(devDependencies) });
  return (
    LINT_CONFIGS.find((tool) => existingConfig(project, tool)) ??
    LINT_CONFIGS.find((tool) => packages.some((name) => TOOLS[tool].packages.test(name)))
  );
}

function manifest(disk: Project["disk"], folder: string, name: string): Data {
  return parseData(disk.read(join(folder, name)) ?? "", name);
}

/** How another tool is told of proofmark's settings. */
export interface LintWriter {
  readonly file: string;
  fresh(conventions: readonly Convention[]): Data;
  /** What a config of the user's lacks. */
  missing(config: Data, conventions: readonly Convention[]): Addition[];
  /** Where the two tools still differ, or what else the file changes. */
  caveats(conventions: readonly Convention[], isNew: boolean): string[];
}

export function addLintConfig(
  draft: Draft,
  what: string,
  writer: LintWriter,
  existing: ExistingConfig | undefined,
  conventions: readonly Convention[],
): void {
  const name = existing?.name ?? writer.file;
  if (!existing) draft.create(name, what, `${JSON.stringify(writer.fresh(conventions), null, 2)}\n`);
  else if (existing.isEditable)
    draft.merge(name, what, (data) => {
      const config = existing.path.reduce((inner, key) => asData(inner[key]), data);
      return writer
        .missing(config, conventions)
        .map((addition) => ({ ...addition, path: [...existing.path, ...addition.path] }));
    });
  else {
    draft.keep(name, what);
    const wanted = JSON.stringify(writer.fresh(conventions));
    draft.advise(
      name,
      `${name} is not edited, and a new file would shadow it. These settings agree with proofmark: ${wanted}`,
    );
  }
  for (const caveat of writer.caveats(conventions, !existing)) draft.advise(name, caveat);
}
