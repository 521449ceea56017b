import { type Document, perDocument } from "../../document/document.ts";
import { linksOf } from "../../document/links.ts";
import type { Span } from "../../document/span.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import type { WebVerdict } from "../../engine/surroundings.ts";
import { quoted } from "../../engine/wording.ts";

export const deadLink = defineRule({
  id: "dead-link",
  severity: "error",
  cause: "other",
  fixes: [],
  summary: "A web link whose page or host is gone",
  why: "Only `check --online` asks, and only a 404, a 410 or a host that does not exist counts. Placeholders, example domains and private networks are left alone. Where this rule is off, no request is made.",
  origin: "a web page that moved or went away",
  examples: [
    {
      bad: "Read the [guide](https://example.com/removed).\n",
      good: "Read the [guide](https://example.com/guide).\n",
    },
  ],
  check: (context) => reportVerdicts(context, "dead", "is dead"),
});

/** A rule of its own, so that no level set for `dead-link` makes an error of a doubt. */
export const unverifiedLink = defineRule({
  id: "unverified-link",
  severity: "warning",
  cause: "other",
  fixes: [],
  summary: "A web link that `check --online` could neither confirm nor call dead",
  why: "The server turned a program away, failed or did not answer, so the link may well work in a browser. It covers the links that `dead-link` asks about.",
  origin: "a server that gave no clear answer",
  examples: [
    {
      bad: "Read the [guide](https://example.com/members-only).\n",
      good: "Read the [guide](https://example.com/guide).\n",
    },
  ],
  check: (context) => reportVerdicts(context, "unverified", "could not be verified"),
});

function reportVerdicts(context: RuleContext, status: WebVerdict["status"], predicate: string): void {
  const { document, surroundings, report } = context;
  if (!surroundings?.verdictOn) return;
  for (const link of webLinksOf(document)) {
    const verdict = surroundings.verdictOn(link.address);
    if (verdict?.status !== status) continue;
    report({ at: link, message: `${quoted(link.address.replace(CREDENTIALS, ""))} ${predicate}: ${verdict.reason}` });
  }
}

const CREDENTIALS = /(?<=^https?:\/\/)[^/?]*@/i;

export interface WebLink extends Span {
  /** Without its fragment, which no server sees. */
  readonly address: string;
}

export const webLinksOf = perDocument((document): readonly WebLink[] =>
  linksOf(document).flatMap(({ url, form, start, end }) => {
    const address = url.replace(/^\/\//, "https://").replace(/#.*/s, "");
    const isWhole = form !== "autolink" || !runsIntoPlaceholder(document, end);
    return isWhole && /^https?:\/\//i.test(address) ? { address, start, end } : [];
  }),
);

/** A bare address stops short of `<id>` or, in MDX, of `{id}`. */
function runsIntoPlaceholder({ text }: Document, end: number): boolean {
  return text[end - 1] !== ">" && /^[.:_]?(?:\{|<(?!\/|br\b|!--))/.test(text.slice(end, end + 6));
}
