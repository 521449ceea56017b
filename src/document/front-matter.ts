import type { Span } from "./span.ts";

export interface FrontMatter extends Span {
  readonly format: "yaml" | "toml";
  /** Between the two marker lines. */
  readonly body: Span;
}

/** `title: a` or `title = "a"`, below any comments and blank lines. */
const FIRST_ENTRY = {
  yaml: /^(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:[\p{L}_$][\p{L}\p{N}_$.:/-]*|"[^"\n]+"|'[^'\n]+')[ \t]*:(?:\s|$)/u,
  toml: /^(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:[\w."-]+[ \t]*=|\[)/,
};
// Keys of several words, or with no space after the colon, count only directly under the marker.
const LOOSE_YAML_ENTRY = /^(?:[\p{L}_][\p{L}\p{N}_-]*(?: [\p{L}\p{N}_-]+){0,2}:(?!\/\/)|\{|- [\w-]+: )/u;

/** The front matter that opens at `start`, if there is one and it is closed. */
export function findFrontMatter(text: string, start = 0): FrontMatter | undefined {
  const opening = /(---|\+\+\+)[ \t]*\n/y;
  opening.lastIndex = start;
  const marker = opening.exec(text)?.[1];
  if (!marker) return undefined;
  const format = marker === "---" ? "yaml" : "toml";
  const closing = format === "yaml" ? /^(?:---|\.\.\.)[ \t]*$/gm : /^\+\+\+[ \t]*$/gm;
  closing.lastIndex = opening.lastIndex;
  const closer = closing.exec(text);
  if (!closer) return undefined;
  const body = text.slice(opening.lastIndex, closer.index);
  const holdsOnlyComments = /^(?:#.*\n)*$/.test(body);
  if (!holdsOnlyComments && !beginsAsMetadata(body, format)) return undefined;
  return { format, start, end: closing.lastIndex, body: { start: opening.lastIndex, end: closer.index } };
}

/** Whether `body`, which follows an opening marker, begins as metadata rather than as text under a horizontal rule. */
function beginsAsMetadata(body: string, format: FrontMatter["format"]): boolean {
  if (format === "toml") return FIRST_ENTRY.toml.test(body);
  // "# Title" and a blank line are a heading, though YAML would read a comment.
  if (/^\s*#{1,6} .*\n[ \t]*\n[ \t]*[^\sa-z]/.test(body)) return false;
  return FIRST_ENTRY.yaml.test(body) || LOOSE_YAML_ENTRY.test(body);
}

/** Whether the body of front matter sets `key`, in YAML, TOML or JSON. */
export function setsKey(body: string, key: string): boolean {
  const lead = /^ *\{/m.test(body) ? String.raw`(?:^|[{,]\s*)` : "^";
  return new RegExp(String.raw`${lead}["']?${key}["']?[ \t]*[:=]`, "m").test(body);
}
