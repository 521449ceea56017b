// What the slug rules of several targets share. A rule of one target stands in that target's file.

import GithubSlugger from "github-slugger";
import type { SlugRule } from "../document/anchors.ts";

export const githubSlugs: SlugRule = () => {
  const slugger = new GithubSlugger();
  return (heading) => slugger.slug(heading);
};

/** Numbers a repeated slug, from 1 and until it is unused. `prepare` changes a heading outside its code spans. */
export function numbered(slugOf: (heading: string) => string, prepare = (prose: string): string => prose): SlugRule {
  return () => {
    const used = new Set<string>();
    const counts = new Map<string, number>();
    return (heading, changeProse) => {
      const base = slugOf(changeProse?.(prepare) ?? prepare(heading));
      let [slug, count] = [base, counts.get(base) ?? 0];
      while (used.has(slug)) slug = `${base}-${++count}`;
      counts.set(base, count);
      used.add(slug);
      return slug;
    };
  };
}

/** Typographers turn `--` and `---` into dashes, and `...` into an ellipsis, before the slug is made. */
export function typeset(heading: string): string {
  return heading.replace(/---?/g, "–").replaceAll("...", "…");
}
