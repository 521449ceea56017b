import type { Item, ItemType } from "./items.ts";
import type { Plugin } from "./plugin.ts";
import type { Reading } from "./reading.ts";
import type { Plan } from "./writing/plan.ts";

/** One tool's files, described apart from the disk. */
export interface Format extends Pick<Plugin, "id" | "name" | "pathPatterns"> {
  readonly supports: readonly ItemType[];
  /** Where all its files have one name: that of every rule made from them. */
  readonly soleRuleName?: string;
  /** The tool may load AGENTS.md beside its own files. */
  readonly alsoReadsAgentsMd?: boolean;
  /** The tool's files and folders, in any folder of a project. What `read` leaves there is named as not converted. */
  readonly places: readonly string[];
  read(reading: Reading): void;
  readonly writer?: Writer;
}

export interface Writer {
  /** Gets only items of the types that the format supports. */
  plan(items: readonly Item[], plan: Plan): void;
  /** Whether `plan` ever writes such a path. A file elsewhere is the user's own, and never stale. */
  owns(path: string): boolean;
  /** What an `@path` in the file at `path` is relative to. Nothing if the tool does not load what it names. */
  importBase(path: string): "file" | "root" | undefined;
}
