import { posix } from "node:path";
import type { Document } from "../../../document/document.ts";
import { linksOf, localAddress } from "../../../document/links.ts";
import { type Span, spanOfMatch } from "../../../document/span.ts";
import { closest } from "../../../document/tree.ts";
import type { Report } from "../../../engine/rule.ts";
import { quoted } from "../../../engine/wording.ts";
import { missingScheme } from "../../../rules/links/missing-scheme.ts";
import { folderOf } from "../items.ts";
import { foldersDownTo } from "../loading/sources.ts";
import { entryAt, type Tree } from "../tree.ts";
import type { InstructionFile } from "./inventory.ts";
import type { ProjectFiles } from "./project-files.ts";

interface Mention {
  readonly at: Span;
  /** From the skill's folder. */
  readonly path: string;
  /** It can mean no file but the skill's own. */
  readonly isCertain: boolean;
}

/** The folders that the specification names. */
const BUNDLE_FOLDER = /^(?:scripts|references|assets)\//;
const PATH =
  /(?<=^|[\s`"'(@]|[\s(]\*\*)(\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT)\}?\/|\{baseDir\}\/)?((?:[\p{L}\p{N}_.-]{1,100}\/){0,20}[\p{L}\p{N}_.-]{1,100}\.[A-Za-z][A-Za-z\d]{0,9})(?![\p{L}\p{N}_/<{$[-]|\.[\w*<{$]|\*[^*])/gmu;
const PLACEHOLDER =
  /[{}<>[\]$*|…]|^[@~%:/]|\.{3}|(?:^|\/)(?:path\/to\/|(?:foo|bar|xxx?|your[-_][\w-]+|my[-_][\w-]+|(?:file|script)[-_]?name|name)\.)/i;
/** Before a path: it is an example, may be missing, or is yet to be made. */
const EXCUSES_BEFORE = [
  /\b(?:e\.g\.|(?:for (?:example|instance)|such as|would|could)\b|examples?\W{0,2}:\W*$)/i,
  /\b(?:if|whether)(?: \w+){0,2}\W*$/i,
  /\b(?:creat(?:e|es|ing)|add|put|place)\W+(?:\w+\W+){0,3}$/i,
  /\b(?:writ(?:e|es|ing|ten)|sav(?:e|es|ed|ing)|output|generat(?:e|es|ed)|stored?)\b(?:[^.`]*\b(?:to|as|in|into|at))?\W*$/i,
  /(?:\S >>?|\s-o|\s--out\w*|\btouch|\btee)[ =]?["']?$/,
];
const EXCUSE_AFTER = /^\W{0,5}(?:if|when) (?:it |there|present)/;
const SHELL = /^(?:(?:ba|z)?sh|shell|console|powershell|pwsh|bat|cmd)$/i;
const RUNS = /(?:\b(?:python3?|node|(?:ba|z)?sh|ruby|pwsh|tsx|bun|run|source) +["']?|^\s*\$ )$/;
const MOST_CONTEXT = 200;

/** The files that a SKILL.md names, and that neither its folder nor the project has. */
export function missingFileFaults(
  document: Document,
  skill: InstructionFile,
  tree: Tree,
  files: ProjectFiles,
): Report[] {
  const home = folderOf(skill.path);
  const exists = (path: string): boolean => (entryAt(tree, path)?.kind ?? "other") !== "other";
  const hasFolderOf = (path: string): boolean =>
    path.includes("/") && exists(posix.join(home, path.split("/", 1).join()));
  const named = pathsIn(document, home).filter(
    ({ path, isCertain }) => isCertain || BUNDLE_FOLDER.test(path) || hasFolderOf(path),
  );
  const reported = new Set<string>();
  return [...linksIn(document), ...named].flatMap(({ at, path, isCertain }): Report[] => {
    const wanted = posix.join(home, path).replace(/\/$/, "");
    if (reported.has(path) || PLACEHOLDER.test(path) || path.startsWith("..") || exists(wanted)) return [];
    const isFoundAbove = foldersDownTo(home).some((above) => exists(posix.join(above, path).replace(/\/$/, "")));
    if (isFoundAbove || files.isLeftOutBeside(wanted, skill.path)) return [];
    // It may be another skill's, or a package's.
    if (!isCertain && !hasFolderOf(path) && files.hasEnding(path)) return [];
    reported.add(path);
    // A skill that is yet to be installed may mean a file of the project that it will serve.
    const severity = isCertain || hasFolderOf(path) || skill.role !== "loose-skill" ? "error" : "warning";
    const hint = files.hintFor(wanted);
    return [
      {
        at,
        severity,
        message: `The skill has no ${quoted(path)}, so the agent cannot open or run it${hint && `.${hint}`}`,
      },
    ];
  });
}

function linksIn(document: Document): Mention[] {
  return linksOf(document).flatMap((link) => {
    const written = link.form === "autolink" || missingScheme(link.url) ? undefined : localAddress(link.url)?.path;
    // `[text](url)` shows a form.
    if (!written || !/[./]/.test(written)) return [];
    const path = posix.normalize(written);
    return path === "./" || (!BUNDLE_FOLDER.test(path) && /\be\.g\.|\bexample:/i.test(leadOf(document, link.start)))
      ? []
      : { at: link, path, isCertain: true };
  });
}

function pathsIn(document: Document, home: string): Mention[] {
  return [...document.text.matchAll(PATH)].flatMap((match) => {
    const { 1: variable, 2: written = "", index } = match;
    const leaf = document.leafAt(index);
    const lead = leadOf(document, index);
    if (!leaf || leaf.type === "html" || closest(leaf, "link", "linkReference")) return [];
    const at = spanOfMatch(match);
    const rest = document.text.slice(at.end, at.end + MOST_CONTEXT);
    if (EXCUSES_BEFORE.some((excuse) => excuse.test(lead)) || EXCUSE_AFTER.test(rest)) return [];
    const isRun = RUNS.test(lead) || (lead.trim() === "" && written.startsWith("./"));
    if (leaf.type === "code" && !(leaf.lang ? SHELL.test(leaf.lang) : isRun)) return [];
    const path = posix.normalize(written);
    const isFromRoot = home !== "" && path.startsWith(`${home}/`);
    return {
      at,
      path: isFromRoot ? path.slice(home.length + 1) : path,
      isCertain: isFromRoot || variable !== undefined,
    };
  });
}

/** What stands before `offset` on its line. */
function leadOf({ text, lines }: Document, offset: number): string {
  return text.slice(Math.max(lines.at(offset).start, offset - MOST_CONTEXT), offset);
}
