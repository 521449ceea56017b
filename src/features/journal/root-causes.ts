import { RULES } from "../../rules/profiles.ts";
import { CAUSES } from "../../rules/reference.ts";
import type { Tally } from "./entries.ts";

/** How each fault comes about, for the rules that none of the general causes fits. */
const OWN_CAUSES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "broken-emphasis": "a space or punctuation on the wrong side of a marker",
    "broken-link": "a link's brackets or address mistyped",
    "chat-debris": "text copied from a chat window",
    "dead-anchor": "a heading that was renamed or removed, or an anchor that was guessed",
    "dead-link": "a web page that moved or went away",
    "front-matter": "front matter out of place, or a value without its quotes",
    "heading-marker": "a heading's hashes typed without their plain space",
    "hidden-characters": "text pasted with its invisible characters",
    "list-marker": "an item begun with a look-alike of a marker, or without its space",
    "missing-file": "a file that was moved or never made, or a path written from another folder",
    "relative-url": "a path that holds only inside the repository",
    secret: "a real credential in place of a placeholder",
    "stale-toc": "headings changed after the table of contents was made",
    "table-delimiter": "a delimiter row that was left out, or not kept in step with the header",
    "table-lookalikes": "a table drawn with look-alikes of the pipe and the hyphen",
    "token-budget": "a file that outgrew its budget",
    "typography-in-code": "code that passed through smart punctuation",
    "undefined-reference": "a label whose definition was left out or renamed",
    "unsafe-link": "an address that runs code or hides where it leads",
    "unverified-link": "a server that gave no clear answer",
  }),
);

export function rootCauseOf({ rule: id, cause }: Pick<Tally, "rule" | "cause">): string {
  if (cause !== "other") return CAUSES[cause];
  const isStyle = RULES.find((rule) => rule.id === id)?.concerns === "style";
  return OWN_CAUSES.get(id) ?? (isStyle ? "a habit of writing that differs from the house style" : "not known");
}
