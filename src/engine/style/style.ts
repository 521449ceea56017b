/** A house style. A setting that may be missing has no default: its rule is off until it is set. */
export interface Style {
  readonly listMarker: "-" | "*" | "+";
  readonly listIndent: 2 | 4;
  /** `either` lets each list count up or repeat its first number. */
  readonly listNumbering: "either" | "sequential" | "ones" | "as-written";
  /** `meaningful` leaves a bullet that starts a second list, or that marks pros and cons. */
  readonly otherBullets: "meaningful" | "never";
  /** `compact` allows one space at most around a cell's text, and `spaced` asks for exactly one and outer pipes. */
  readonly tableStyle: "padded" | "compact" | "spaced";
  /** `first` lets an H1 stand only at the top, and starts the sections at H2. */
  readonly titlePlacement: "anywhere" | "first";
  /** `minimal` is `|---|---|`, with no alignment. */
  readonly tableDelimiter: "matching" | "minimal";
  /** `preferred` is a backslash where every target has it, and else two spaces. */
  readonly hardBreak: "preferred" | "backslash" | "spaces" | "html";
  readonly rawHtml: "allow" | "avoid" | "forbid";
  readonly allowedHtml: readonly string[];
  readonly duplicateHeadings: "anywhere" | "siblings";
  readonly numberSuffix?: "." | ")";
  readonly lineWrap?: "none" | "sentence" | number;
  readonly linkStyle?: "inline" | "reference";
  readonly emphasisMarker?: "*" | "_";
  readonly strongMarker?: "**" | "__";
  readonly fenceMarker?: "backticks" | "tildes";
  readonly headingCase?: "sentence" | "title";
  readonly frontmatterFormat?: "yaml" | "toml" | "json" | "none";
  readonly maxFileTokens?: number;
  readonly maxSectionTokens?: number;
}

export const DEFAULT_STYLE: Style = {
  listMarker: "-",
  listIndent: 4,
  listNumbering: "either",
  otherBullets: "meaningful",
  tableStyle: "padded",
  titlePlacement: "anywhere",
  tableDelimiter: "matching",
  hardBreak: "preferred",
  rawHtml: "avoid",
  allowedHtml: [],
  duplicateHeadings: "anywhere",
};

export interface StyleSetting {
  readonly description: string;
  readonly choices?: readonly (string | number)[];
  /** It may also be a whole number of at least this. */
  readonly minimum?: number;
  readonly isList?: boolean;
}

export const STYLE_SETTINGS: Readonly<Record<keyof Style, StyleSetting>> = {
  listMarker: { description: "The bullet", choices: ["-", "*", "+"] },
  listIndent: {
    description: "How far a sublist is indented, if its parent's text starts no further in",
    choices: [2, 4],
  },
  listNumbering: {
    description: "Whether ordered items count up, repeat the first number, or keep any numbers",
    choices: ["either", "sequential", "ones", "as-written"],
  },
  otherBullets: {
    description: "Whether another bullet may start a second list, or mark pros and cons",
    choices: ["meaningful", "never"],
  },
  numberSuffix: { description: "What follows an ordered item's number", choices: [".", ")"] },
  tableStyle: {
    description: "Cells padded so that the pipes line up, with one space at most, or with exactly one",
    choices: ["padded", "compact", "spaced"],
  },
  titlePlacement: { description: "Where an H1 may stand", choices: ["anywhere", "first"] },
  tableDelimiter: {
    description: "A delimiter row that matches the table's style, or |---| with no alignment",
    choices: ["matching", "minimal"],
  },
  hardBreak: { description: "How a line break is written", choices: ["preferred", "backslash", "spaces", "html"] },
  rawHtml: {
    description: "Allow HTML, avoid it where Markdown has the same, or forbid it",
    choices: ["allow", "avoid", "forbid"],
  },
  allowedHtml: { description: "Elements that are always allowed", isList: true },
  duplicateHeadings: { description: "Where a repeated heading counts", choices: ["anywhere", "siblings"] },
  lineWrap: {
    description: "No wrapping, one sentence a line, or a column",
    choices: ["none", "sentence"],
    minimum: 20,
  },
  linkStyle: { description: "Addresses in place, or in definitions at the end", choices: ["inline", "reference"] },
  emphasisMarker: { description: "The marker of italics", choices: ["*", "_"] },
  strongMarker: { description: "The marker of bold", choices: ["**", "__"] },
  fenceMarker: { description: "What fences are made of", choices: ["backticks", "tildes"] },
  headingCase: { description: "The capitals in headings", choices: ["sentence", "title"] },
  frontmatterFormat: {
    description: "The language of front matter, or none",
    choices: ["yaml", "toml", "json", "none"],
  },
  maxFileTokens: { description: "The most o200k tokens in a file", minimum: 1 },
  maxSectionTokens: { description: "The most o200k tokens between one heading and the next", minimum: 1 },
};

export function isValidSetting({ choices = [], minimum, isList }: StyleSetting, value: unknown): boolean {
  if (isList) return Array.isArray(value) && value.every((item) => typeof item === "string");
  return (
    choices.includes(value as string) ||
    (minimum !== undefined && Number.isInteger(value) && (value as number) >= minimum)
  );
}

/** A setting's name in a config: `list_marker`. */
export function configKeyOf(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

export function describeSetting({ choices = [], minimum, isList }: StyleSetting): string {
  if (isList) return "a list of names";
  const options = [...choices.map(String), ...(minimum === undefined ? [] : [`a whole number of ${minimum} or more`])];
  return options.length > 1 ? `one of ${options.join(", ")}` : options.join("");
}
