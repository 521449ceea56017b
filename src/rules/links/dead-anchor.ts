import { type Anchors, anchorsOf, GITHUB_ID_PREFIX, headingSlugs } from "../../document/anchors.ts";
import { type Document, perDocument } from "../../document/document.ts";
import { type Link, linksOf, localAddress } from "../../document/links.ts";
import type { Span } from "../../document/span.ts";
import { guess, repair, substitute } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { nearest, quoted } from "../../engine/wording.ts";
import { githubSlugs } from "../../targets/slugs.ts";
import type { Target } from "../../targets/target.ts";

export const deadAnchor = defineRule({
  id: "dead-anchor",
  counterparts: { MD051: ["link-fragments"] },
  severity: "error",
  cause: "other",
  fixes: ["repair", "guess"],
  summary: "A link to an anchor that no heading produces, in this file or another",
  why: "The link opens the page at its top. An anchor that differs from the fragment only in case, hyphens or punctuation is a repair; one that is merely near is a guess. Where includes or plugins add headings, nothing is reported.",
  advice: "Take an anchor from the heading as it is written, and never guess it.",
  origin: "a heading that was renamed or removed, or an anchor that was guessed",
  examples: [
    { bad: "See [the launch](#launch).\n\n## 🚀 Launch\n", good: "See [the launch](#-launch).\n\n## 🚀 Launch\n" },
    {
      bad: "[Install](setup.md#instal)\n",
      good: "[Install](setup.md#install)\n",
      files: { "setup.md": "# Install\n" },
    },
  ],
  check(context) {
    for (const link of linksOf(context.document)) {
      const address = link.url.includes("#") && link.form !== "image" ? localAddress(link.url) : undefined;
      if (address?.fragment !== undefined) checkLink(context, link, address.path, address.fragment);
    }
  },
});

/** The linked page, as one target builds it. */
interface Page {
  readonly target: Target;
  readonly anchors: Anchors;
}

/** `path` is empty for a link within the document. */
function checkLink(context: RuleContext, link: Link, path: string, fragment: string): void {
  const { document, targets, surroundings, report } = context;
  const pages = pagesAt(context, path);
  const failing = pages.find((page) => !isServed(page.anchors, fragment) && !isFoundLoosely(page, fragment));
  if (!failing) return;
  const { target, anchors } = failing;

  const alike = lookalikes(anchors, fragment);
  // A site's own slug function may make the very slug that the target does not.
  const hasOwnSlugs = surroundings?.site?.hasOwnSlugs && (!targets.areKnown || target.links === "routes");
  if (hasOwnSlugs && alike.length > 0 && fragment === fragment.toLowerCase()) return;

  const translated = path === "" ? fromGithubSlug(document, fragment, target) : undefined;
  const suggestion = translated ?? alike[0] ?? nearAnchor(anchors, fragment);
  const suitsAll = suggestion !== undefined && pages.every((page) => isServed(page.anchors, suggestion));
  // "C" and "C++" get the anchors "c" and "c-1", and "#c++" is as like the one as the other.
  const isEvident = translated !== undefined || (alike.length === 1 && !anchors.ids.has(`${alike[0]}-1`));
  const makeFix = isEvident ? repair : guess;
  const isForgiven = target.lowersFragmentsOn !== undefined && anchors.ids.has(fragment.toLowerCase());
  const place = fragmentOf(document, link);
  report({
    at: place ?? link,
    counterpart: path === "" ? "MD051" : undefined,
    severity: isForgiven ? "warning" : "error",
    message: isForgiven
      ? `The anchor is ${quoted(`#${suggestion}`)}: ${target.lowersFragmentsOn} forgives the capitals, and other renderers do not`
      : noSuchAnchor(target, path, fragment) + remedy(suggestion, suitsAll),
    fix:
      place && suitsAll
        ? makeFix(`Link to ${quoted(`#${suggestion}`)}`, substitute(place, `#${writtenAnchor(suggestion)}`))
        : undefined,
  });
}

function pagesAt({ document, targets, surroundings }: RuleContext, path: string): Page[] {
  if (path === "") return targets.all.map((target) => ({ target, anchors: anchorsOf(document, target.slugRule) }));
  const file = surroundings?.resolve(path);
  if (file?.status !== "found") return [];
  return targets.all.flatMap((target) => {
    const anchors = file.anchors(target.slugRule);
    return anchors ? { target, anchors } : [];
  });
}

/** Fragments that the browser or the site serves, and routes of single-page applications. */
const BUILT_IN =
  /^(?:|_?top|readme|readme-ov-file|start-of-content|L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?|[/!].*|.*:~:.*|\w+=.*)$/is;

export function isServed({ ids, isOpen }: Anchors, fragment: string): boolean {
  return isOpen || ids.has(fragment) || ids.has(fragment.replace(GITHUB_ID_PREFIX, "")) || BUILT_IN.test(fragment);
}

/** Bounds the work for each dead link. */
const MAX_ANCHORS_COMPARED = 2000;

/** Obsidian compares without case or punctuation, and `^` names a block. */
function isFoundLoosely({ target, anchors }: Page, fragment: string): boolean {
  if (!target.forgivesAnchorCase) return false;
  const words = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}-]+/gu, " ")
      .trim();
  const wanted = words(fragment.split("#").at(-1) ?? "");
  return (
    fragment.startsWith("^") ||
    anchors.ids.size > MAX_ANCHORS_COMPARED ||
    [...anchors.ids].some((id) => words(id) === wanted)
  );
}

