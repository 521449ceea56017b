import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { SourceText } from "../../../document/source-text.ts";
import { Analysis } from "../../../engine/analysis.ts";
import type { Settings } from "../../../engine/settings.ts";
import { listIndentOption } from "../../../rules/lists/options.ts";
import type { Style } from "../../../rules/profiles.ts";
import { styleLayersOf } from "../../../rules/profiles.ts";
import { unlessFailing } from "../../../workspace/file-tree.ts";
import type { Project } from "../../../workspace/project.ts";

/** What proofmark holds some of the project's files to. */
export interface Convention {
  runs(rule: string): boolean;
  /** The settings that are in force, whatever a document uses already. */
  readonly style: Partial<Style>;
  /** Those of them that the config, the profile or the renderer sets, and no other tool's file. */
  readonly own: Partial<Style>;
  /** The indent of sublists: the one in force, or else the commonest. */
  readonly listIndent: Style["listIndent"];
  readonly settings: Settings;
}

/** The rules that enforce the settings which other tools share. */
const RULE_OF: Partial<Record<keyof Style, string>> = {
  listMarker: "list-style",
  listNumbering: "list-style",
  numberSuffix: "list-style",
  listIndent: "list-indent",
  tableStyle: "table-padding",
  tableDelimiter: "table-delimiter-style",
  rawHtml: "raw-html",
  allowedHtml: "raw-html",
  duplicateHeadings: "duplicate-heading",
  lineWrap: "line-wrap",
  linkStyle: "link-style",
  emphasisMarker: "emphasis-style",
  strongMarker: "emphasis-style",
  fenceMarker: "fence-style",
};
const SAMPLED_FILES = 200;

/** One for each file, or for a README if there is none. `planned` is the style of a config that is yet to be written. */
export function conventionsOf(project: Project, files: readonly string[], planned: Partial<Style>): Convention[] {
  const paths = files.length > 0 ? files : [join(project.cwd, "README.md")];
  const found = paths.map((path) => {
    const settings = project.settingsFor(path);
    const runs = (id: string): boolean => settings.rules.active.some((rule) => rule.id === id);
    const enforced = (style: Partial<Style> = {}): Partial<Style> =>
      Object.fromEntries(Object.entries(style).filter(([name]) => runs(RULE_OF[name as keyof Style] ?? "")));
    const { project: foreign, pinned, chosen, required } = styleLayersOf(settings);
    const own = { ...enforced({ ...pinned, ...chosen }), ...required };
    return { settings, runs, own, style: { ...enforced({ ...planned, ...foreign }), ...own } };
  });
  const usual = found.find(({ style }) => style.listIndent)?.style.listIndent ?? commonestIndent(project, paths);
  return found.map((convention) => ({ ...convention, listIndent: convention.style.listIndent ?? usual }));
}

function commonestIndent(project: Project, paths: readonly string[]): Style["listIndent"] {
  const step = Math.ceil(paths.length / SAMPLED_FILES);
  const indents = paths
    .filter((_, index) => index % step === 0)
    .map((path) =>
      unlessFailing(() => {
        const source = new SourceText(project.disk.read(path) ?? "");
        return listIndentOption.observe?.(new Analysis(source, project.settingsFor(path)).document);
      }),
    );
  const count = (width: number): number => indents.filter((indent) => indent === width).length;
  return count(2) > count(4) ? 2 : listIndentOption.default;
}

/** The entries that hold for every file, since the other tool gets one set of settings. */
export function commonSettings(
  conventions: readonly Convention[],
  entriesOf: (convention: Convention) => Record<string, unknown>,
): Record<string, unknown> {
  const [first = {}, ...others] = conventions.map(entriesOf);
  return Object.fromEntries(
    Object.entries(first).filter(
      ([key, value]) => value !== undefined && others.every((other) => isDeepStrictEqual(other[key], value)),
    ),
  );
}
