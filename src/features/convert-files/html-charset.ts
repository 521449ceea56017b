import { fromHtml } from "hast-util-from-html";
import { type Encoding, EncodingError, encodingOfBom, UTF8 } from "../../document/encoding.ts";
import { quoted } from "../../engine/wording.ts";
import { decode, findEncoding, type Naming, readsAsUtf8, type SavedFile } from "../../workspace/encoding.ts";

/** Comments, scripts and the like are matched whole, since a tag inside one declares nothing. */
const META_OR_TEXT = /<!--.*?(?:-->|$)|<(script|style|textarea|title)\b.*?(?:<\/\1|$)|(<meta\b[^<>]*>)/gis;
const XML_DECLARATION = /^<\?xml\b[^<>]*?\bencoding\s*=\s*["']([^"'<>]+)/;
const REMEDY = "Name its real encoding with --encoding.";

/** The BOM decides, then `chosen`, which the user gave for this run, then the page's own word, then `otherwise`. */
export function decodeHtml(bytes: Uint8Array, chosen: Encoding | undefined, otherwise: Naming): SavedFile {
  const label = chosen || encodingOfBom(bytes) ? undefined : declaredCharset(Buffer.from(bytes).toString("latin1"));
  if (label === undefined) return decode(bytes, chosen ?? otherwise);
  const declared = findEncoding(label);
  if (declared === undefined)
    throw new EncodingError(`it declares the charset ${quoted(label)}, which cannot be read. ${REMEDY}`);
  // As in a browser: a declaration that could be read as ASCII is not in UTF-16.
  const encoding = /^(?:utf-?(?:16|32)|ucs|unicode)/.test(declared) ? UTF8 : declared;
  // An editor that saves a page as UTF-8 leaves its declaration as it was, and to follow that would garble it.
  if (encoding !== UTF8 && readsAsUtf8(bytes))
    throw new EncodingError(`it declares the charset ${quoted(label)}, but is valid UTF-8. ${REMEDY}`);
  return decode(bytes, encoding === UTF8 ? { assumed: UTF8 } : encoding, `The page declares that charset. ${REMEDY}`);
}

function declaredCharset(html: string): string | undefined {
  for (const [, , tag] of html.matchAll(META_OR_TEXT)) {
    const label = tag && /charset/i.test(tag) ? charsetOf(tag) : undefined;
    if (label) return label;
  }
  return XML_DECLARATION.exec(html)?.[1];
}

/** `<meta charset="gbk">`, or `<meta http-equiv="Content-Type" content="text/html; charset=gbk">`. */
function charsetOf(tag: string): string | undefined {
  const [meta] = fromHtml(tag, { fragment: true }).children;
  const { charSet, httpEquiv, content } = meta?.type === "element" ? meta.properties : {};
  if (charSet) return String(charSet).replace(/\/$/, "").trim();
  if (String(httpEquiv).toLowerCase() !== "content-type") return undefined;
  return /charset\s*=\s*["']?([^\s"';]+)/i.exec(String(content))?.[1];
}
