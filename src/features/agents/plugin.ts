import type { EncodingOf } from "../../workspace/encoding.ts";
import type { Item, ItemType } from "./items.ts";

export type WarningCode =
  | "merged"
  | "approximated"
  | "skipped"
  | "overwritten"
  | "file-renamed"
  | "boundary-crossing"
  | "orphan-path-ref"
  /** An item applies at other times, or to other files, than it did. */
  | "scope-changed"
  | "operation-failed";

export interface Warning {
  readonly code: WarningCode;
  readonly message: string;
  readonly sources?: readonly string[];
  readonly details?: { readonly unreadable?: boolean; readonly [key: string]: unknown };
}

export function warning(code: WarningCode, source: string, message: string): Warning {
  return { code, message: `${source}: ${message}`, sources: [source] };
}

/** A file could not be read or written. */
export function isFailure({ code, details }: Warning): boolean {
  return code === "operation-failed" || details?.unreadable === true;
}

/** A folder, or an object that names one. */
export type Root =
  | string
  | {
      readonly root: string;
      /** By absolute path, for the files without a BOM that are read there. UTF-8 where it gives nothing. */
      readonly encodingOf?: EncodingOf;
    };

export interface Discovery {
  readonly items: Item[];
  readonly warnings: Warning[];
}

export interface WrittenFile {
  /** Absolute. */
  readonly path: string;
  readonly type: ItemType;
  readonly itemCount: number;
  readonly isNewFile: boolean;
  /** False if it held this already, and was left alone. */
  readonly changed?: boolean;
  /** Where its old text is saved, if git could not bring that back. */
  readonly backup?: string;
  readonly sourceItems?: readonly Item[];
  readonly sourcePaths?: readonly string[];
}

export interface Emission {
  readonly written: WrittenFile[];
  readonly warnings: Warning[];
  readonly unsupported: Item[];
}

export interface EmitOptions {
  /** Gives the same result, and writes nothing. */
  readonly dryRun?: boolean | undefined;
  /** Where the items were found, if not in the root that is written. */
  readonly sourceRoot?: Root | undefined;
}

export interface Plugin {
  readonly id: string;
  readonly name: string;
  readonly supports: readonly ItemType[];
  readonly pathPatterns?: { readonly prefixes: readonly string[]; readonly extensions: readonly string[] };
  /** Its `emit` refuses. */
  readonly isReadOnly?: boolean;
  discover(root: Root): Promise<Discovery>;
  emit(items: readonly Item[], root: Root, options?: EmitOptions): Promise<Emission>;
}
