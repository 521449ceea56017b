import { join } from "node:path";
import { asData, type Data, parseData } from "../../../workspace/data.ts";
import { relativePath, upwards } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";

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
    const name = tool === "prettier" ? (inManifest ?? own) : (own ?? inManifest);
    if (!name) continue;
    const path = [
      ...(name === inManifest ? [key] : []),
      ...(`${name === own ? name : key}`.includes("cli2") ? ["config"] : []),
    ];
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
