import { anchorsOf, headingSlugs } from "../../document/anchors.ts";
import { bodiesOf } from "../../document/bodies.ts";
import { Document, perDocument } from "../../document/document.ts";
import { type Edit, replace } from "../../document/edit.ts";
import { htmlAttributesOf } from "../../document/html.ts";
import { type Link, linksOf, localAddress } from "../../document/links.ts";
import { SourceText } from "../../document/source-text.ts";
import { spanAt } from "../../document/span.ts";
import { quoted } from "../../engine/wording.ts";
import { isServed, writtenAnchor } from "../../rules/links/dead-anchor.ts";
import type { Target } from "../../targets/target.ts";
import type { Ends } from "./constructs.ts";
import type { WorkingText } from "./working-text.ts";

/** From a heading's id under the source to its id under the destination. */
type Moves = ReadonlyMap<string, string>;

/** Points each link at the id that the destination gives its heading. */
export function followAnchors(work: WorkingText, input: Document, output: Document, ends: Ends): Edit[] {
  const [[from], [to]] = [ends.from.all, ends.to.all];
  const keyOf = (id: string): string => (from.forgivesAnchorCase ? from.slugRule()(id).toLowerCase() : id);
  const movesOf = (before: Document, after: Document, carry: (offset: number) => number): Moves => {
    const ids = headingSlugs(after, to.slugRule);
    const pairs = [...headingSlugs(before, from.slugRule)].flatMap(([heading, id]) => {
      const moved = spanAt(after.nodes("heading"), carry(heading.start));
      return moved ? [[keyOf(id), ids.get(moved) ?? id] as const] : [];
    });
    return new Map(pairs.reverse());
  };
  const byPath = new Map<string, Moves | undefined>([["", movesOf(input, output, (offset) => work.fromInput(offset))]]);
  const movesIn = (path: string): Moves | undefined => {
    if (byPath.has(path)) return byPath.get(path);
    const text = /\.(?:mdx?|qmd|markdown)$/i.test(path) ? ends.readLinked?.(path) : undefined;
    const page =
      text === undefined ? undefined : new Document(new SourceText(text).text, { ...output.reading, grammar: "gfm" });
    byPath.set(path, page && movesOf(page, page, (offset) => offset));
    return byPath.get(path);
  };

  return placedLinks(output).flatMap(({ url, start, end }) => {
    const { path = "", fragment } = localAddress(url) ?? {};
    const hash = start + output.text.slice(start, end).indexOf("#");
    if (!fragment || hash < start) return [];
    const moves = movesIn(path);
    const id = moves?.get(keyOf(fragment));
    if (id !== undefined && !isExplicit(output, path, fragment, to))
      return id === fragment ? [] : replace({ start: hash, end }, `#${writtenAnchor(id)}`);
    if (
      !moves &&
      from.slugRule !== to.slugRule &&
      /\.(?:mdx?|qmd)$/i.test(path) &&
      !/^[a-z][a-z\d]*(?:-[a-z]+)*$/.test(fragment)
    )
      work.lose(
        { start },
        `${to.label} may give the heading at ${quoted(url)} another id, and that page could not be read`,
      );
    if (
      path === "" &&
      isServed(anchorsOf(input, from.slugRule), fragment) &&
      !isServed(anchorsOf(output, to.slugRule), fragment)
    )
      work.lose({ start }, `The anchor ${quoted(`#${fragment}`)} is gone, so the link leads to the top of the page`);
    return [];
  });
}

/** An id that the author chose lives on as an HTML anchor. */
function isExplicit(output: Document, path: string, fragment: string, { forgivesAnchorCase }: Target): boolean {
  return path === "" && !forgivesAnchorCase && explicitIdsOf(output).has(fragment);
}

const explicitIdsOf = perDocument(
  (document) => new Set(htmlAttributesOf(document).flatMap(({ name, value }) => (name === "id" ? value : []))),
);

/** With those in the bodies of callouts, at their places in the whole. */
function placedLinks(document: Document): Link[] {
  const inBodies = bodiesOf(document).flatMap((body) =>
    placedLinks(body.document).map((link) => ({ ...link, ...body.toParent(link) })),
  );
  return [...linksOf(document), ...inBodies];
}
