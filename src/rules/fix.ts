import { type Edit, sortEdits } from "../document/edit.ts";
import type { Restyling } from "../document/shape.ts";

export type FixKind = "layout" | "restyle" | "repair" | "guess";

/** What the proof protects, unless a fix says that changing it is the point. */
export type Alteration =
  /** Where code blocks begin and end. Such fixes go first, since they decide what is code. */
  | "code-blocks"
  /** Where code spans begin and end. */
  | "code-spans"
  /** What code says, through declared edits. */
  | "code-text"
  /** Takes content out of a list item or quote. */
  | "nesting"
  | "html"
  | "dialect"
  /** Puts blocks where no later fix can reach them, so it goes last. */
  | "encloses"
  /** Removes their definitions. */
  | "footnotes"
  /** Moves definitions into a list of sources. It goes before the repairs, which strip the markers that it reads. */
  | "citations"
  | "front-matter";

export interface Fix {
  readonly kind: FixKind;
  /** The remedy, as an order: "Close the fence". */
  readonly title: string;
  /** Sorted, and not overlapping. */
  readonly edits: readonly Edit[];
  readonly alters: readonly Alteration[];
  readonly restyling?: Restyling;
  /** What a person should verify afterwards. */
  readonly review?: string | undefined;
}

export const MOVES_FENCES = { alters: ["code-blocks"] } as const;

type FixDetails = Partial<Pick<Fix, "alters" | "review">>;
export type FixMaker = (title: string, edits: Edit | readonly Edit[], details?: FixDetails) => Fix;

function maker(kind: FixKind): FixMaker {
  return (title, edits, details) => ({ kind, title, edits: sortEdits([edits].flat()), alters: [], ...details });
}

/** Renders the same. */
export const layout = maker("layout");

/** Rendered wrong, and the intent is evident. */
export const repair = maker("repair");

/** The intent is likely but not certain. */
export const guess = maker("guess");

/** Renders the same once `restyling` is applied to both versions. Fixes that share one are proven together. */
export function restyle(title: string, edits: Edit | readonly Edit[], restyling: Restyling, details?: FixDetails): Fix {
  return { ...maker("restyle")(title, edits, details), restyling };
}
