import type { Anchors, SlugRule } from "../document/anchors.ts";
import type { Span } from "../document/span.ts";

export type Resolution =
  | { readonly status: "found"; readonly anchors: (slugRule: SlugRule) => Anchors | undefined }
  /** A route of a site, or a place outside the project. */
  | { readonly status: "unknown" }
  | {
      readonly status: "missing";
      readonly nearest?: string;
      readonly differsOnlyInCase?: boolean;
      readonly isOutsideSite?: boolean;
    };

export interface Site {
  /** A plugin gives every page link definitions that are not in its text. */
  readonly sharesDefinitions?: boolean;
  /** Its slugs may not be the target's. */
  readonly hasOwnSlugs?: boolean;
}

/** Where a document's source is kept. */
export interface Published {
  readonly repository: { readonly host: "github" | "gitlab"; readonly name: string } | undefined;
  /** The document's folder within the repository; empty for its root. */
  readonly folder: string;
  /** What the `package.json` beside it says. */
  readonly npm: { readonly namesRepository: boolean; readonly namesDirectory: boolean } | undefined;
}

/** What is wrong with a web address. */
export interface WebVerdict {
  readonly status: "dead" | "unverified";
  readonly reason: string;
}

/** What lies around a document. Without it, links to other files are not checked. */
export interface Surroundings {
  /** `path` is written as in a link. */
  resolve(path: string): Resolution;
  /** Whether another file links to this anchor of the document. */
  isLinked(anchor: string): boolean;
  /** Only under `check --online`. It says nothing of an address that works, or was not asked about. */
  readonly verdictOn?: ((address: string) => WebVerdict | undefined) | undefined;
  /** Only under `agents check`: what one of its rules finds in the document. */
  readonly instructionFaults?: (id: string) => readonly { at: Span; message: string; severity?: "error" | "warning" }[];
  /** The site generator that builds the document. */
  readonly site?: Site | undefined;
  readonly published?: () => Published;
  /** The relative path of the file that a wiki link names. */
  readonly findNote?: (name: string) => string | undefined;
}
