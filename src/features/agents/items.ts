import { posix } from "node:path";

const ITEM_VERSION = "v1beta2";

/** What is known of an item besides its own fields. A plugin may add keys. */
export interface Metadata {
  /** It was found below the root, and holds only there. */
  readonly nested?: boolean;
  readonly depth?: number;
  /** A rule's summary. */
  readonly description?: string;
  /** Of a skill or command, as written, so that keys which only one tool knows are carried along. */
  readonly frontMatter?: string;
  /** Keys of a rule's front matter that no other format has. */
  readonly otherKeys?: readonly string[];
  /** The folder to which a nested skill or prompt belongs. */
  readonly folder?: string;
  /** The file that holds the text, where the source only links to it or imports it. */
  readonly pointsTo?: string;
  /** Git ignores its file, so it is written only to files that git ignores too. */
  readonly ignored?: boolean;
  /** The permissions of its file, where not every user may read that. */
  readonly mode?: number;
  /** What only its own tool fills in or runs, such as `${selection}`. */
  readonly placeholders?: readonly string[];
  readonly [key: string]: unknown;
}

interface ItemBase {
  /** `<type>:<sourcePath>` */
  readonly id: string;
  readonly version: string;
  readonly content: string;
  readonly metadata: Metadata;
  /** Relative to the root, with `/`. */
  readonly sourcePath?: string;
  /** The subfolder that it keeps among the target's rules. */
  readonly relativeDir?: string;
}

/** Always loaded. With `metadata.nested`, only in the folder of its source. */
export interface GlobalPrompt extends ItemBase {
  readonly type: "global-prompt";
  readonly name: string;
}

/** Loaded for the files that its globs match. */
export interface FileRule extends ItemBase {
  readonly type: "file-rule";
  readonly globs: readonly string[];
}

/** Loaded when the agent finds that its description fits. */
export interface SimpleAgentSkill extends ItemBase {
  readonly type: "simple-agent-skill";
  readonly name: string;
  readonly description: string;
}

/** A skill with files of its own. Their paths are relative to its folder. */
export interface AgentSkillIO extends ItemBase {
  readonly type: "agent-skill-io";
  readonly name: string;
  readonly description: string;
  /** Those that are UTF-8 text. */
  readonly files: Readonly<Record<string, string>>;
  /** The others, in Base64. */
  readonly binaryFiles?: Readonly<Record<string, string>>;
  readonly executables?: readonly string[];
  /** The permissions of each. */
  readonly modes?: Readonly<Record<string, number>>;
  /** The paths of all. */
  readonly resources?: readonly string[];
  readonly disableModelInvocation?: boolean;
}

/** Files that the agent must not read, as in `.gitignore`. */
export interface AgentIgnore extends ItemBase {
  readonly type: "agent-ignore";
  readonly patterns: readonly string[];
}

/** Loaded only when a person calls it. */
export interface ManualPrompt extends ItemBase {
  readonly type: "manual-prompt";
  readonly promptName: string;
}

export type Item = GlobalPrompt | FileRule | SimpleAgentSkill | AgentSkillIO | AgentIgnore | ManualPrompt;
export type ItemType = Item["type"];
export type Rule = GlobalPrompt | FileRule;
export type Skill = SimpleAgentSkill | AgentSkillIO | ManualPrompt;

export const RULE_TYPES: readonly ItemType[] = ["global-prompt", "file-rule"];
export const SKILL_TYPES: readonly ItemType[] = ["simple-agent-skill", "agent-skill-io", "manual-prompt"];
export const ITEM_TYPES: readonly ItemType[] = [...RULE_TYPES, ...SKILL_TYPES, "agent-ignore"];

export const isRule = (item: Item): item is Rule => RULE_TYPES.includes(item.type);
export const isSkill = (item: Item): item is Skill => SKILL_TYPES.includes(item.type);
export const isIgnore = (item: Item): item is AgentIgnore => item.type === "agent-ignore";
export const isIgnoredByGit = (item: Item): boolean => item.metadata?.ignored === true;

type Fields<T> = T extends Item
  ? Omit<T, "id" | "version" | "sourcePath" | "metadata"> & { metadata?: Metadata }
  : never;

export function itemAt(sourcePath: string, { relativeDir, metadata = {}, ...fields }: Fields<Item>): Item {
  const id = `${fields.type}:${sourcePath}`;
  return {
    id,
    ...fields,
    version: ITEM_VERSION,
    sourcePath,
    ...(relativeDir ? { relativeDir } : {}),
    metadata,
  } as Item;
}

/** How messages name it. */
export function sourceOf(item: Item): string {
  return item.sourcePath ?? item.id;
}

/** The file to which the paths in its text are relative. */
export function originOf(item: Item): string | undefined {
  return item.metadata?.pointsTo ?? item.sourcePath;
}

/** Empty for the root. */
export function folderOf(path: string): string {
  const folder = posix.dirname(path);
  return folder === "." ? "" : folder;
}

/** `a`, `a/b` and `a/b/c`, for `a/b/c`. */
export function lineageOf(path: string): string[] {
  const names = path === "" ? [] : path.split("/");
  return names.map((_, index) => names.slice(0, index + 1).join("/"));
}

export function stemOf(path: string): string {
  return posix
    .basename(path)
    .replace(/^\./, "")
    .replace(/(?:\.instructions)?\.\w+$/, "");
}

/** Relative, and with no segment that could lead elsewhere. */
export function isSafePath(path: string): boolean {
  return !/^[A-Za-z]:|[\\\0]/.test(path) && path.split("/").every((segment) => !/^(?:\.{0,2}|\.git)$/i.test(segment));
}
