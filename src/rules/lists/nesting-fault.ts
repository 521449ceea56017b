import type { Report } from "../../engine/rule.ts";

/** The message reads "`cause`, so GitHub `outcome`". */
export interface NestingFault extends Omit<Report, "message"> {
  readonly cause: string;
  readonly outcome: string;
  /** Indented by two spaces or more, which is enough for kramdown. */
  readonly isShortSublist?: boolean;
}
