import { dirname, join } from "node:path";
import { docusaurus } from "../../targets/docusaurus.ts";
import { type Feature, NOT_IN_MDX } from "../../targets/features.ts";
import { hugo } from "../../targets/hugo.ts";
import { jekyll } from "../../targets/jekyll.ts";
import { mkdocs, pymdownSlugs } from "../../targets/mkdocs.ts";
import { myst } from "../../targets/myst.ts";
import { obsidian } from "../../targets/obsidian.ts";
import { quarto } from "../../targets/quarto.ts";
import { starlight } from "../../targets/starlight.ts";
import { type Target, withExtensions, withQuirk } from "../../targets/target.ts";
import { vitepress } from "../../targets/vitepress.ts";
import { asData, type Data, parseData } from "../data.ts";
import type { FileTree } from "../file-tree.ts";
import { withoutBom } from "../files.ts";
import { memoised } from "../memo.ts";

interface Generator {
  /** The name of the file or folder that marks a site's root. */
  readonly marker: RegExp;
  /** Nothing if, on a closer look, the marker is something else. */
  read(root: SiteRoot): SiteConfig | undefined;
}

/** What a generator's config says. Configs are read as data or searched as text, and never run. */
export interface SiteConfig {
  /** With the site's extensions. Missing for a generator that is no target. */
  readonly target: Target | undefined;
  /** Where its pages are, relative to the config. If none of these exists, the whole folder is taken. */
  readonly folders?: readonly string[];
  /** Files and folders that it does not build, relative to the config. */
  readonly excluded?: readonly string[];
  /** A plugin gives every page link definitions that are not in its text. */
  readonly sharesDefinitions?: boolean;
  /** It makes slugs in a way of its own. */
  readonly hasOwnSlugs?: boolean;
}

/** The folder that holds a marker. */
export class SiteRoot {
  constructor(
    private readonly tree: FileTree,
    readonly folder: string,
    readonly marker: string,
  ) {}

  has(name: string): boolean {
    return this.tree.list(this.folder)?.has(name) === true;
  }

  /** Empty if there is no such file. */
  text(name: string): string {
    return withoutBom(this.tree.read(join(this.folder, name)) ?? "");
  }

  /** The files of a subfolder whose names match. */
  filesIn(subfolder: string, pattern: RegExp): string[] {
    const names = [...(this.tree.list(join(this.folder, subfolder)) ?? [])];
    return names.filter((name) => pattern.test(name)).map((name) => join(subfolder, name));
  }

  readonly data = memoised((name: string): Data => parseData(this.text(name), name));
}

