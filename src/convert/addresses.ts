import type { Document } from "../document/document.ts";
import type { Edit } from "../document/edit.ts";
import { linksOf, localAddress } from "../document/links.ts";

export const LINK_SCHEMES = ["http", "https", "mailto", "tel", "ftp", "irc", "ircs", "xmpp"];
export const MEDIA_SCHEMES = ["http", "https"];
/** Not SVG, which can hold scripts. */
export const EMBEDDED_IMAGE = /^data:image\/(?:png|jpe?g|gif|webp|avif)[;,]/i;

/** As a browser reads it: without tabs, line ends and leading control characters, and with a lower-case scheme. */
export function normalised(address: string): string {
  return address
    .replace(/[\t\n\r]/g, "")
    .replace(/^[\0- ]+/, "")
    .replace(/^[a-z][a-z\d+.-]*:/i, (scheme) => scheme.toLowerCase());
}

export function schemeOf(address: string): string | undefined {
  return /^([a-z][a-z\d+.-]*):/.exec(normalised(address))?.[1];
}

/** Whether loading it would reach another host. */
export function isRemote(address: string): boolean {
  return schemeOf(address) !== "data" && !localAddress(normalised(address).replaceAll("\\", "/"));
}

/** Every word of a `srcset` that a browser might take for an address. */
export function addressesInSet(sourceSet: string): string[] {
  return sourceSet.split(/[\t\n\f\r ,]+/).filter(Boolean);
}

/** Encodes what a global pattern matches, also the signs that `encodeURIComponent` leaves. */
export function percentEncode(address: string, characters: RegExp): string {
  return address.replace(characters, (character) => {
    const encoded = encodeURIComponent(character);
    return encoded === character ? `%${character.charCodeAt(0).toString(16).toUpperCase()}` : encoded;
  });
}

/** The id that a link to a place in the same page names. */
export function fragmentOf(address: string): string | undefined {
  return address.startsWith("#") ? localAddress(address)?.fragment : undefined;
}

/** The extension that the file at a relative path will have once it is converted too. Undefined if it is not. */
export type ExtensionAfter = (relativePath: string) => string | undefined;

/** `guide.md#setup` as `guide.html#setup`, if that file is converted too. */
export function relinked(address: string, extensionAfter: ExtensionAfter): string {
  const path = localAddress(address)?.path;
  const extension = path && !path.startsWith("/") && extensionAfter(path);
  return extension ? address.replace(/^([^?#]*)\.\w+(?=[?#]|$)/, `$1${extension}`) : address;
}

/** Keeps the links between Markdown files that are renamed together. */
export function relinkEdits(document: Document, extensionAfter: ExtensionAfter): Edit[] {
  return linksOf(document).flatMap((link) => {
    const text = relinked(document.slice(link), extensionAfter);
    return text === document.slice(link) ? [] : { start: link.start, end: link.end, text };
  });
}

/** An address as it can stand between the parentheses of `[text](…)`. */
export function asDestination(address: string): string {
  return percentEncode(address, /[\s()]/g);
}
