import type { Root } from "mdast";
import { fromMarkdown, type Options } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { mdxFromMarkdown } from "mdast-util-mdx";
import { gfm } from "micromark-extension-gfm";
import type { Limits } from "../limits.ts";
import { indexTree, type Tree } from "../tree.ts";
import type { SyntaxFailure } from "./failure.ts";
import { placingAutolinks } from "./micromark/autolinks.ts";
import { FailureTrail } from "./micromark/failure-trail.ts";
import { listsAfterCode } from "./micromark/lists-after-code.ts";
import { liftLoneElements } from "./micromark/lone-elements.ts";
import { mdxSyntax } from "./micromark/mdx-syntax.ts";
import { alignPositions } from "./micromark/positions.ts";

export function parseGfm(text: string, limits: Limits): Tree {
  return indexTree(parse(text, [], []), limits);
}

const FIRST_EXCERPT_LENGTH = 2000;
const EXCERPT_GROWTH = 4;

/** Each error costs the caller another parse, so a long text's beginning is tried before the whole. */
export function parseMdx(text: string): Root | SyntaxFailure {
  for (let length = FIRST_EXCERPT_LENGTH; length * 2 < text.length; length *= EXCERPT_GROWTH) {
    const excerpt = text.slice(0, text.lastIndexOf("\n\n", length) + 1);
    const trail = new FailureTrail(excerpt);
    const result = parseFollowed(excerpt, trail);
    if (trail.isConclusive) return result;
  }
  return parseFollowed(text, new FailureTrail(text));
}

function parseFollowed(text: string, trail: FailureTrail): Root | SyntaxFailure {
  try {
    return parse(text, trail.following(mdxSyntax(text, trail.expressions)), [
      ...mdxFromMarkdown(),
      trail.tags,
      { transforms: [liftLoneElements] },
    ]);
  } catch (error) {
    return trail.explain(error);
  }
}

function parse(
  text: string,
  syntax: NonNullable<Options["extensions"]>,
  builders: NonNullable<Options["mdastExtensions"]>,
): Root {
  const root = fromMarkdown(text, {
    extensions: [gfm(), listsAfterCode, ...syntax],
    mdastExtensions: [...gfmFromMarkdown().map((builder) => placingAutolinks(builder, text)), ...builders],
  });
  alignPositions(root, text);
  return root;
}
