import type { Span } from "../../../document/span.ts";
import { redactSecrets } from "../../../engine/secrets/patterns.ts";
import type { Reader } from "./reader.ts";

/** Other schemes can run code, or mention someone: `tg://user`, `user://`. */
const LINKABLE = /^(?:https?:\/\/[^\s/[]|mailto:\S)/i;
const EXECUTABLE = /^(?:javascript|vbscript|data):/i;
const SCHEME = /^[a-z][a-z\d+.-]+:/i;
/** Illegal in an address, and a delimiter on some platform. */
const UNSAFE = /[\s\p{Cc}"<>\\^`{|}[\]]|%(?![\dA-Fa-f]{2})/gu;

/** The address in a form that every platform can link to, if it has one. */
export function linkable(address: string): string | undefined {
  const absolute = address.trim().replace(/^\/\//, "https://");
  if (!LINKABLE.test(absolute)) return undefined;
  return absolute.replace(SCHEME, (scheme) => scheme.toLowerCase()).replace(UNSAFE, encodeURIComponent);
}

/** Starts a link, and returns what ends it. `label` is its text, if that is known. */
export function openLink({ outline, lose, recast }: Reader, address: string, label: string, at: Span): () => void {
  const url = linkable(address);
  const { runCount, link: outer } = outline;
  if (url) {
    const isBare = label !== "" && [label, `http://${label}`, `mailto:${label}`].includes(address);
    outline.link = { url, isBare };
    return () => {
      if (outline.runCount === runCount) outline.addRun({ kind: "text", text: url, link: { url, isBare: true }, at });
      outline.link = outer;
    };
  }
  const isExecutable = EXECUTABLE.test(address.replace(/[\s\p{Cc}]/gu, ""));
  const isShown = SCHEME.test(address) && !isExecutable;
  if (isExecutable) lose(at, "A link that could run code is left out; its text is kept");
  else if (isShown) recast(at, "A link that is not to the web or to mail is written as text");
  else if (address.startsWith("#")) recast(at, "A link within the page means nothing in a chat; its text is kept");
  else lose(at, `The link to ${shortened(address) || "nowhere"} means nothing in a chat; its text is kept`);
  return () => {
    if (isShown && label !== address) outline.addText(` (${address})`, at);
  };
}

export function addImage({ outline, lose }: Reader, address: string, description: string, at: Span): void {
  const imageUrl = linkable(address);
  const name = EXECUTABLE.test(address) ? "" : /^[^?#]*/.exec(address)?.[0].split("/").at(-1);
  const text = description.trim() || name || "image";
  if (imageUrl) outline.addRun({ kind: "image", text, imageUrl, at });
  else {
    lose(at, `The image ${shortened(address)} is not on the web; its description is kept`);
    outline.addText(outline.link ? text : `[image: ${text}]`, at);
  }
}

function shortened(address: string): string {
  const line = redactSecrets(address).replace(/\p{Cc}/gu, " ");
  return line.length > 100 ? `${line.slice(0, 100)}…` : line;
}
