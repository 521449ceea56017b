export const COPY_FORMATS = ["markdown", "html", "text"] as const;

export type CopyFormat = (typeof COPY_FORMATS)[number];

/** What an interface put on the clipboard. */
export interface Copy {
  readonly text: string;
  /** By default it is told from the content. */
  readonly format?: CopyFormat | undefined;
}
