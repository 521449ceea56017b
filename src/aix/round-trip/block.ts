export type BlockKind = "heading" | "paragraph" | "item" | "header" | "row" | "code" | "separator";
export type InlineKind = "bold" | "italic" | "strikethrough" | "inline-code" | "link" | "image" | "citation";

export interface Inline {
  readonly kind: InlineKind;
  readonly text: string;
  readonly url?: string;
  readonly line: number;
  /** In the text that it was read from. */
  readonly offset: number;
}

/** The unit that is compared: a document is a flat run of these, whatever its format. */
export interface Block {
  readonly kind: BlockKind;
  readonly line: number;
  readonly endLine: number;
  /** What a reader sees. */
  readonly text: string;
  /** For one line of a longer text, which may be part of a secret: the line as a message may show it. */
  readonly redacted?: string | undefined;
  readonly inlines: readonly Inline[];
  /** Of a heading, or of the list that holds an item. */
  readonly level?: number;
  /** Of an item in a numbered list. */
  readonly number?: number | undefined;
  readonly isChecked?: boolean | undefined;
  readonly isQuoted?: boolean;
  readonly cells?: readonly string[];
  readonly alignment?: readonly string[];
  readonly language?: string | undefined;
  /** The words that an interface shows above a code block. */
  readonly caption?: string;
  /** The table of a row, or the code block of a line. */
  readonly whole?: Whole;
  /** Written as HTML in Markdown, which an interface may render or show as source. */
  readonly isRawHtml?: boolean;
  readonly isInSources?: boolean;
}

export interface Whole {
  readonly element: "table" | "code-block";
  readonly line: number;
  readonly endLine: number;
}
