import { adjusted, type Feature, GFM } from "./features.ts";
import { githubSlugs } from "./slugs.ts";
import type { Target } from "./target.ts";
import { allowlist } from "./target.ts";

const ADDED_BY_THE_SITE: readonly Feature[] = [
  "yaml-front-matter",
  "emoji-shortcode",
  "dollar-math",
  "display-math",
  "github-math",
  "alert",
];

/** GitHub does not publish its list. This is that of html-pipeline 2.14, with what the site is known to add. */
const GITHUB_HTML = allowlist({
  tags: `a abbr b bdo blockquote br caption cite code dd del details dfn div dl dt em figcaption figure h1 h2 h3
    h4 h5 h6 hr i img ins kbd li mark ol p picture pre q rp rt ruby s samp small source span strike strong
    sub summary sup table tbody td tfoot th thead time tr tt ul var video wbr`,
  attributes: {
    "*": `abbr align alt aria-describedby aria-hidden aria-label aria-labelledby border cellpadding cellspacing
      clear color cols colspan compact datetime dir headers height hreflang hspace id itemprop lang media name
      nowrap open rel role rows rowspan scope size span start summary tabindex target title type valign value
      vspace width`,
    a: "href",
    "img video": "src longdesc controls muted",
    source: "srcset",
    div: "itemscope itemtype",
    "blockquote del ins q": "cite",
  },
  schemes: "http https mailto xmpp github-windows github-mac irc ircs",
});

export const github: Target = {
  id: "github",
  aliases: ["gfm"],
  label: "GitHub",
  description: "GitHub Flavored Markdown, as github.com shows a file",
  evidence: { level: "tested", source: "cmark-gfm", documented: ADDED_BY_THE_SITE },
  grammar: "gfm",
  isRendered: true,
  features: adjusted(GFM, { has: ADDED_BY_THE_SITE }),
  slugRule: githubSlugs,
  lowersFragmentsOn: "github.com",
  links: "files",
  html: GITHUB_HTML,
};