/** The anchors that differ only in case, accents or punctuation. */
function lookalikes({ ids }: Anchors, fragment: string): string[] {
  if (ids.has(fragment.toLowerCase())) return [fragment.toLowerCase()];
  const essence = (id: string): string =>
    id
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");
  const wanted = essence(fragment);
  return wanted === "" || ids.size > MAX_ANCHORS_COMPARED ? [] : [...ids].filter((id) => essence(id) === wanted);
}

const byGithubSlug = perDocument(
  (document) => new Map([...headingSlugs(document, githubSlugs)].map(([heading, slug]) => [slug, heading])),
);

/** The target's id for the heading to which GitHub gives this one. */
function fromGithubSlug(document: Document, fragment: string, { slugRule }: Target): string | undefined {
  const heading = slugRule === githubSlugs ? undefined : byGithubSlug(document).get(fragment);
  return heading && headingSlugs(document, slugRule).get(heading);
}

function nearAnchor({ ids }: Anchors, fragment: string): string | undefined {
  if (ids.size > MAX_ANCHORS_COMPARED) return undefined;
  // "step-2" is not a slip for "step-3".
  const digits = (id: string): string => id.replace(/^[\d-]+/, "").replace(/\D/g, "");
  const candidates = [...ids].filter((id) => id !== "" && digits(id) === digits(fragment) && !isOpposite(id, fragment));
  const extensions = candidates.filter((id) => id.startsWith(`${fragment}-`) || id.endsWith(`-${fragment}`));
  return nearest(fragment, candidates, 0.25) ?? (extensions.length === 1 ? extensions[0] : undefined);
}

/** "uninstall" is no slip for "install", nor "async" for "sync", nor "https" for "http". */
function isOpposite(a: string, b: string): boolean {
  const stem = (id: string): string =>
    id.replace(/\b(?:un|de|p?re|dis|en|non-?|a(?=sy)|post|sub)(?=\p{L}{3})|(?<=http|ftp|ws)s\b/gu, "");
  return stem(a) === stem(b);
}

function fragmentOf(document: Document, link: Link): Span | undefined {
  const hash = document.slice(link).indexOf("#");
  return hash === -1 ? undefined : { start: link.start + hash, end: link.end };
}

function noSuchAnchor({ slugRule, label }: Target, path: string, fragment: string): string {
  const page = path === "" ? "here" : `in ${quoted(path)}`;
  return `No heading ${page} has the anchor ${quoted(`#${fragment}`)}${slugRule === githubSlugs ? "" : ` on ${label}`}`;
}

function remedy(suggestion: string | undefined, suitsAll: boolean): string {
  if (suggestion === undefined) return ", so the link leads to the top of the page";
  if (suitsAll) return `; the nearest is ${quoted(`#${suggestion}`)}`;
  return ", and the targets give the heading different ones; put an <a id> beside it";
}

/** Encodes what cannot be seen, such as the variation selector that an emoji leaves in a slug. */
export function writtenAnchor(anchor: string): string {
  return anchor.replace(/[\s()"<>]|\uFE0F/g, (character) =>
    /[()]/.test(character) ? `\\${character}` : encodeURIComponent(character),
  );
}
