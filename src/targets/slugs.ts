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

/** Python-Markdown numbers a slug that is empty or taken with `_1`. */
const underscored =
  (slugOf: (heading: string) => string): SlugRule =>
  () => {
    const used = new Set([""]);
    const counts = new Map<string, number>();
    return (heading) => {
      const plain = slugOf(heading.replace(/\s+/g, " "));
      // A slug that already ends in a number is counted up from it.
      const [, stem = plain, from = "0"] = /^(.*)_(\d{1,9})$/.exec(plain) ?? [];
      let [slug, count] = [plain, counts.get(plain) ?? Number(from)];
      while (used.has(slug)) slug = `${stem}_${++count}`;
      counts.set(plain, count);
      used.add(slug);
      return slug;
    };
  };

export const pythonMarkdownSlugs = underscored((heading) =>
  heading
    .normalize("NFKD")
    .replace(/[^\w \t\n-]/g, "")
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "-"),
);

/** With `pymdownx.slugs.slugify(case="lower")`. */
export const pymdownSlugs = underscored((heading) =>
  heading
    .normalize("NFC")
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-"),
);
