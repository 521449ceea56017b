import { dirname, join } from "node:path";
import type { Feature } from "../../targets/features.ts";
import { mkdocs } from "../../targets/mkdocs.ts";
import { pymdownSlugs } from "../../targets/slugs.ts";
import { withExtensions, withQuirk } from "../../targets/target.ts";
import { asData, type Data } from "../data.ts";
import type { Generator, SiteRoot } from "./generator.ts";

const BUNDLES = new Map(
  Object.entries({
    extra: ["attr_list", "footnotes", "md_in_html"],
    "pymdownx.extra": ["attr_list", "footnotes", "md_in_html", "pymdownx.superfences"],
    "pymdownx.details": ["admonition"],
    markdown_gfm_admonition: ["github-callouts"],
    gfm_admonition: ["github-callouts"],
    // Backstage's preset.
    "techdocs-core": [
      "admonition",
      "attr_list",
      "footnotes",
      "md_in_html",
      "mdx_truly_sane_lists",
      ..."emoji magiclink mark superfences tasklist tilde".split(" ").map((name) => `pymdownx.${name}`),
    ],
  }),
);
const STOCK_EXTENSION =
  /^(?:pymdownx\..*|abbr|admonition|attr_list|codehilite|def_list|extra|fenced_code|footnotes|md_in_html|meta|nl2br|sane_lists|smarty|tables|toc|wikilinks)$/;
/** What hooks, plugins and other people's extensions commonly give a meaning to. */
const ADDED_BY_PLUGINS: readonly Feature[] = ["fence-title", "fence-info", "language-suffix", "wiki-link"];
const MOST_INHERITED = 10;

export const mkdocsGenerator: Generator = {
  marker: /^mkdocs\.ya?ml$/,
  read(root) {
    const files = withInherited(root);
    const configs = files.map((file) => root.data(file));
    const extensions = new Map(configs.flatMap(({ markdown_extensions }) => entriesOf(markdown_extensions)));
    const plugins = configs.flatMap((config) => entriesOf(config.plugins)).map(([name]) => name);
    const names = [...extensions.keys(), ...plugins].flatMap((name) => [name, ...(BUNDLES.get(name) ?? [])]);
    const hasCallouts = asData(extensions.get("pymdownx.quotes")).callouts === true;
    const active = names.filter((name) => name !== "pymdownx.quotes" || hasCallouts);
    const runsOwnCode =
      configs.some(({ hooks }) => hooks) ||
      plugins.some((name) => name !== "search") ||
      [...extensions.keys()].some((name) => !STOCK_EXTENSION.test(name));
    const extended = withExtensions(withQuirk(mkdocs, { refuses: ["admonition"] }), active);
    const target = { ...extended, doubtful: runsOwnCode ? ADDED_BY_PLUGINS : [] };

    const text = files.map((file) => root.text(file)).join("\n");
    const toc = asData(extensions.get("toc"));
    const keepsUnicode =
      ("slugify" in toc && /pymdownx\.slugs\.uslugify\b/.test(text)) ||
      asData(asData(toc.slugify).kwds).case === "lower";
    const docs = configs.findLast(({ docs_dir }) => typeof docs_dir === "string")?.docs_dir;
    return {
      target: keepsUnicode ? { ...target, slugRule: pymdownSlugs } : target,
      folders: [typeof docs === "string" ? docs : "docs"],
      sharesDefinitions: /auto_append|autorefs|mkdocstrings/.test(text),
      hasOwnSlugs: ("slugify" in toc && !keepsUnicode) || (toc.separator ?? "-") !== "-",
    };
  },
};

/** The config and those that it inherits from, weakest first. */
function withInherited(root: SiteRoot): string[] {
  const files = [root.marker];
  for (let file = root.marker; files.length < MOST_INHERITED; files.unshift(file)) {
    const { INHERIT } = root.data(file);
    if (typeof INHERIT !== "string") break;
    file = join(dirname(file), INHERIT);
  }
  return files;
}

/** Extensions and plugins are given as a mapping, or as a list of names and mappings. */
function entriesOf(value: unknown): [name: string, options: unknown][] {
  const mappings: Data[] = [value].flat().map((item) => (typeof item === "string" ? { [item]: null } : asData(item)));
  return mappings
    .flatMap(Object.entries)
    .map(([name, options]) => [name.replace(/^markdown\.extensions\.|:\w+$/g, ""), options]);
}
