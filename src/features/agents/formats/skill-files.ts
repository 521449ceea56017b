import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { MAX_SKILL_NAME } from "../../../rules/instructions/skill-keys.ts";
import { addTo } from "../../../workspace/groups.ts";
import type { Plan, Scan } from "../format.ts";
import { splitFrontMatter, toYaml, withFrontMatter } from "../front-matter.ts";
import { type AgentSkillIO, type Item, isManual, itemAt, type Skill } from "../items.ts";
import { folderOf, isSafePath, lineageOf, stemOf } from "../paths.ts";

/** Several tools load these skills where they lie. They are converted as Cursor's. */
export const SHARED_SKILLS = ".agents/skills";
const MANUAL_KEY = "disable-model-invocation";

/** Every folder with a SKILL.md below `place`, in the root and in its subfolders. */
export function readSkills(scan: Scan, place: string): void {
  for (const folder of scan.tree.folders) {
    const files = scan.filesUnder(posix.join(folder, place));
    const homes = new Set(files.filter((path) => path.endsWith("/SKILL.md")).map(folderOf));
    homes.delete(posix.join(folder, place));
    const bundles = new Map<string, string[]>();
    for (const path of files) {
      // A SKILL.md inside a skill is one of its files.
      const home = lineageOf(folderOf(path)).find((above) => homes.has(above));
      if (home !== undefined) addTo(bundles, home, path);
    }
    const ignored = scan.ignoredAmong([...bundles.values()].flat());
    for (const [home, paths] of bundles) {
      const path = `${home}/SKILL.md`;
      // A skill that git ignores stays whole, and is written only where git ignores all of it.
      const kept = ignored.has(path) ? paths : withoutIgnored(scan, paths, ignored);
      const bundled = kept.filter((other) => other !== path);
      scan.add(path, (text) => skillAt(scan, path, text, folder, bundled));
    }
  }
}

/** Names what it drops. A folder of which nothing is kept, such as `.venv`, is named once. */
function withoutIgnored(scan: Scan, paths: readonly string[], ignored: ReadonlySet<string>): string[] {
  const kept = paths.filter((path) => !ignored.has(path));
  const used = new Set(kept.flatMap(lineageOf));
  for (const dropped of new Set(paths.flatMap((path) => lineageOf(path).find((part) => !used.has(part)) ?? [])))
    scan.leaveOut(dropped, "it is kept out of git, so its skill goes without it.");
  return kept;
}

function skillAt(scan: Scan, path: string, text: string, folder: string, bundled: readonly string[]): Item {
  const { fields, body: content } = splitFrontMatter(text);
  const [name, description] = [posix.basename(folderOf(path)), fields.text("description")];
  const metadata = { frontMatter: fields.raw, ...(folder && { folder }) };
  const isManualOnly = fields.flag(MANUAL_KEY);
  if (bundled.length > 0) {
    const bundle = bundleOf(scan, folderOf(path), bundled);
    return itemAt(path, {
      type: "agent-skill-io",
      name,
      description,
      content,
      ...bundle,
      ...(isManualOnly && { disableModelInvocation: true }),
      metadata,
    });
  }
  return isManualOnly
    ? itemAt(path, {
        type: "manual-prompt",
        promptName: name,
        content,
        metadata: { ...metadata, ...(description && { description }) },
      })
    : itemAt(path, { type: "simple-agent-skill", name, description, content, metadata });
}

function bundleOf(
  scan: Scan,
  home: string,
  paths: readonly string[],
): Pick<AgentSkillIO, "files" | "binaryFiles" | "executables" | "modes" | "resources"> {
  const { tree } = scan;
  const files = paths.flatMap((path) => {
    scan.seen.add(path);
    const bytes = scan.attempt(path, () => Buffer.from(tree.bytes(path)));
    if (!bytes) return [];
    return {
      name: path.slice(home.length + 1),
      bytes,
      isText: isUtf8(bytes) && !bytes.includes(0),
      mode: tree.mode(path),
    };
  });
  const encoded = (isText: boolean): Record<string, string> =>
    Object.fromEntries(
      files
        .filter((file) => file.isText === isText)
        .map(({ name, bytes }) => [name, bytes.toString(isText ? "utf8" : "base64")]),
    );
  return {
    files: encoded(true),
    binaryFiles: encoded(false),
    executables: files.filter(({ mode }) => mode & 0o100).map(({ name }) => name),
    modes: Object.fromEntries(files.map(({ name, mode }) => [name, mode])),
    resources: files.map(({ name }) => name),
  };
}

/** Prompts that are one file each, called by its name. */
export function readCommands(scan: Scan, place: string): void {
  for (const path of scan.filesUnder(place, /\.md$/)) {
    scan.add(path, (text) => {
      const { fields, body: content } = splitFrontMatter(text);
      const description = fields.text("description");
      const metadata = { frontMatter: fields.raw, ...(description && { description }) };
      return itemAt(path, {
        type: "manual-prompt",
        promptName: stemOf(path),
        content,
        relativeDir: folderOf(path.slice(place.length + 1)),
        metadata,
      });
    });
  }
}

/** A folder under `place` for each. A manual prompt is a skill that the model may not call. */
export function planSkills(skills: readonly Skill[], place: string, firstSuffix: number, plan: Plan): void {
  for (const skill of skills) {
    const written = skill.type === "manual-prompt" ? skill.promptName : skill.name;
    const wanted = skillName(written);
    const parent = [skill.metadata?.folder, place].filter(Boolean).join("/");
    const home = plan.claim(
      skill,
      firstSuffix,
      (suffix) => `${parent}/${skillName(wanted.slice(0, MAX_SKILL_NAME - suffix.length))}${suffix}`,
    );
    const name = posix.basename(home);
    if (wanted !== written)
      plan.warn("file-renamed", skill, `a skill's name has only a-z, 0-9 and hyphens, so it becomes ${name}.`);
    const description =
      skill.type === "manual-prompt" ? (skill.metadata?.description ?? `Invoke with /${name}`) : skill.description;
    const values = { name, description: description || undefined, [MANUAL_KEY]: isManual(skill) || undefined };
    const yaml = toYaml(values, skill.metadata?.frontMatter);
    plan.add({ path: `${home}/SKILL.md`, items: [skill], render: ([content = ""]) => withFrontMatter(yaml, content) });
    if (skill.type === "agent-skill-io") planBundle(skill, home, plan);
  }
}

function planBundle(skill: AgentSkillIO, home: string, plan: Plan): void {
  const planFiles = (files: AgentSkillIO["binaryFiles"], encoding: BufferEncoding): void => {
    for (const [name, data] of Object.entries(files ?? {})) {
      if (!isSafePath(name) || name.toLowerCase() === "skill.md") {
        plan.warn("skipped", skill, `its file ${name} would lie outside its folder, or replace its SKILL.md.`);
        continue;
      }
      plan.add({
        path: `${home}/${name}`,
        items: [skill],
        copyOf: posix.join(folderOf(skill.sourcePath ?? ""), name),
        isExecutable: skill.executables?.includes(name) === true,
        mode: skill.modes?.[name],
        render: () => Buffer.from(data, encoding),
      });
    }
  };
  planFiles(skill.files, "utf8");
  planFiles(skill.binaryFiles, "base64");
}

function skillName(written: string): string {
  const plain = written.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (
    plain
      .replace(/[^a-z\d]+/g, "-")
      .slice(0, MAX_SKILL_NAME)
      .replace(/^-|-$/g, "") || "skill"
  );
}
