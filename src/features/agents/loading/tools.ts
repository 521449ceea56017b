import { posix } from "node:path";
import { cline } from "../formats/cline.ts";
import { copilot } from "../formats/copilot.ts";
import { cursor } from "../formats/cursor.ts";
import { windsurf } from "../formats/windsurf.ts";
import { loadClaude } from "./claude.ts";
import { loadCodex } from "./codex.ts";
import { type Context, type Importing, whyIn } from "./context.ts";
import { loadGemini } from "./gemini.ts";

export interface Tool {
  readonly id: string;
  readonly name: string;
  load(context: Context): void;
}

/** A rule's `@file` is included, and that file's are not. */
export const CURSOR_IMPORTS: Importing = {
  hops: 1,
  kept(sources, path) {
    const start = path.endsWith(".mdc") ? sources.document(path)?.frontMatter?.end : 0;
    return sources.text(path)?.slice(start);
  },
};

function loadInEachFolder(context: Context, name: string): void {
  for (const folder of context.subject.folders) context.loadFile(posix.join(folder, name), whyIn(folder));
}

function loadCursor(context: Context): void {
  context.apply(context.discover(cursor), CURSOR_IMPORTS);
  loadInEachFolder(context, "AGENTS.md");
  context.offerSkillsIn(".claude/skills", ".codex/skills");
  for (const folder of context.subject.folders)
    for (const path of context.sources.filesUnder(posix.join(folder, ".cursor/rules"), /(?<!^README)\.md$/))
      context.omit(path, "a rule must end in .mdc");
}

function loadCopilot(context: Context): void {
  const { sources, subject } = context;
  context.apply(context.discover(copilot));
  loadInEachFolder(context, "AGENTS.md");
  const hasAgentsFile = subject.folders.some((folder) => sources.hasFile(posix.join(folder, "AGENTS.md")));
  const standIn = hasAgentsFile ? undefined : ["CLAUDE.md", "GEMINI.md"].find((name) => sources.hasFile(name));
  if (standIn) context.loadFile(standIn, "always, since there is no AGENTS.md");
  context.offerSkillsIn(".claude/skills", ".agents/skills");
}

function loadWindsurf(context: Context): void {
  context.apply(context.discover(windsurf));
  loadInEachFolder(context, "AGENTS.md");
  context.offerSkillsIn(".agents/skills");
}

function loadCline(context: Context): void {
  context.apply(context.discover(cline));
  for (const name of [".cursorrules", ".windsurfrules", "AGENTS.md"]) context.loadFile(name, "always");
  context.offerSkillsIn(".claude/skills");
}

export const TOOLS: readonly Tool[] = [
  { id: "claude", name: "Claude Code", load: loadClaude },
  { id: "cursor", name: "Cursor", load: loadCursor },
  { id: "codex", name: "Codex", load: loadCodex },
  { id: "copilot", name: "GitHub Copilot", load: loadCopilot },
  { id: "gemini", name: "Gemini CLI", load: loadGemini },
  { id: "windsurf", name: "Windsurf", load: loadWindsurf },
  { id: "cline", name: "Cline", load: loadCline },
];
