import { docusaurus } from "../../targets/docusaurus.ts";
import { NOT_IN_MDX } from "../../targets/features.ts";
import { jekyll } from "../../targets/jekyll.ts";
import { myst } from "../../targets/myst.ts";
import { obsidian } from "../../targets/obsidian.ts";
import { quarto } from "../../targets/quarto.ts";
import { starlight } from "../../targets/starlight.ts";
import { type Target, withExtensions, withQuirk } from "../../targets/target.ts";
import { vitepress } from "../../targets/vitepress.ts";
import { asData } from "../data.ts";
import { extensionsMentioned, type Generator } from "./generator.ts";
import { hugoGenerator } from "./hugo.ts";
import { mkdocsGenerator } from "./mkdocs.ts";

const extended = (target: Target, text: string): Target => withExtensions(target, extensionsMentioned(target, text));

/** The quoted values of a key in a script. */
function valuesOf(key: string, script: string): string[] {
  return [...script.matchAll(new RegExp(`\\b${key}\\s*:\\s*["'\`]([^"'\`\\n]+)`, "g"))].map(([, value = ""]) => value);
}

const docusaurusGenerator: Generator = {
  marker: /^docusaurus\.config\.[cm]?[jt]s$/,
  read(root) {
    const script = root.text(root.marker);
    let target = extended(docusaurus, script);
    if (lacksCompatibility(script))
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

function lacksCompatibility(script: string): boolean {
  return /\bmdx1CompatDisabledByDefault\s*:\s*true|\bmdx1Compat\s*:\s*\{[^{}]*\bcomments\s*:\s*false/.test(script);
}

const astroGenerator: Generator = {
  marker: /^astro\.config\.[cm]?[jt]s$/,
  read(root) {
    const script = root.text(root.marker);
    const target = extended(starlight, script);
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
    const target = extended(
      vitepress,
      /\bmath\s*:\s*(?:true|\{)/.test(script) ? `${script} markdown-it-mathjax3` : script,
    );
    return { target, folders: valuesOf("srcDir", script), hasOwnSlugs: /\bslugify\b/.test(script) };
  },
};

const jekyllGenerator: Generator = {
  marker: /^_config\.ya?ml$/,
  read(root) {
    // Hexo has a file of the same name.
    if (!root.has("Gemfile") && !root.has("_posts")) return { target: undefined, hasOwnSlugs: true };
    const { markdown = "kramdown", source, exclude, kramdown } = root.data(root.marker);
    if (markdown !== "kramdown") return { target: undefined, hasOwnSlugs: true };
    const target = extended(jekyll, `${root.text(root.marker)}\n${root.text("Gemfile")}`);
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

const sphinxGenerator: Generator = {
  marker: /^conf\.py$/,
  read(root) {
    const script = root.text(root.marker);
    if (!/\bmyst_(?:parser|nb)\b/.test(script)) return undefined;
    const listed = script.includes("myst_enable_extensions")
      ? script.slice(script.indexOf("myst_enable_extensions"))
      : "";
    return { target: extended(myst, listed), hasOwnSlugs: script.includes("myst_heading_slug_func") };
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
