// All that a repair may consume. Any other loss makes the fix a guess.

import { nameToEmoji } from "gemoji";
import { withoutDebris } from "../../document/chatbot-markers.ts";
import type { Edit } from "../../document/edit.ts";
import { Role, type Survey } from "./survey.ts";

const MARKDOWN = String.raw`#*_~\x60+=|:.()[\]!<>\\$"'{}/\-`;
const LOOKALIKES = String.raw`＃＊｀´‘’“”（）：｜│┃∣¦‐‑‒–—―−─━═－ー⸻⸺•●◦○▪▫■‣⁃∙·・\uF0B7\uF0A7`;
const MARKERS = new RegExp(String.raw`^[${MARKDOWN}${LOOKALIKES}\s\p{Default_Ignorable_Code_Point}]*$`, "u");

/** Whether `source` holds only Markdown's markers, their look-alikes and white space. */
export function isMarkers(source: string): boolean {
  return MARKERS.test(source);
}

interface Substitution {
  readonly from: string;
  readonly to: string;
  /** Of the first character that goes, or of the one that follows an insertion. */
  readonly role: Role;
  readonly following: string;
}

const KNOWN: Readonly<Record<string, (substitution: Substitution) => boolean>> = {
  "invisible characters": ({ from, to }) => /^\p{Default_Ignorable_Code_Point}+$/u.test(from) && to === "",
  "a chatbot's marker": ({ from, to }) => {
    const bare = withoutDebris(from);
    return bare !== from && [bare.trim(), withoutDebris(from, "numbered").trim()].some((kept) => kept === to);
  },
  "a fence that opens or closes nothing": ({ from, to }) =>
    /^[\s>]*(?:`{3,}|~{3,})[\w+#-]*\s*$/.test(from) && /^[\s>`~]*$/.test(to),
  "tabs that indent YAML": ({ from, to, role }) =>
    role === Role.metadata && /^\t+$/.test(from) && to === "  ".repeat(from.length),
  "a look-alike of a pipe": ({ from, to }) => /^[｜│┃∣¦]$/.test(from) && to === "|",
  "the escape of a pipe in a cell": ({ from, to, following }) => following === "|" && from + to === "\\",
  "an escape that MDX needs": ({ from, to, role, following }) =>
    role !== Role.math && /[{<]/.test(following) && from === "" && to === "\\",
  "TeX's name for a bar": ({ from, to }) =>
    (from === "|" && to.trim() === "\\vert") || (from === "\\|" && to.trim() === "\\Vert"),
  "an emoji's shortcode": ({ from, to }) => /^:.+:$/.test(from) && nameToEmoji[from.slice(1, -1)] === to,
  "a task's box": ({ from, to }) => (from === "[ ]" && to === "☐") || (/^\[x\]$/i.test(from) && to === "☑"),
  "a space in an address": ({ from, to }) => from === " " && to === "%20",
  "a missing scheme": ({ from, to, role }) =>
    role === Role.address && from === "" && /^(?:https?:\/\/|mailto:)$/.test(to),
  "another spelling of a fragment": ({ from, to, role }) =>
    role === Role.address && from.startsWith("#") && to.startsWith("#"),
  "an address written as a link to itself": ({ from, to, role }) => role === Role.address && from === `[${to}](${to})`,
};

/** Whether an edit's text says what it replaces did, so that a repair may write the one for the other. */
export function isKnownSubstitution(before: Survey, edit: Edit): boolean {
  const { document } = before;
  const substitution = {
    from: document.slice(edit),
    to: edit.text,
    role: before.roleAt(edit.start),
    following: document.text.charAt(edit.end),
  };
  return Object.values(KNOWN).some((isKnown) => isKnown(substitution));
}
