import { destination } from "../../document/links.ts";
import type { Span } from "../../document/span.ts";
import type { Node } from "../../document/tree.ts";

export interface Source {
  /** What makes two citations one source. */
  readonly key: string;
  /** As Markdown, on one line. */
  readonly text: string;
  /** The number that the answer gave it. */
  readonly number: number | undefined;
}

/** A citation that carries its source, as a link or a footnote. */
export interface LinkedCitation extends Span {
  readonly sources: readonly Source[];
  /** What it takes its sources from. */
  readonly definitions: readonly Node[];
}

/** Only such an address is sure to be linked whole with no brackets around it. */
const PLAIN_ADDRESS = /^https?:\/\/[\w.-]+\.[a-z]{2,}(?:[/?#](?:[\w./?=&%#+:@,-]*[A-Za-z\d/=])?)?$/;

/** "Title, Site — address", of whichever parts the citation had. */
export function describeSource(
  { url, title }: { url: string; title?: string | null | undefined },
  name: string,
): string {
  const isNamed = name !== "" && !url.includes(name) && !title?.includes(name);
  const words = [title === url ? "" : title, isNamed ? name : ""].filter(Boolean).join(", ");
  const address = PLAIN_ADDRESS.test(url) && !/&\w+;/.test(url) ? url : `[${asText(url)}](${destination({ url })})`;
  return words ? `${asText(words)} — ${address}` : address;
}

function asText(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*[\]<~${]|(?<![\p{L}\d])_|_(?![\p{L}\d])|&(?=#?\w+;)|^[-+#>]|[.)](?= )(?<=^\d+.)/gu, "\\$&");
}
