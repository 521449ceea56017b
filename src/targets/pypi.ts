import { GFM } from "./features.ts";
import { githubSlugs } from "./slugs.ts";
import type { Target } from "./target.ts";
import { allowlist } from "./target.ts";

const PYPI_HTML = allowlist({
  tags: `a abbr acronym aside b blockquote br caption cite code col colgroup dd del details div dl dt em
    figcaption figure h1 h2 h3 h4 h5 h6 hr i img input kbd li nav ol p picture pre section span strong sub
    summary sup table tbody td th thead tr tt ul var`,
  attributes: {
    "*": "id",
    a: "href title",
    "abbr acronym": "title",
    img: "src width height alt align class",
    "p div": "align class",
    "h1 h2 h3 h4 h5 h6": "align",
    "th td": "align class colspan rowspan",
    ol: "start",
    pre: "lang",
    input: "type checked disabled",
  },
  schemes: "http https mailto",
});

export const pypi: Target = {
  id: "pypi",
  label: "PyPI",
  description: "A project's description on pypi.org",
  // Release 45, which the site runs, adds footnotes and heading ids.
  evidence: { level: "tested", source: "readme_renderer 44", documented: ["footnote"] },
  grammar: "gfm",
  isRendered: true,
  features: GFM,
  doubtful: ["alert", "emoji-shortcode"],
  slugRule: githubSlugs,
  links: "absolute-only",
  html: PYPI_HTML,
};
