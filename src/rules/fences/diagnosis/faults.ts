import type { Fence } from "../../../document/fences.ts";
import type { Line } from "../../../document/lines.ts";
import type { Span } from "../../../document/span.ts";
import type { FenceLine } from "./fence-lines.ts";

export type FenceFault = {
  /** The last line of the block that the author meant. */
  readonly lastLine: number;
} & FaultDetails;

type FaultDetails =
  /** The fence holds the whole document. */
  | {
      readonly kind: "wrapped";
      readonly fence: Fence;
      readonly closer: FenceLine | undefined;
      readonly isEvident: boolean;
    }
  /** The block holds fences as long as its own, so the parser ends it above `closer`. */
  | { readonly kind: "nested"; readonly fence: Fence; readonly closer: FenceLine; readonly longestInner: number }
  /** The code or the closer stands left of the list item in which the fence opens. */
  | { readonly kind: "outdented"; readonly fence: Fence; readonly closer: FenceLine }
  /** The closer shares its line with code or prose. */
  | { readonly kind: "glued-closer"; readonly fence: Fence; readonly run: Span; readonly line: Line }
  /** Text precedes the opener on its line. */
  | {
      readonly kind: "glued-opener";
      readonly opener: Span;
      readonly closer: FenceLine | undefined;
      /** The block before it has the same fault. */
      readonly isRepeat: boolean;
    }
  /** The first line of code follows the language. */
  | { readonly kind: "glued-code"; readonly fence: Fence; readonly languageEnd: number; readonly codeStart: number }
  /** An opener that the parser took for part of a paragraph or of HTML. */
  | { readonly kind: "swallowed-opener"; readonly opener: FenceLine; readonly closer: FenceLine }
  /** A line meant as the closer that does not close. */
  | { readonly kind: "false-closer"; readonly fence: Fence; readonly line: Line }
  /** A fence that opens nothing. `code` is the first line of the code above that lacks an opener. */
  | { readonly kind: "stray"; readonly fence: Fence; readonly code: Line | undefined }
  | {
      readonly kind: "unclosed";
      readonly fence: Fence;
      /** The first line of swallowed prose. */
      readonly prose: Line | undefined;
      /** The block that opens inside it. */
      readonly nextOpener: FenceLine | undefined;
      readonly isEvident: boolean;
    };

export type FaultOf<K extends FenceFault["kind"]> = Extract<FenceFault, { kind: K }>;
