import { adjusted, type Feature, GFM } from "./features.ts";
import { GITHUB_HTML } from "./html-allowlists.ts";
import { githubSlugs } from "./slugs.ts";
import type { Target } from "./target.ts";

const ADDED_BY_THE_SITE: readonly Feature[] = [
  "yaml-front-matter",
  "emoji-shortcode",
  "dollar-math",
  "display-math",
  "github-math",
  "alert",
];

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
