import { oneLine } from "../../document/one-line.ts";
import { quoted } from "../../engine/wording.ts";
import type { Inline, InlineKind } from "./block.ts";
import { signsOf } from "./characters.ts";
import { type Difference, inlineDifference } from "./difference.ts";

/** Renderers differ in what they percent-encode, and browsers add a slash to a bare host. */
export function plainAddress(url = ""): string {
  const decoded = url.replace(/(?:%[\da-f]{2})+/gi, (encoded) => {
    const bytes = Uint8Array.from(encoded.slice(1).split("%"), (pair) => Number.parseInt(pair, 16));
    return new TextDecoder().decode(bytes);
  });
  return decoded
    .replace(/^(\w+:\/\/[^/?#]+)\/?/, (_, host: string) => `${host.toLowerCase()}/`)
    .replace(/^(\w+:\/\/[^/]+)\/$/, "$1");
}

/** A link that shows its own address loses nothing with its markup. */
export function showsItsAddress({ kind, text, url }: Inline): boolean {
  return (
    kind === "link" && ["", "mailto:", "http://"].some((scheme) => plainAddress(scheme + text) === plainAddress(url))
  );
}

function textOf({ kind, text }: Inline): string {
  return kind === "inline-code" ? oneLine(text) : signsOf(text);
}

function keyOf(inline: Inline): string {
  const address = plainAddress(inline.url);
  return `${inline.kind}\n${textOf(inline)}\n${address}`;
}

/** The inline elements of a block that its copy lacks. `copyText` is all that the copy shows. */
export function lostInlines(inlines: readonly Inline[], copied: readonly Inline[], copyText: string): Difference[] {
  const spare = new Map<string, Inline[]>();
  for (const inline of copied) spare.get(keyOf(inline))?.push(inline) ?? spare.set(keyOf(inline), [inline]);
  const missing = inlines.filter((inline) => !spare.get(keyOf(inline))?.pop() && !showsItsAddress(inline));
  if (missing.length === 0) return [];

  const unused = new Set([...spare.values()].flat());
  const rest = copied.filter((inline) => unused.has(inline));
  const linksByText = new Map(rest.filter(({ kind }) => kind === "link").map((link) => [textOf(link), link]));
  // Editors cut a run of emphasis wherever other formatting starts, and join runs that touch.
  const runs = new Map<InlineKind, string>();
  for (const inline of rest) runs.set(inline.kind, (runs.get(inline.kind) ?? "") + textOf(inline));

  return missing.flatMap((inline) => {
    const { kind, url = "" } = inline;
    if (kind === "image")
      return copyText.includes(url) ? [] : inlineDifference(inline, "lost", "is missing from the copy");
    if (kind === "link") {
      const other = linksByText.get(textOf(inline))?.url;
      if (other === undefined) return inlineDifference(inline, "lost", `to ${quoted(url)} is missing from the copy`);
      return isResolved(url, other)
        ? []
        : inlineDifference(inline, "transformed", `leads to ${quoted(other)} in the copy, not to ${quoted(url)}`);
    }
    const run = runs.get(kind) ?? "";
    const at = kind === "citation" || kind === "inline-code" ? -1 : run.indexOf(textOf(inline));
    if (at === -1) return inlineDifference(inline, "lost", "is missing from the copy");
    runs.set(kind, run.slice(at + textOf(inline).length));
    return [];
  });
}

/** A browser copies a relative address resolved against its page's. */
function isResolved(url: string, copied: string): boolean {
  return (
    !URL.canParse(url) &&
    URL.canParse(copied) &&
    plainAddress(copied).endsWith(plainAddress(url).replace(/^(?:\.\.?\/)+/, "/"))
  );
}
