import { anyOf } from "../document/search.ts";
import { adjusted, GFM } from "./features.ts";
import { githubSlugs } from "./slugs.ts";
import type { Target } from "./target.ts";

const INSTRUCTION_FILES = anyOf(
  /(?:^|\/)(?:AGENTS?|CLAUDE|GEMINI|QWEN|SKILL)(?:\.local|\.override)?\.md$/,
  /(?:^|\/)copilot-instructions\.md$/,
  /\.(?:instructions|prompt|agent|chatmode)\.md$/,
  /\.mdc$/,
  /(?:^|\/)\.(?:cursorrules|windsurfrules|clinerules|roorules|goosehints)(?:$|\/)/,
  /(?:^|\/)\.(?:claude|cursor|agents|codex|gemini|github|windsurf|kiro|roo)\/(?:agents|commands|output-styles|prompts|rules|skills|steering)\//,
);

export const prompt: Target = {
  id: "prompt",
  label: "a Markdown reader",
  description: "Instructions that a model reads and nothing renders: AGENTS.md, CLAUDE.md, SKILL.md, Cursor rules",
  evidence: { level: "documented", source: "the agents' documentation" },
  grammar: "gfm",
  isRendered: false,
  features: adjusted(GFM, { has: ["yaml-front-matter"], refuses: ["backslash-break"] }),
  slugRule: githubSlugs,
  links: "files-or-root",
  filePattern: INSTRUCTION_FILES,
};
