import { CODE_INDENT, markerOf, prefixOf, quoteDepthOf, shiftLines } from "../../document/containers.ts";
import { Document } from "../../document/document.ts";
import { bodyLines, type Fence, fenceOf, fencePrefix, fencesOf } from "../../document/fences.ts";
import { isBlank } from "../../document/lines.ts";
import { firstLineOf } from "../../document/prose.ts";
import { nextSibling, previousSibling } from "../../document/tree.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { insertTag, reparsed, respell } from "../../engine/exceptions.ts";
import { type Fix, guess, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { fenceMarkerOption } from "../fences/fence-style.ts";
import { fenceEdits } from "../fences/indented-code.ts";
import { widenItem } from "../lists/item-edits.ts";
import type { Constructs, FindUses, Use } from "./construct.ts";

const NOT_CODE = "makes no code block of a fence";

export const CODE_OPTIONS = { fenceMarker: fenceMarkerOption };

function indentedCode({ document, options }: RuleContext<typeof CODE_OPTIONS>): Use[] {
  // MDX is parsed a second time only if it may hold any.
  if (document.grammar === "mdx" && !/^(?: {4}|\t)/m.test(document.masked)) return [];
  const asGfm =
    document.grammar === "gfm" ? document : new Document(document.text, { ...document.reading, grammar: "gfm" });
  return asGfm.nodes("code").flatMap((code) => {
    const at = firstLineOf(asGfm, code);
    if (fenceOf(asGfm, code) || (document !== asGfm && !isLooseProse(document, at.start))) return [];
    const edits = fenceEdits(asGfm, code, options.fenceMarker)?.map((edit) => respell(edit, edit.text));
    return {
      at,
      outcome: "shows indented code as prose",
      fix: edits && repair("Put it in a fence", [...edits, reparsed(code)], { stage: "fences" }),
    };
  });
}

/** Within an element or a list, MDX authors indent prose on purpose. */
function isLooseProse(document: Document, offset: number): boolean {
  let block = document.leafAt(offset);
  while (block?.parent && block.parent.type !== "root") block = block.parent;
  return (
    block?.type === "paragraph" &&
    document.lines.numberAt(block.start) === document.lines.numberAt(offset) &&
    !document.hasDialect(previousSibling(block) ?? block)
  );
}

function nestedCode({ document }: RuleContext): Use[] {
  return fencesOf(document)
    .filter((fence) => (fence.column > 0 || document.parent) && fence.closeLine !== undefined)
    .map((fence) => ({
      at: fence.opener,
      outcome: `${NOT_CODE} that does not start at the margin`,
      fix: unnested(document, fence),
    }));
}

function unnested(document: Document, fence: Fence): Fix | undefined {
  const { node, column } = fence;
  const { lines } = document;
  if (node.parent?.type === "root")
    return repair("Move it to the margin", shiftLines(lines.covering(node), -column, 0));
  if (!isBlank(document.text.slice(lines.at(node.start).start, node.start))) return undefined;
  // Indented code would become part of these.
  if (
    previousSibling(node)?.type === "list" ||
    [previousSibling(node), nextSibling(node)].some((other) => other?.type === "code")
  )
    return undefined;
  if (node.parent?.type === "listItem") {
    const marker = markerOf(document, node.parent);
    // Indented code must stand eight columns in, which CommonMark agrees with only under a wide marker.
    if (marker.contentColumn - marker.column < CODE_INDENT)
      return guess("Make room for indented code", widenItem(document, node.parent));
  }
  const prefix = prefixOf(document, node);
  const blankFor = (number: number, beside: number): FixEdit =>
    lines.isBlank(beside) ? respell(lines.whole(number), "") : respell(lines.get(number), prefix.trimEnd());
  const closeLine = fence.closeLine ?? fence.lastBodyLine;
  const body = shiftLines(bodyLines(document, fence), prefix.length + CODE_INDENT - column, quoteDepthOf(prefix));
  return guess(
    "Write it as indented code",
    [blankFor(fence.openLine, fence.openLine - 1), ...body, blankFor(closeLine, closeLine + 1)],
    {
      stage: "fences",
      review: fence.language ? `The code is no longer marked as ${fence.language}` : undefined,
    },
  );
}

/** Finds fences by the text that follows their language. */
function withInfo(isUse: (extra: string, context: RuleContext) => boolean): FindUses {
  return (context) =>
    fencesOf(context.document).flatMap((fence) => {
      const { document, target } = context;
      const [, lead = "", extra = ""] = /^([`~]+ *[\w#.+-]*)(.*)/.exec(document.slice(fence.opener).trimEnd()) ?? [];
      if (extra === "" || !isUse(extra, context)) return [];
      const at = { start: fence.opener.start + lead.length, end: fence.opener.end };
      const outcome =
        target.features.has("fence-info") && !target.features.has("fence-line-ranges")
          ? "fails to build a fence"
          : NOT_CODE;
      return {
        at,
        outcome: `${outcome} with ${quoted(extra.trim())} on its first line`,
        fix: withoutInfo(document, fence, at, extra),
      };
    });
}

function withoutInfo(document: Document, fence: Fence, at: Use["at"], extra: string): Fix {
  const [option = "", , title] =
    /\b(?:title|filename)=(["'])([^`]+?)\1/.exec(extra) ?? /^:()([\w./-]+)$/.exec(extra) ?? [];
  const rest = extra.replace(option, "").trim();
  const bare = /^\{(\w+)\}$/.exec(rest)?.[1] ?? "";
  const prefix = fencePrefix(document, fence);
  const gap = document.lines.isBlank(fence.openLine - 1) ? "" : `\n${prefix}`;
  const label = title ? [insertTag(fence.opener.start, `${gap}\`${title}\`\n${prefix.trimEnd()}\n${prefix}`)] : [];
  const isLanguage = bare !== "" && fence.language === "" && !/^\d/.test(bare);
  const dropsOption = rest !== "" && !isLanguage;
  return (dropsOption ? guess : repair)(
    title ? "Put the title above the code" : "Keep only the language",
    [...label, respell(at, isLanguage ? bare : "")],
    {
      stage: "fences",
      review: dropsOption ? `The fence's option ${quoted(rest)} was dropped` : undefined,
    },
  );
}

const OPTIONS = /^(?: +(?:title|linenums|hl_lines)=(?:"[^"]*"|'[^']*'))+$/;
const HIGHLIGHTS = /^ +hl_lines=(["'])[\d ]*\1$/;
const ATTRIBUTES = /^ *\{.*\}$/;
const LINE_RANGES = /\{[\d, -]+\}/;

/** Hugo wants attributes in any braces. */
function isLineRange(extra: string, { target }: RuleContext): boolean {
  return target.features.has("fence-info")
    ? /\{[^={}.#]+\}/.test(extra)
    : extra.startsWith(" ") && LINE_RANGES.test(extra);
}

function longClosers({ document }: RuleContext): Use[] {
  return fencesOf(document).flatMap(({ run, closeLine }) => {
    const line = document.lines.get(closeLine ?? 0);
    const start = line.start + line.text.indexOf(run) + run.length;
    const at = { start, end: line.start + line.text.trimEnd().length };
    if (closeLine === undefined || at.end <= at.start) return [];
    return {
      at,
      outcome: `${NOT_CODE} whose end is longer than its start`,
      fix: repair("Shorten it", respell(at, "")),
    };
  });
}

export const CODE_BLOCKS: Constructs<typeof CODE_OPTIONS> = {
  "indented-code": indentedCode,
  "nested-code": nestedCode,
  "fence-line-ranges": withInfo(isLineRange),
  "fence-highlights": withInfo((extra) => HIGHLIGHTS.test(extra)),
  "fence-attributes": withInfo((extra) => extra.startsWith(" ") && ATTRIBUTES.test(extra)),
  "fence-braces": withInfo((extra) => /^\{[^ ]* .*\}$/.test(extra)),
  "fence-title": withInfo((extra) => OPTIONS.test(extra) && !HIGHLIGHTS.test(extra)),
  "fence-info": withInfo((extra) => /\s/.test(extra) && !OPTIONS.test(extra) && !ATTRIBUTES.test(extra)),
  "language-suffix": withInfo((extra) => /^[^\s{]\S*$|^\{[\d, -]+\}$/.test(extra)),
  "long-closer": longClosers,
};
