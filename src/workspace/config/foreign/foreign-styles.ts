import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Props } from "editorconfig";
import type { Style } from "../../../rules/profiles.ts";
import { asData, type Data } from "../../data.ts";
import type { DiskTree } from "../../file-tree.ts";
import { memoised } from "../../memo.ts";
import { globMatcher } from "../globs.ts";
import { definedOnly, type ForeignStyle, indentOfWidth, readDataFile } from "./data-file.ts";
import { markdownlintStyle } from "./markdownlint.ts";

/** The style that a project's markdownlint, Prettier and EditorConfig files set, in that order of strength. */
export class ForeignStyles {
  private readonly prettier: PrettierConfigs;
  private readonly editorConfigCache = new Map();

  constructor(
    private readonly disk: DiskTree,
    private readonly cwd: string,
  ) {
    this.prettier = new PrettierConfigs(disk, cwd);
  }

  private readonly markdownlintIn = memoised((folder: string) => markdownlintStyle(this.disk, folder, this.cwd));

  for(path: string): ForeignStyle & { readonly byTool: readonly { tool: string; style: ForeignStyle["style"] }[] } {
    const editor = this.editorConfigFor(path);
    const prettier = this.prettier.styleFor(path, { tabWidth: editor.indent_size, printWidth: editor.max_line_length });
    const markdownlint = this.markdownlintIn(dirname(path));
    const byTool = [
      { tool: "markdownlint", style: markdownlint?.style ?? {} },
      { tool: "Prettier", style: prettier ?? {} },
      { tool: "EditorConfig", style: definedOnly({ listIndent: indentOfWidth(editor.indent_size) }) },
    ];
    return {
      byTool,
      style: Object.assign({}, ...byTool.map(({ style }) => style).reverse()),
      waived: [
        ...(markdownlint?.waived ?? []),
        ...(editor.trim_trailing_whitespace === false ? ["MD009"] : []),
        ...(editor.insert_final_newline === false ? ["MD047"] : []),
      ],
    };
  }

  private editorConfigFor(path: string): Props & Record<string, unknown> {
    if (!this.disk.findUp(dirname(path), (names) => names.has(".editorconfig"))) return {};
    const { parseSync } = createRequire(import.meta.url)("editorconfig") as typeof import("editorconfig");
    return parseSync(path, { cache: this.editorConfigCache }) as Props & Record<string, unknown>;
  }
}

const DATA_NAMES = ["", ".json", ".yaml", ".yml", ".json5", ".toml"].map((extension) => `.prettierrc${extension}`);
/** These are never run, but they show that the project uses Prettier. */
const PROGRAM_NAME = /^(?:\.prettierrc|prettier\.config)\.[cm]?[jt]s$/;
const DEFAULT_PRINT_WIDTH = 80;

class PrettierConfigs {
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
