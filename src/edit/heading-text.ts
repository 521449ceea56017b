import type { Document } from "../document/document.ts";
import { type Edit, replace } from "../document/edit.ts";
import { oneLine } from "../document/lines.ts";
import type { Span } from "../document/span.ts";
import { type NodeOf, plainText } from "../document/tree.ts";
import { quoted } from "../engine/wording.ts";

export type Heading = NodeOf<"heading">;

export const DEEPEST_LEVEL = 6;

/** A heading's own `{#id}`, in any of the forms that site generators take. */
export const EXPLICIT_ID = / ?\{(?:\/\*|:)? *#[^\s{}*][^{}]*\}$/;

/** Between the hashes, or above the underline. */
export function wordingOf(document: Document, heading: Heading): Span {
  const start = heading.children[0]?.start;
  const end = heading.children.at(-1)?.end;
  if (start === undefined || end === undefined) return { start: heading.end, end: heading.end };
  // The parser leaves the backslash of an opening escape out of the text.
  return { start: document.text[start - 1] === "\\" ? start - 1 : start, end };
}

/** As written, with its markup, on one line. */
export function writtenTitle(document: Document, heading: Heading): string {
  return oneLine(document.slice(wordingOf(document, heading)));
}

/** For a message. Anchors and comments leave their spaces in the plain text. */
export function quotedTitle(heading: Heading): string {
  return quoted(oneLine(plainText(heading)));
}

/** Without case, markup, emoji and punctuation, unless that leaves nothing. */
export function letters(title: string): string {
  return oneLine(title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")) || title;
}

export function atxHeading(level: number, title: string): string {
  return `${"#".repeat(level)} ${title}`.trimEnd();
}

/** Reads `## Title` as a level and a title, and `Title` as a title alone. */
export function parseTitle(written: string): { level: number | undefined; title: string } {
  const [, hashes, title = ""] = /^(?:(#{1,6})(?: |$))?(.*)$/.exec(oneLine(written)) ?? [];
  return { level: hashes?.length, title };
}

/** An underline has only two levels, so such a heading gets hashes. */
export function setLevel(document: Document, heading: Heading, level: number): Edit {
  const isUnderlined = document.slice(heading).includes("\n");
  return isUnderlined
    ? replace(heading, atxHeading(level, writtenTitle(document, heading)))
    : replace(
        { start: heading.start, end: document.text.indexOf("#", heading.start) + heading.depth },
        "#".repeat(level),
      );
}
