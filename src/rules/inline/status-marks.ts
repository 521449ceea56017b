// Ticks, crosses and warning signs, which decorative-emoji and table-symbols put into words.

const mark = (characters: string): string => `[${characters}][\\uFE0E\\uFE0F]?`;

const MARKS = { Yes: mark("✓✔✅☑🗸"), No: mark("✗✘✕✖❌❎☒🚫⛔"), Partial: mark("⚠◐◑🟡") } as const;

export type Status = keyof typeof MARKS;

/** The source of a pattern for any mark that stands for Yes, No or Partial. It needs the `u` flag. */
export const STATUS_MARK = Object.values(MARKS).join("|");

const PATTERNS = Object.entries(MARKS).map(([status, source]) => [status, new RegExp(`^${source}`, "u")] as const);

/** What the mark that opens `text` stands for. */
export function statusOf(text: string): Status | undefined {
  return PATTERNS.find(([, pattern]) => pattern.test(text))?.[0] as Status | undefined;
}

const SPELLED: Readonly<Record<Status, RegExp>> = {
  Yes: /^[*_]*yes(?![\p{L}-])/iu,
  No: /^[*_]*(?:no|not|none)(?![\p{L}-])/iu,
  Partial: /^[*_]*(?:partial(?:ly)?|warning|caution)(?![\p{L}-])/iu,
};

/** Whether `words` say what the mark does. "✅ No fees" does not. */
export function spellsStatus(status: Status, words: string): boolean {
  return SPELLED[status].test(words);
}

const LIMITATION =
  /^[*_(]*(?:limited|only|some|basic|beta|experimental|planned|with|via|if|needs|requires|depends|varies|paid|manual|in)\b/i;

/** The word for a mark that leads `words`. Before anything but a limitation, a warning sign is a warning. */
export function wordFor(status: Status, words: string): string {
  return status === "Partial" && !LIMITATION.test(words) ? "Warning" : status;
}
