import { dirname, join } from "node:path";
import { counted } from "../../engine/wording.ts";
import { hasConfig } from "../../workspace/config/configs.ts";
import { type Addition, appended } from "../../workspace/merge/format.ts";
import { merged } from "../../workspace/merge/merge.ts";
import { commented, yamlBlock } from "../../workspace/merge/yaml.ts";
import { relativePath } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { type DocSet, findDocSets, findingsFromRoot } from "./doc-sets.ts";
import type { Draft } from "./draft.ts";
import type { Selection } from "./exclusions.ts";
import type { LintConfig } from "./lint/tools.ts";

const SCHEMA = "node_modules/proofmark/config.schema.json";

const HEADER = `# Settings for proofmark. "proofmark explain" lists the rules and profiles.
`;

/** Named, so that the `doc` verbs follow it too, in place of their own default. */
const PROFILE: Addition = {
  path: ["profile"],
  value: "recommended",
  comment: 'Only what renders wrong or does harm is reported. "portable" adds a house style.',
};

/** `files` are those that remain after the `exclusions`. */
export async function addConfig(
  draft: Draft,
  project: Project,
  { files, exclusions }: Selection,
  lintTool: LintConfig | undefined,
): Promise<void> {
  const name = configNameIn(".", (path) => draft.has(path));
  const sets = await findDocSets(project, files);
  const unnamed = sets.filter(({ globs, newFindings }) => globs.length === 0 || newFindings > 0);
  const namesTool = project.configs.runLayers.some(({ data }) => data.lint_tool !== undefined);
  const tool = { path: ["lint_tool"], value: lintTool, comment: "Findings also cite this tool's rule ids." };
  const parts: [what: string, additions: Addition[]][] = [
    [`lint_tool ${lintTool}`, lintTool && !namesTool ? [tool] : []],
    ...exclusions.map(({ reason, globs }): [string, Addition[]] => [
      `exclude ${abridged(globs)}`,
      globs.map((value, index) => ({
        path: ["exclude"],
        value,
        isItem: true,
        ...(index === 0 && { comment: reason }),
      })),
    ]),
    ...sets
      .filter((set) => !unnamed.includes(set))
      .map((set): [string, Addition[]] => [
        `${set.targets.join(" and ")} for ${abridged(set.globs)}`,
        [{ path: ["overrides"], value: overrideOf(set), isItem: true, comment: set.label }],
      ]),
  ];

  const isNew = !draft.has(name);
  draft.edit(name, "settings", (existing) => existing ?? initialText(draft, project, name));
  for (const [what, additions] of parts) if (additions.length > 0) draft.merge(name, what, () => additions);
  if (isNew) for (const set of unnamed) addComment(draft, name, set);

  const rootless = files.filter((path) => project.rootOf(dirname(path)) === undefined);
  const count = await findingsFromRoot(project.cwd, rootless);
  if (count > 0)
    draft.advise(
      name,
      `${name} marks the project's root, so links that start with "/" are now checked. That adds ${counted(count, "finding")}.`,
    );
}

export function configNameIn(folder: string, has: (path: string) => boolean): string {
  const short = join(folder, ".proofmark.yml");
  const long = join(folder, ".proofmark.yaml");
  return has(short) && !has(long) ? short : long;
}

/** Only the nearest config applies, so a new one must take in the one above it. */
function initialText(draft: Draft, { cwd, disk, configs }: Project, name: string): string {
  const above = disk.findUp(dirname(cwd), hasConfig);
  const base = above && configNameIn(above, (path) => disk.read(path) !== undefined);
  const first = base ? [{ path: ["extends"], value: relativePath(cwd, base) }] : [];
  // Naming one here would hide that of the config above, or of the user's own.
  const inheritsProfile =
    base || configs.runLayers.some(({ data }) => [data, ...(data.overrides ?? [])].some(({ profile }) => profile));
  const schema = draft.has(SCHEMA) ? `# yaml-language-server: $schema=${SCHEMA}\n` : "";
  return merged(name, schema + HEADER, () => (inheritsProfile ? first : [...first, PROFILE]));
}

/** Files whose target is left to detection get only a comment. */
function addComment(draft: Draft, name: string, set: DocSet): void {
  const comment = (lines: string): void =>
    draft.edit(name, "settings", (text = "") => appended(text, commented(lines)));
  if (set.newFindings === 0)
    comment(`${set.label}: the target ${set.targets.join()} is detected, and needs no setting.`);
  else {
    const cost = `Naming the target would add ${counted(set.newFindings, "finding")}`;
    comment(
      `${set.label}, as detected.\n${cost}. To do so, put this under "overrides":\n${yamlBlock([overrideOf(set)])}`,
    );
    draft.advise(name, `${set.label} are detected. ${cost}, so that is left as a comment in ${name}.`);
  }
}

function overrideOf({ globs, targets }: DocSet): object {
  const bare = (list: readonly string[]): unknown => (list.length === 1 ? list[0] : list);
  return { files: bare(globs), targets: bare(targets) };
}

function abridged([first, ...others]: readonly string[]): string {
  return others.length > 0 ? `${first} and ${others.length} more` : `${first}`;
}
