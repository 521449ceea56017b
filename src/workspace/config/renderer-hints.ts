import { findTarget, Targets } from "../../targets/targets.ts";

/** What `target_flavor` and `docs_generator` may name. */
export const FLAVORS = [
  "commonmark",
  "gfm",
  "mdx",
  "pandoc",
  "kramdown",
  "goldmark",
  "python-markdown",
  "obsidian",
] as const;
export const GENERATOR_NAMES = [
  "none",
  "docusaurus",
  "mkdocs-material",
  "jekyll",
  "hugo",
  "sphinx-myst",
  "astro-starlight",
  "vitepress",
  "quarto",
] as const;

export interface RendererHints {
  readonly flavor?: (typeof FLAVORS)[number] | undefined;
  readonly generator?: (typeof GENERATOR_NAMES)[number] | undefined;
}

/** The target for a file whose name selects none, or selects the MDX that the generator is built on. */
export function hintedTarget({ flavor, generator = "none" }: RendererHints, path: string): string | undefined {
  const hinted = generator === "none" ? flavor : generator;
  if (!hinted) return undefined;
  const { origin, all } = Targets.forPath(path);
  return origin === "assumed" || (all[0].grammar === "mdx" && findTarget(hinted)?.readsMdx) ? hinted : undefined;
}
