/** One text put in place of another. */
export interface Replacement {
  readonly before: string;
  readonly after: string;
  readonly isEverywhere?: boolean;
}

/** What an agent tells of a file that it has just written. */
export interface EditedFile {
  /** Absolute. */
  readonly path: string;
  /** The whole text before. Empty for a new file. */
  readonly original?: string | undefined;
  /** In the order in which they were made. */
  readonly replacements?: readonly Replacement[] | undefined;
}
