import { Document } from "../document/document.ts";
import { type Section, sectionsOf } from "../document/sections.ts";
import { spansWithin } from "../document/span.ts";
import { redactSecrets } from "../engine/secrets/patterns.ts";
import { counted, quoted } from "../engine/wording.ts";
import { type Heading, letters, quotedTitle } from "./heading-text.ts";
import { descendantsOf, nameOf, type Part } from "./part.ts";

// Each of these words a `Change.erasure`, or gives nothing when all is well.

const MOST_NAMED = 5;

/** Blank content is usually what a failed command left. */
export function blankOver(old: string, content: string, subject: string): string | undefined {
  if (content.trim() !== "" || old.trim() === "") return undefined;
  return `the content is empty, and would erase ${subject}. If that is meant, give --force.`;
}

export function droppedSubsections(document: Document, part: Part, content: string): string | undefined {
  const old = descendantsOf(part);
  if (old.length === 0) return undefined;
  const written = sectionsOf(new Document(content, document.reading));
  const unclaimed = new Map<string, number>();
  for (const { title } of written) unclaimed.set(letters(title), (unclaimed.get(letters(title)) ?? 0) + 1);
  const keepsTitle = ({ title }: Section): boolean => {
    const count = unclaimed.get(letters(title)) ?? 0;
    unclaimed.set(letters(title), count - 1);
    return count > 0;
  };
  // Under a new title, it is still there.
  const keepsText = ({ heading, children, end }: Section): boolean => {
    const text = document.slice({ start: heading.end, end: children[0]?.start ?? end }).trim();
    return text === "" ? children.length > 0 : content.includes(text);
  };
  const dropped = old.filter((section) => !keepsTitle(section) && !keepsText(section));
  if (dropped.length === 0) return undefined;
  const titles = dropped.slice(0, MOST_NAMED).map(({ heading }) => quotedTitle(heading));
  return `the content would erase ${counted(dropped.length, "subsection")} of ${nameOf(part)}: ${titles.join(", ")}${dropped.length > MOST_NAMED ? ", …" : ""}. To replace only the text above them, give --keep-subsections. To erase them, give --force.`;
}

/** A title as `outline` shows it has none of the heading's badges and links. */
export function droppedAddresses(document: Document, heading: Heading, title: string): string | undefined {
  const lost = [...spansWithin(document.nodes("image"), heading), ...spansWithin(document.nodes("link"), heading)].find(
    ({ url }) => !url.startsWith("#") && !title.includes(url),
  );
  if (!lost) return undefined;
  return `the new title would erase the heading's ${lost.type} ${quoted(lost.url)}. Put it in the title, or give --force.`;
}

/** A line that was copied from a reply, with asterisks where the file has a secret. */
export function maskWrittenBack(before: string, after: string): string | undefined {
  const redacted = redactSecrets(before);
  if (redacted === before) return undefined;
  const old = before.split("\n");
  const [had, has] = [new Set(old), new Set(after.split("\n"))];
  const index = redacted
    .split("\n")
    .findIndex((shown, at) => !had.has(shown) && has.has(shown) && !has.has(old[at] ?? ""));
  if (index === -1) return undefined;
  return `the content has asterisks where line ${index + 1} has a secret, as replies show it. Take that line from read, or give --force.`;
}
