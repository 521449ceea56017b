import type { Document } from "../document/document.ts";
import { observedStyle } from "./style/observed.ts";
import { DEFAULT_STYLE, type Style } from "./style/style.ts";

/** Where a style's settings come from, strongest first. The document's own style ranks between `project` and `user`. */
export interface StyleLayers {
  /** What the renderer needs. */
  readonly required?: Partial<Style> | undefined;
  /** By flags, config or the caller. */
  readonly chosen?: Partial<Style> | undefined;
  readonly pinned?: Partial<Style> | undefined;
  /** By the project's markdownlint, Prettier or EditorConfig file. */
  readonly project?: Partial<Style> | undefined;
  readonly user?: Partial<Style> | undefined;
}

export function resolveStyle({ required, chosen, pinned, project, user }: StyleLayers, document: Document): Style {
  // Pipes that are asked to line up need a delimiter row that does too.
  const implied: Partial<Style> =
    chosen?.tableStyle && chosen.tableStyle !== "compact" && pinned ? { tableDelimiter: "matching" } : {};
  return {
    ...DEFAULT_STYLE,
    ...user,
    ...observedStyle(document),
    ...project,
    ...pinned,
    ...implied,
    ...chosen,
    ...required,
  };
}
