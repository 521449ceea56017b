import { createRequire } from "node:module";
import { dirname } from "node:path";
import type { Props } from "editorconfig";
import type { DiskTree } from "../../file-tree.ts";
import { memoised } from "../../memo.ts";
import { definedOnly, type ForeignStyle, indentOfWidth } from "./data-file.ts";
import { markdownlintStyle } from "./markdownlint.ts";
import { PrettierConfigs } from "./prettier.ts";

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
