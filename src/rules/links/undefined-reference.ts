import { includesOtherText } from "../../document/anchors.ts";
import { outermost, withBodies } from "../../document/bodies.ts";
import { perDocument } from "../../document/document.ts";
import { blocksHolding, isEscaped, proseOf, unionOf } from "../../document/prose.ts";
import { spanOfMatch } from "../../document/span.ts";
import { defineRule } from "../../engine/rule.ts";
import { didYouMean, quoted } from "../../engine/wording.ts";

// Not after a name or bracket, nor before another: `a[i][j]` is indexing.
const REFERENCE = /(?<![A-Za-z\d_\])])!?\[([^[\]]{1,300})\]\[([^[\]]{0,200})\](?![[(])/g;
const FOOTNOTE = /\[\^([\p{L}\p{N}_-]{1,60})\](?![*+{(:$]|\[(?!\^))/gu;

const normalised = (label: string): string =>
  label
    .replace(/[\s>]+/g, " ")
    .trim()
    .toLowerCase();

const labelsOf = perDocument((whole) => {
  const parts = withBodies(whole);
  return {
    links: [...new Set(parts.flatMap((part) => part.nodes("definition").map(({ label }) => normalised(label ?? ""))))],
    footnotes: [
      ...new Set(parts.flatMap((part) => part.nodes("footnoteDefinition").map(({ label }) => normalised(label ?? "")))),
    ],
    /** Written like definitions, but directly under a line of text, which they continue. */
    swallowed: new Set(
      [...whole.matchProse(/(?<=^[ >]{0,8})\[([^[\]\n]{1,200})\]: /gm)].map(([, label = ""]) => normalised(label)),
    ),
    isOpen: parts.some(includesOtherText),
  };
});

export const undefinedReference = defineRule({
  id: "undefined-reference",
  aliases: ["MD052", "reference-links-images"],
  severity: "error",
  cause: "other",
  fixes: [],
  summary: "A reference link or footnote with no definition",
  why: "It is shown as bracketed text. Indexing such as `a[i][j]`, tags such as `[UI][Docs]`, and pages that include other files are left alone.",
  advice: "Define every reference and footnote that you use.",
  origin: "a label whose definition was left out or renamed",
  examples: [
    {
      bad: "Read the [setup guide][setup].\n",
      good: "Read the [setup guide][setup].\n\n[setup]: https://example.com\n",
    },
  ],
  check({ document, target, targets, surroundings, report }) {
    for (const block of unionOf(blocksHolding(document, "]["), blocksHolding(document, "[^"))) {
      const { links, footnotes, swallowed, isOpen } = labelsOf(outermost(document));
      if (isOpen || (surroundings?.site?.sharesDefinitions && (!targets.areKnown || target.links === "routes"))) return;
      const prose = proseOf(document, block);
      const flag = (match: RegExpExecArray, label: string, defined: readonly string[], kind: string): void => {
        const at = spanOfMatch(match, block.start);
        const key = normalised(label);
        if (
          !document.isProse(at.start) ||
          !document.isProse(at.end - 1) ||
          isEscaped(prose, match.index) ||
          defined.includes(key)
        )
          return;
        const message = swallowed.has(key)
          ? `The definition of ${quoted(label)} needs a blank line above it and an address without spaces, so ${target.label} shows the brackets`
          : `${quoted(label)} is not defined, so ${target.label} shows the ${kind} as bracketed text.${didYouMean(key, defined)}`.replace(
              /\.$/,
              "",
            );
        report({ at, message });
      };
      for (const match of prose.matchAll(REFERENCE)) {
        const start = block.start + match.index + match[0].indexOf("[") + 1;
        const [, text = "", label = ""] = match;
        const written = label === "" ? document.text.slice(start, start + text.length) : label;
        // A prompt that defines no references has brackets for placeholders.
        if ((target.isRendered || links.length > 0) && isMeantAsLink(prose, match, links.length > 0))
          flag(match, written, links, "link");
      }
      for (const match of prose.matchAll(FOOTNOTE)) {
        const [, label = ""] = match;
        // A footnote touches its sentence, and a character class stands free.
        const standsFree = footnotes.length === 0 && /^\D/.test(label) && /^\s?$/.test(prose.charAt(match.index - 1));
        if (!standsFree && !/^(?:\w-\w)+_?$|^[aeiou]{5}$/.test(label) && !/\d-\d|[a-z]-[a-z][A-Z\d]/.test(label))
          flag(match, label, footnotes, "footnote");
      }
    }
  },
});

function isMeantAsLink(prose: string, match: RegExpExecArray, usesReferences: boolean): boolean {
  const [whole, text = "", label = ""] = match;
  if (text.startsWith("^") || label.startsWith("^") || label.includes("\u2E2E")) return false;
  if (whole.startsWith("!")) return true;
  const isIndexOrCitation = (part: string): boolean =>
    /^(?:\w|[\d\s,–-]+|(?:\w-\w)+|["'].*["']|\w[-+]\d|\W+|[a-z]+:\d+)$/.test(part);
  if (isIndexOrCitation(text) && !text.includes("\u2E2E")) return false;
  // A dotted name is a cross-reference that a documentation plugin resolves.
  if (/^\w+(?:\.\w+)+$/.test(label || text) || (label === "" && text.includes("\u2E2E") && !usesReferences))
    return false;
  if (usesReferences) return true;
  const opensLine = /(?:^|\n)[\s>#*|]*$/.test(prose.slice(Math.max(0, match.index - 12), match.index));
  const isUsage = /\busage:/i.test(prose.slice(Math.max(0, match.index - 100), match.index));
  const isTagPair = isUsage || /^\p{Lu}/u.test(label) || (opensLine && !/\s/.test(text) && label !== "");
  return !isTagPair && /\p{L}{2}|\u2E2E/u.test(text) && !/[\p{Lo}()]/u.test(label);
}
