import type { Document } from "../../document/document.ts";
import { htmlTagsOf } from "../../document/html.ts";
import { overlaps, type Span } from "../../document/span.ts";
import { type Pairing, pairTags } from "../../document/tag-pairs.ts";
import { type Breakage, type Comparison, startOfChange } from "./breakage.ts";

interface Tag extends Span {
  readonly name: string;
  readonly isClosing: boolean;
}

/** Elements of which the edit takes away one tag and leaves the other. */
export function splitTagPairs(comparison: Comparison): Breakage[] {
  const { before, after, edits } = comparison;
  const [old, now] = [pairTags(tagsOf(before)), pairTags(tagsOf(after))];
  const isCut = (tag: Tag): boolean => edits.some((edit) => overlaps(edit, tag));
  const written = edits.map(({ text }) => text.toLowerCase()).join("\n");
  return old.pairs.flatMap(([opener, closer]) => {
    if (isCut(opener) === isCut(closer)) return [];
    const [cut, left] = isCut(opener) ? [opener, closer] : [closer, opener];
    const strays = ({ unpaired }: Pairing<Tag>): number =>
      unpaired.filter((tag) => elementOf(tag) === elementOf(cut)).length;
    const gained = strays(now) - strays(old);
    // A cut from within one element into the next leaves no stray, and yet joins the two.
    const isWrittenBack = written.includes(bare(cut).slice(0, -1));
    if (gained < 0 || (gained === 0 && isWrittenBack)) return [];
    return {
      id: "split-tag-pair",
      at: startOfChange(comparison),
      message: `The "${bare(left)}" now on line ${before.lines.numberAt(left.start)} would lose its "${bare(cut)}" of line ${before.lines.numberAt(cut.start)}. Keep both tags, or remove both`,
    };
  });
}

/** Those of HTML, and the XML tags that give a prompt its structure. None closes itself. */
function tagsOf(document: Document): Tag[] {
  const xml = document.dialectSpans
    .filter(({ kind }) => kind === "xml-tag")
    .map(({ start, end }) => {
      const [, slash, name = ""] = /<(\/?)([\w:.-]+)/.exec(document.slice({ start, end })) ?? [];
      return { start, end, name, isClosing: slash === "/" };
    });
  return [...htmlTagsOf(document), ...xml]
    .filter((tag) => !document.slice(tag).endsWith("/>"))
    .sort((a, b) => a.start - b.start);
}

function elementOf({ name }: Tag): string {
  return name.toLowerCase();
}

function bare(tag: Tag): string {
  return `<${tag.isClosing ? "/" : ""}${elementOf(tag)}>`;
}