/** Extensions and plugins that stand for others. */
const MKDOCS_BUNDLES = new Map(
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
const MAX_INHERITED = 10;

const mkdocsGenerator: Generator = {
  marker: /^mkdocs\.ya?ml$/,
  read(root) {
    const files = withInherited(root);
    const configs = files.map((file) => root.data(file));
    const extensions = new Map(configs.flatMap(({ markdown_extensions }) => entriesOf(markdown_extensions)));
    const plugins = configs.flatMap((config) => entriesOf(config.plugins)).map(([name]) => name);
    const names = [...extensions.keys(), ...plugins].flatMap((name) => [name, ...(MKDOCS_BUNDLES.get(name) ?? [])]);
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
  for (let file = root.marker; files.length < MAX_INHERITED; files.unshift(file)) {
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

const docusaurusGenerator: Generator = {
  marker: /^docusaurus\.config\.[cm]?[jt]s$/,
  read(root) {
    const script = root.text(root.marker);
    let target = withMentioned(docusaurus, script);
    if (refusesMdx1(script))
      target = withQuirk(target, { refuses: ["html-comment", "heading-id", "spaced-callout-title"] });
    if (valuesOf("format", script).some((format) => format === "detect" || format === "md"))
      target = { ...withQuirk(target, { has: [...NOT_IN_MDX, "style-string"] }), grammar: "gfm" };
    return {
      target,
      folders: [
        "docs",
        "blog",
        "src/pages",
        "versioned_docs",
        "i18n",
        ...valuesOf("path", script).filter((path) => !path.startsWith("/")),
      ],
    };
  },
};

/** By default Docusaurus still takes HTML comments and the like, as MDX 1 did. */
function refusesMdx1(script: string): boolean {
  return /\bmdx1CompatDisabledByDefault\s*:\s*true|\bmdx1Compat\s*:\s*\{[^{}]*\bcomments\s*:\s*false/.test(script);
}

const astroGenerator: Generator = {
  marker: /^astro\.config\.[cm]?[jt]s$/,
  read(root) {
    const script = root.text(root.marker);
    const target = withMentioned(starlight, script);
    if (/starlight/i.test(script + root.text("package.json")) || !/\bdefineConfig\b/.test(script))
      return { target, folders: ["src/content/docs"] };
    // Astro alone has the same parser, without the theme's asides and schema.
    const plain = withQuirk(target, { refuses: ["colon-callout"] });
    return {
      target: { ...plain, label: "Astro", requiredFrontMatter: [], doubtful: ["colon-callout"] },
      folders: ["src"],
    };
  },
};

const vitepressGenerator: Generator = {
  marker: /^\.vitepress$/,
  read(root) {
    const files = [".vitepress", ".vitepress/config"].flatMap((folder) => root.filesIn(folder, /\.[cm]?[jt]s$/));
    const script = files.map((file) => root.text(file)).join("\n");
    const target = withMentioned(
      vitepress,
      /\bmath\s*:\s*(?:true|\{)/.test(script) ? `${script} markdown-it-mathjax3` : script,
    );
    return { target, folders: valuesOf("srcDir", script), hasOwnSlugs: /\bslugify\b/.test(script) };
  },
};

const HUGO_CONFIG = /\.(?:toml|ya?ml|json)$/;

const hugoGenerator: Generator = {
  marker: /^(?:(?:hugo|config)\.(?:toml|ya?ml|json)|config)$/,
  read(root) {
    const split = root.filesIn("config/_default", HUGO_CONFIG);
    if (!isHugo(root, split)) return undefined;
    // The same keys stand in three formats and several files, with any case, so they are searched for.
    const text = [root.marker, ...split]
      .map((file) => root.text(file))
      .join("\n")
      .replace(/^[ \t]*#.*/gm, "");
    const isSet = (key: string): boolean => new RegExp(`\\b${key}"?\\s*[:=]\\s*true\\b`, "i").test(text);
    const active = [
      ...["unsafe", "enableEmoji", "hardWraps"].filter(isSet),
      ...(/\bpassthrough\b/.test(text) ? ["passthrough"] : []),
    ];
    const folders = [...text.matchAll(/\bcontentDir"?\s*[:=]\s*["']?([^\s"',]+)/gi)].map(([, folder = ""]) => folder);
    return {
      target: withExtensions(hugo, active),
      folders: ["content", ...folders],
      hasOwnSlugs: /\bauto(?:Heading)?IDType"?\s*[:=]\s*["']?(?:github-ascii|blackfriday)/i.test(text),
    };
  },
};

/** Many tools have a `config.yaml`, so that name needs further signs. */
function isHugo(root: SiteRoot, splitConfigs: readonly string[]): boolean {
  if (root.marker.startsWith("hugo")) return true;
  if (!root.has("content")) return false;
  return (
    root.marker === "config.toml" || splitConfigs.length > 0 || /^[ \t]*"?baseURL\b/im.test(root.text(root.marker))
  );
}

const sphinxGenerator: Generator = {
  marker: /^conf\.py$/,
  read(root) {
    const script = root.text(root.marker);
    if (!/\bmyst_(?:parser|nb)\b/.test(script)) return undefined;
    const listed = /myst_enable_extensions.*/s.exec(script)?.[0] ?? "";
    return { target: withMentioned(myst, listed), hasOwnSlugs: script.includes("myst_heading_slug_func") };
  },
};

const jekyllGenerator: Generator = {
  marker: /^_config\.ya?ml$/,
  read(root) {
    // Hexo has a file of the same name.
    if (!root.has("Gemfile") && !root.has("_posts")) return { target: undefined, hasOwnSlugs: true };
    const { markdown = "kramdown", source, exclude, kramdown } = root.data(root.marker);
    if (markdown !== "kramdown") return { target: undefined, hasOwnSlugs: true };
    const target = withMentioned(jekyll, `${root.text(root.marker)}\n${root.text("Gemfile")}`);
    const options = asData(kramdown);
    return {
      target: withQuirk(target, {
        has: [
          ...(options.parse_block_html === true ? ["markdown-in-html" as const] : []),
          ...(options.hard_wrap === true ? ["newline-break" as const] : []),
        ],
      }),
      folders: typeof source === "string" ? [source] : [],
      excluded: ["vendor", ...[exclude].flat().filter((name) => typeof name === "string")],
      hasOwnSlugs: (options.input ?? "GFM") !== "GFM",
    };
  },
};

const obsidianGenerator: Generator = {
  marker: /^\.obsidian$/,
  read: (root) => ({
    target:
      root.data(".obsidian/app.json").strictLineBreaks === true
        ? withQuirk(obsidian, { refuses: ["newline-break"] })
        : obsidian,
  }),
};

/** Where one folder has several markers, the first wins: a site that is written in Obsidian is still built by its generator. */
export const GENERATORS: readonly Generator[] = [
  mkdocsGenerator,
  docusaurusGenerator,
  astroGenerator,
  vitepressGenerator,
  hugoGenerator,
  { marker: /^_quarto\.ya?ml$/, read: () => ({ target: quarto }) },
  sphinxGenerator,
  jekyllGenerator,
  obsidianGenerator,
  {
    marker: /^(?:book\.toml|mint\.json|docs\.json|\.vuepress|\.gitbook\.yaml|_sidebar\.md)$/,
    read: () => ({ target: undefined, hasOwnSlugs: true }),
  },
];

/** The quoted values of a key in a script. */
function valuesOf(key: string, script: string): string[] {
  return [...script.matchAll(new RegExp(`\\b${key}\\s*:\\s*["'\`]([^"'\`\\n]+)`, "g"))].map(([, value = ""]) => value);
}

/** With each of its extensions whose name stands in `text`, outside comments. */
function withMentioned(target: Target, text: string): Target {
  const words = new Set(text.replace(/^[ \t]*(?:#|\/\/).*/gm, "").match(/[\w-]+/g));
  return withExtensions(
    target,
    Object.keys(target.extensions ?? {}).filter((name) => words.has(name)),
  );
}
