import { type Edit, sortEdits } from "../document/edit.ts";
import type { Restyling } from "../document/shape.ts";
import type { Exception, FixEdit } from "./exceptions.ts";

export type FixKind = "layout" | "restyle" | "repair" | "guess";

/** When a fix runs. Each stage decides how the text is read in the later ones. */
export const STAGES = [
  "front-matter",
  /** Callouts whose bodies come into the open, before those are taken for code. */
  "callouts",
  "fences",
  /** What keeps MDX from parsing. */
  "syntax",
  /** Before the repairs, which strip the markers that citations are gathered from. */
  "citations",
  "main",
  /** Puts blocks where no later fix can reach them. */
  "enclosing",
] as const;

export type Stage = (typeof STAGES)[number];

export interface Fix {
  readonly kind: FixKind;
  /** The remedy, as an order: "Close the fence". */
  readonly title: string;
  /** Sorted, and not overlapping. */
  readonly edits: readonly FixEdit[];
  /** The characters that stay in the text and are read differently afterwards. */
  readonly exceptions: readonly Exception[];
  readonly restyling?: Restyling;
  /** What a person should verify afterwards. */
  readonly review?: string | undefined;
  /** In place of the rule's own. */
  readonly stage?: Stage | undefined;
}

/** What a fix is made of. */
export type Change = FixEdit | Exception;

type FixDetails = Pick<Fix, "review" | "stage">;
export type FixMaker = (title: string, changes: Change | readonly Change[], details?: FixDetails) => Fix;

function maker(kind: FixKind): FixMaker {
  return (title, changes, details) => {
    const all = [changes].flat();
    const edits = sortEdits(all.filter((change) => "text" in change));
    return { kind, title, edits, exceptions: all.filter((change) => "becomes" in change), ...details };
  };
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

/** A repair or a guess, whose proof follows each character. The others are proven by comparing trees. */
export function changesTree({ kind }: Fix): boolean {
  return kind === "repair" || kind === "guess";
}
