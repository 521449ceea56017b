import { dirname, join } from "node:path";
import type { Style } from "../../../rules/profiles.ts";
import { asData, type Data } from "../../data.ts";
import type { DiskTree } from "../../file-tree.ts";
import { memoised } from "../../memo.ts";
import { globMatcher } from "../globs.ts";
import { definedOnly, indentOfWidth, readDataFile } from "./data-file.ts";

const DATA_NAMES = ["", ".json", ".yaml", ".yml", ".json5", ".toml"].map((extension) => `.prettierrc${extension}`);
/** These are never run, but they show that the project uses Prettier. */
const PROGRAM_NAME = /^(?:\.prettierrc|prettier\.config)\.[cm]?[jt]s$/;
const DEFAULT_PRINT_WIDTH = 80;

export class PrettierConfigs {
  constructor(
    private readonly disk: DiskTree,
    private readonly cwd: string,
  ) {}

  private readonly nearest = memoised((folder: string): { folder: string; data: Data } | undefined => {
    const names = this.disk.list(folder) ?? new Set<string>();
    const inPackage = this.disk.read(join(folder, "package.json"))?.includes('"prettier"')
      ? readDataFile(join(folder, "package.json"), this.cwd).prettier
      : undefined;
    if (inPackage) return { folder, data: asData(inPackage) };
    const name = DATA_NAMES.find((candidate) => names.has(candidate));
    if (name) return { folder, data: readDataFile(join(folder, name), this.cwd) };
    if ([...names].some((candidate) => PROGRAM_NAME.test(candidate))) return { folder, data: {} };
    return names.has(".git") || dirname(folder) === folder ? undefined : this.nearest(dirname(folder));
  });

  /** `editorConfig` holds what Prettier itself would take from there. */
  styleFor(path: string, editorConfig: { tabWidth: unknown; printWidth: unknown }): Partial<Style> | undefined {
    const config = this.nearest(dirname(path));
    if (!config) return undefined;
    const matches = (globs: unknown): boolean => globMatcher([globs ?? []].flat().map(String), config.folder)(path);
    if (matches(this.disk.read(join(config.folder, ".prettierignore"))?.match(/^[^#\s](?:.*\S)?/gm))) return undefined;
    const overrides = [config.data.overrides ?? []]
      .flat()
      .map(asData)
      .filter(({ files, excludeFiles }) => matches(files) && !matches(excludeFiles));
    const { proseWrap, printWidth, tabWidth } = Object.assign(
      {},
      editorConfig,
      config.data,
      ...overrides.map(({ options }) => asData(options)),
    ) as Data;
    const width = typeof printWidth === "number" ? printWidth : DEFAULT_PRINT_WIDTH;
    return definedOnly({
      // Prettier has no options for these four.
      listMarker: "-",
      emphasisMarker: "_",
      strongMarker: "**",
      tableStyle: "padded",
      listIndent: indentOfWidth(tabWidth ?? 2),
      lineWrap: proseWrap === "always" ? width : proseWrap === "never" ? "none" : undefined,
    });
  }
}
