import { expect, it } from "vitest";
import { headingSlugs } from "../../src/document/anchors.ts";
import { Document } from "../../src/document/document.ts";
import { DEFAULT_LIMITS } from "../../src/document/limits.ts";
import { pymdownSlugs } from "../../src/targets/mkdocs.ts";
import { findTarget, Targets } from "../../src/targets/targets.ts";
import { hugo, jekyll, mkdocs, pandoc, withUnicodeSlugs } from "./support/renderers.ts";

const HEADINGS = [
  ...[
    "What's new?",
    "C++ & C# too",
    "A -- B",
    "A --- B",
    "A — B",
    "a  b",
    "Wait... what",
    "🚀 Launch",
    "⚠️ Warn",
    "Café Über",
  ],
  ...[
    "日本語 見出し",
    "Привет мир",
    "1. Intro",
    "2024",
    "v1.2.3",
    "foo_bar() API",
    "--flag",
    "a/b:c",
    "Tom &amp; Jerry",
    '"Quoted" it’s',
  ],
  ...[
    "Use `npm run` now",
    "The `--force` flag",
    "`a...b` range",
    "**Bold** and *thin*",
    "A [link](https://example.com) here",
    "_private name",
  ],
  ...["Dup", "Dup", "Dup-1", "Dup", "Step_1", "Step_1", "???", "???"],
];
const TEXT = HEADINGS.map((heading) => `## ${heading}\n\n`).join("");

const ours = (slugRule) => {
  const [{ reading }] = Targets.forPath(undefined).readings(DEFAULT_LIMITS);
  return [...headingSlugs(new Document(TEXT, reading), slugRule).values()];
};

// cmark-gfm and MDX give headings no ids: github.com adds them later, as github-slugger does.
it.each([
  ["mkdocs", mkdocs(), findTarget("mkdocs").slugRule],
  ["mkdocs with pymdownx.slugs", withUnicodeSlugs, pymdownSlugs],
  ["jekyll", jekyll, findTarget("jekyll").slugRule],
  ["hugo", hugo(), findTarget("hugo").slugRule],
  ["pandoc", pandoc, findTarget("pandoc").slugRule],
])(
  "gives the ids that %s gives",
  (_, render, slugRule) => {
    const ids = [...render([TEXT])[0].matchAll(/<h2(?:\s+id="([^"]*)")?/g)].map(([, id = ""]) => id);
    expect(ids).toHaveLength(HEADINGS.length);
    expect(ours(slugRule)).toEqual(ids);
  },
  60_000,
);
