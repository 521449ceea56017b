import { posix } from "node:path";
import { type ParseError, parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { applyEdits, remove, replace } from "../../../document/edit.ts";
import { Lines } from "../../../document/lines.ts";
import { SourceText } from "../../../document/source-text.ts";
import { HTML_COMMENT } from "../../../document/syntax.ts";
import { unknownName } from "../../../engine/option-error.ts";
import { counted } from "../../../engine/wording.ts";
import { describeBudget } from "../../../rules/instructions/codex-size-limit.ts";
import { FileError } from "../../../workspace/errors.ts";
import { claude } from "../formats/claude.ts";
import { cline } from "../formats/cline.ts";
import { copilot } from "../formats/copilot.ts";
import { cursor } from "../formats/cursor.ts";
import { windsurf } from "../formats/windsurf.ts";
import { isRule, sourceOf } from "../items.ts";
import { foldersDownTo } from "../paths.ts";
import type { Tool } from "./explain.ts";
import { type Context, type ImportPolicy, reasonFor } from "./explain.ts";
import { isProse, type Sources } from "./sources.ts";

export const TOOLS: readonly Tool[] = [
  { id: "claude", name: "Claude Code", load: loadClaude },
  { id: "cursor", name: "Cursor", load: loadCursor },
  { id: "codex", name: "Codex", load: loadCodex },
  { id: "copilot", name: "GitHub Copilot", load: loadCopilot },
  { id: "gemini", name: "Gemini CLI", load: loadGemini },
  { id: "windsurf", name: "Windsurf", load: loadWindsurf },
  { id: "cline", name: "Cline", load: loadCline },
];

export function toolNamed(name: string): Tool {
  const ids = TOOLS.map(({ id }) => id);
  const tool = TOOLS[ids.indexOf(name.toLowerCase())];
  if (!tool) throw unknownName("tool", name, ids);
  return tool;
}

const MEMORY_NAMES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const MAX_MEMORY_BYTES = 4 * 1024 * 1024;
export const CLAUDE_IMPORTS: ImportPolicy = { hops: 4, kept: withoutComments };

function loadClaude(context: Context): void {
  const { sources, workPath } = context;
  const items = context
    .discover(claude)
    .filter((item) => !isRule(item) || /(?:^|\/)\.claude\/rules\//.test(sourceOf(item)));
  const load = (path: string, folder: string): void => {
    if (Buffer.byteLength(sources.text(path) ?? "") > MAX_MEMORY_BYTES) context.omit(path, "it is larger than 4 MiB");
    else context.loadFile(path, reasonFor(folder), CLAUDE_IMPORTS);
  };
  for (const folder of workPath.folders) {
    const [fallback, hiddenBy] = [posix.join(folder, "AGENTS.md"), claudeFileHiding(sources, folder)];
    if (hiddenBy === undefined) load(fallback, folder);
    else context.omit(fallback, `hidden by ${hiddenBy}`);
    for (const path of memoriesIn(sources, folder)) load(path, folder);
    // These load at launch, before any file below the root is read.
    if (folder === "")
      context.apply(
        items.filter(({ type }) => type === "global-prompt"),
        CLAUDE_IMPORTS,
      );
  }
  context.apply(items, CLAUDE_IMPORTS);
}

/** The nearest file for whose sake Claude Code passes over the AGENTS.md of `folder`. */
export function claudeFileHiding(sources: Sources, folder: string): string | undefined {
  return foldersDownTo(folder)
    .reverse()
    .flatMap((above) => memoriesIn(sources, above))[0];
}

function memoriesIn(sources: Sources, folder: string): string[] {
  return MEMORY_NAMES.map((name) => posix.join(folder, name)).filter((path) => sources.hasFile(path));
}

/** Front matter and block comments never reach the model. */
function withoutComments(sources: Sources, path: string): string | undefined {
  if (!isProse(path)) return sources.text(path);
  const document = sources.document(path);
  if (!document) return undefined;
  const comments = document.root.children
    .filter((node) => node.type === "html" && document.slice(node).trimStart().startsWith("<!--"))
    .map((node) => replace(node, document.slice(node).replace(new RegExp(HTML_COMMENT, "g"), "")));
  return applyEdits(document.text, [...(document.frontMatter ? [remove(document.frontMatter)] : []), ...comments]);
}

/** A rule's `@file` is included, and that file's are not. */
export const CURSOR_IMPORTS: ImportPolicy = {
  hops: 1,
  kept(sources, path) {
    const start = path.endsWith(".mdc") ? sources.document(path)?.frontMatter?.end : 0;
    return sources.text(path)?.slice(start);
  },
};

function loadCursor(context: Context): void {
  context.apply(context.discover(cursor), CURSOR_IMPORTS);
  loadInEachFolder(context, "AGENTS.md");
  context.offerSkillsIn(".claude/skills", ".codex/skills");
  for (const folder of context.workPath.folders)
    for (const path of context.sources.filesUnder(posix.join(folder, ".cursor/rules"), /(?<!^README)\.md$/))
      context.omit(path, "a rule must end in .mdc");
}

function loadInEachFolder(context: Context, name: string): void {
  for (const folder of context.workPath.folders) context.loadFile(posix.join(folder, name), reasonFor(folder));
}

function loadCodex(context: Context): void {
  const settings = codexSettings(context.sources);
  const limit = `the limit of ${describeBudget(settings.budget)}`;
  const chain = codexChain(context.sources, settings, context.workPath.folders);
  for (const { folder, path, replaced, kept, lostBytes } of chain) {
    const why = folder === "" ? "always" : `when started in ${folder}/ or below`;
    const cut = `cut in line ${kept.split("\n").length} by ${limit}, which loses ${counted(lostBytes, "byte")}`;
    if (lostBytes > 0 && kept === "") context.omit(path, `dropped: the files above it use up ${limit}`);
    else context.load(path, lostBytes > 0 ? `${why}; ${cut}` : why, kept);
    for (const other of replaced) context.omit(other, `replaced by ${path}`);
  }
  context.offerSkillsIn(".agents/skills");
}

const CODEX_CONFIG = ".codex/config.toml";

export interface CodexSettings {
  /** Of these, a folder gives the first that it has. */
  readonly names: readonly string[];
  /** In bytes, for all the files of a chain. */
  readonly budget: number;
}

export function codexSettings(sources: Sources): CodexSettings {
  const { project_doc_max_bytes: budget, project_doc_fallback_filenames: fallbacks } =
    sources.attempt(CODEX_CONFIG, () => parseCodexConfig(sources.text(CODEX_CONFIG) ?? "")) ?? {};
  return {
    names: [
      ...new Set(["AGENTS.override.md", "AGENTS.md", ...(Array.isArray(fallbacks) ? fallbacks.map(String) : [])]),
    ],
    budget: typeof budget === "number" && budget >= 0 ? budget : 32 * 1024,
  };
}

function parseCodexConfig(text: string): Record<string, unknown> {
  try {
    return parseToml(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new FileError(`line ${error.line} is not valid TOML, so Codex's defaults were assumed. Correct it.`);
  }
}

interface CodexFile {
  readonly folder: string;
  readonly path: string;
  /** The folder's other files, which this one stands in for. */
  readonly replaced: readonly string[];
  /** The part that fits, with `\n` line ends. */
  readonly kept: string;
  readonly lostBytes: number;
  /** What the files above it have used of the budget. */
  readonly spentAbove: number;
}

/** What Codex reads when it starts in the last of `folders`. It counts the bytes as they are saved. */
export function codexChain(
  sources: Sources,
  { names, budget }: CodexSettings,
  folders: readonly string[],
): CodexFile[] {
  let spent = 0;
  return folders.flatMap((folder) => {
    const [path, ...replaced] = names.map((name) => posix.join(folder, name)).filter((name) => sources.hasFile(name));
    const text = path === undefined ? undefined : sources.text(path);
    if (path === undefined || text === undefined) return [];
    const bytes = text.trim() === "" ? new Uint8Array() : sources.tree.bytes(path);
    const [spentAbove, room] = [spent, Math.min(bytes.length, budget - spent)];
    spent += room;
    // As a stream, so that a character which the cut splits is left out.
    const kept =
      room === bytes.length
        ? text
        : new SourceText(new TextDecoder().decode(bytes.subarray(0, room), { stream: true })).text;
    const lostBytes = text.slice(kept.length).trim() === "" ? 0 : bytes.length - room;
    return { folder, path, replaced, kept, lostBytes, spentAbove };
  });
}

function loadCopilot(context: Context): void {
  const { sources, workPath } = context;
  context.apply(context.discover(copilot));
  loadInEachFolder(context, "AGENTS.md");
  const hasAgentsFile = workPath.folders.some((folder) => sources.hasFile(posix.join(folder, "AGENTS.md")));
  const standIn = hasAgentsFile ? undefined : ["CLAUDE.md", "GEMINI.md"].find((name) => sources.hasFile(name));
  if (standIn) context.loadFile(standIn, "always, since there is no AGENTS.md");
  context.offerSkillsIn(".claude/skills", ".agents/skills");
}

const GEMINI_SETTINGS = ".gemini/settings.json";
export const GEMINI_IMPORTS: ImportPolicy = { hops: 5 };

function loadGemini(context: Context): void {
  const names = geminiNames(context.sources);
  for (const folder of context.workPath.folders) {
    for (const name of names) context.loadFile(posix.join(folder, name), reasonFor(folder), GEMINI_IMPORTS);
    for (const name of ["GEMINI.md", "AGENTS.md"].filter((other) => !names.includes(other)))
      context.omit(posix.join(folder, name), "not named by the setting context.fileName");
  }
  context.offerSkillsIn(".gemini/skills", ".agents/skills");
  context.applyIgnoreFile(".geminiignore");
}

/** What the project calls its context files. */
export function geminiNames(sources: Sources): string[] {
  const setting = sources.attempt(GEMINI_SETTINGS, () => fileNameIn(sources.text(GEMINI_SETTINGS) ?? ""));
  const names = [setting].flat().filter((name): name is string => typeof name === "string" && name !== "");
  return names.length > 0 ? names : ["GEMINI.md"];
}

function fileNameIn(json: string): unknown {
  const errors: ParseError[] = [];
  const settings: { context?: { fileName?: unknown } } | undefined = parseJsonc(json, errors, {
    allowEmptyContent: true,
  });
  if (!errors[0]) return settings?.context?.fileName;
  const line = new Lines(json).numberAt(errors[0].offset);
  throw new FileError(`line ${line} is not valid JSON, so Gemini CLI's defaults were assumed. Correct it.`);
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
