import type { Recipe } from "../../../workspace/config/recipe-schema.ts";

/** All that a user can say to pandoc. Each becomes one fixed argument. */
export interface PandocOptions {
  readonly title?: string | undefined;
  readonly toc?: boolean | undefined;
  readonly numberSections?: boolean | undefined;
  readonly referenceDoc?: string | undefined;
  readonly font?: string | undefined;
  readonly paper?: Recipe["paper"] | undefined;
}
