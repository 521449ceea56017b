import { type Document, perDocument } from "../../document/document.ts";
import type { Span } from "../../document/span.ts";
import { defineRule, type Report } from "../../engine/rule.ts";
import type { Import, InstructionFile, ProjectPaths } from "../../engine/surroundings.ts";
import { quoted } from "../../engine/wording.ts";
import { checkFile, neighbourHint, splitPath } from "./instruction-file.ts";

export const deadImport = defineRule({
  id: "dead-import",
  severity: "error",
  cause: "other",
  fixes: [],
  summary: "An `@path` import that loads nothing",
  why: "The agent goes on without the text. The file is missing, or lies more hops away than the tool follows. Mentions, npm scopes, decorators, files that git ignores and paths outside the project are left alone.",
  examples: [
    {
      path: "CLAUDE.md",
      files: { "docs/style.md": "Use tabs.\n" },
      bad: "Follow @docs/styles.md.\n",
      good: "Follow @docs/style.md.\n",
    },
  ],
  check: checkFile((document, file) =>
    file.imports.flatMap(
      (found) =>
        (found.target === undefined ? missingFile(document, file, found) : tooManyHops(file, found, found.target)) ??
        [],
    ),
  ),
});

export const circularImport = defineRule({
  id: "circular-import",
  severity: "warning",
  cause: "other",
  fixes: [],
  summary: "An `@path` import that leads back to its own file",
  why: "The tool breaks the circle where it meets it, so that import does nothing. Often another file was meant.",
  examples: [{ path: "CLAUDE.md", bad: "Keep @CLAUDE.md short.\n", good: "Keep `CLAUDE.md` short.\n" }],
  check: checkFile((_, { imports, importGraphs }) =>
    imports.flatMap((found) => {
      const circle = importGraphs.find(({ circles }) => circles.has(found))?.circles.get(found);
      if (!circle) return [];
      return {
        at: withAtSign(found),
        message: `This import closes a circle (${circle.join(" → ")}), so it loads nothing`,
      };
    }),
  ),
});

function withAtSign({ start, end }: Import): Span {
  return { start: start - 1, end };
}

function tooManyHops({ importGraphs }: InstructionFile, found: Import, target: string): Report | undefined {
  const graph = importGraphs.find(({ files }) => !files.has(target));
  if (!graph) return undefined;
  const message = `${graph.tool} follows imports for ${graph.maxHops} hops and this is one more, so ${quoted(found.path)} is not loaded`;
  return { at: withAtSign(found), message };
}

function missingFile(document: Document, file: InstructionFile, found: Import): Report | undefined {
  const { path, uses, importGraphs, project } = file;
  const fromOwnFolder = importGraphs.length > 0 && missingFrom(splitPath(path).folder, document, file, found);
  if (fromOwnFolder) return fromOwnFolder;
  // Cursor starts from the root, and also finds a file by its name alone.
  const isCursors = uses.some(({ role }) => role === "cursor-rule" || role === "cursorrules");
  const fromRoot = isCursors && missingFrom("", document, file, found);
  return fromRoot && !project.hasEnding(project.join(found.path)) ? fromRoot : undefined;
}

/** For a tool that starts the path from the folder `base`. */
function missingFrom(
  base: string,
  document: Document,
  { path, project }: InstructionFile,
  found: Import,
): Report | undefined {
  const wanted = project
    .join(found.path.startsWith("../") ? splitPath(path).folder : base, found.path)
    .replace(/\/$/, "");
  const isInProject = !/^\.\.(?:$|\/)|^\.$/.test(wanted);
  if (!isInProject || isOtherUseOfAt(document, found) || !looksLikeFile(found.path, base, project)) return undefined;
  const isPersonal = /\.local\.\w+$/.test(wanted) || project.isUntracked(wanted, path);
  if (project.kindOf(wanted) || isPersonal) return undefined;
  const fromRoot = project.join(found.path);
  const hint =
    project.kindOf(fromRoot) === "file"
      ? `. An import starts from its own file: write ${quoted(`@${project.relative(base, fromRoot)}`)}.`
      : neighbourHint(project, wanted);
  return { at: withAtSign(found), message: `${quoted(wanted)} does not exist, so this import loads nothing${hint}` };
}

/** `@~/notes.md`, a bundler's `@/lib/a.ts`, a web address, or a placeholder such as `@path/to/a.md`. */
const NO_PROJECT_PATH = /^[~/]|[{}$%|:=@…]|\.{3}|(?:^|\/)path\/to\/|^(?:file(?:name)?|path)\.\w+$/;
const PACKAGE_COMMAND = /\b(?:npx|bunx|(?:npm|pnpm|yarn|bun) (?:i|install|add|dlx))(?: -[\w-]+)* @([\w-]+\/[\w.-]+)/g;

const packagesIn = perDocument(({ text }) => new Set([...text.matchAll(PACKAGE_COMMAND)].map(([, name]) => name)));

function isOtherUseOfAt(document: Document, { path, start, end }: Import): boolean {
  const { text } = document;
  // `curl -d @body.json`
  const isArgument = /\s--?[\w-]+ @$/.test(text.slice(Math.max(0, start - 30), start));
  // `@response.json()` and `@docs/*.md`, but not `**@a.md**`.
  const goesOn = /^[(<[*]\S/.test(text.slice(end, end + 2).replace(/^\*[*\W]/, ""));
  // `@acme/design.md` in a text that also has `npx @acme/design.md`.
  const isPackage = packagesIn(document).has(path);
  return NO_PROJECT_PATH.test(path) || isArgument || goesOn || isPackage;
}

const DOCUMENT = /[^/]\.(?:md[cx]?|markdown|txt|rst)$/i;
const DATA = /[^/]\.(?:jsonc?|ya?ml|toml)$/;
const CODE =
  /[^/]\.(?:[cm]?[jt]sx?|py|rb|rs|go|java|kt|swift|php|cs|[ch](?:pp)?|sh|sql|prisma|graphql|proto|vue|s?css|html|xml|csv)$/;

/** As against `@alice`, `@vue.js` or `@types/node`. */
function looksLikeFile(path: string, base: string, project: ProjectPaths): boolean {
  if (/^\.\.?\//.test(path) || DOCUMENT.test(path)) return true;
  // `@README` or `@docs/guide`.
  const lacksOnlyEnding = project.kindOf(project.join(base, `${path}.md`)) === "file";
  const [first = "", ...rest] = path.split("/");
  if (rest.length === 0) return DATA.test(path) || (/^[A-Z_]+$/.test(path) && lacksOnlyEnding);
  const startsInProject = [base, ""].some((folder) => project.kindOf(project.join(folder, first)) === "folder");
  return startsInProject && (DATA.test(path) || CODE.test(path) || lacksOnlyEnding);
}
