import { basename, dirname, join } from "node:path";
import { realPlace } from "./boundary.ts";
import { FileError } from "./errors.ts";
import { realPathOf } from "./file-tree.ts";
import { commonFolder, isInside, isKnownAsMarkdown, OTHER_FORMATS, relativePath } from "./paths.ts";
import type { Project } from "./project.ts";

/**
 * Whether a command may rewrite the file at `path` as Markdown: its name says so, or the user does, by `--as-markdown`
 * or the config's `as_markdown`. A symbolic link goes by the name of the file that would be written.
 */
export function isMarkdownFile({ options, configs }: Project, path: string): boolean {
  const real = realPathOf(path);
  if (isKnownAsMarkdown(real)) return true;
  return !OTHER_FORMATS.test(real) && (options.asMarkdown === true || configs.saysMarkdown(path));
}

/** These hold nothing else. */
const FIXTURE_FOLDER =
  /^(?:__(?:fixtures?|\w*snapshots|mocks)__|test[-_]?(?:data|fixtures|files|resources)|_?expected(?:[-_]?(?:outputs?|results?|files))?)$/i;
/** These do too, unless they are a topic, as in `docs/fixtures` or `.claude/commands/test`. */
const LIKELY_FIXTURE_FOLDER = /^[._]?(?:fixtures?|goldens?(?:[-_](?:files|outputs?))?|snapshots|test[-_]?cases)$/i;
const TEST_FOLDER = /^(?:__tests?__|(?:\w+[-_.])?tests|test|test[-_]?suites?|e2e)$/i;
const TOPICS_FOLDER =
  /^(?:docs?|documentation|content|wiki|blog|_?posts|guides?|notes|skills|\.claude|\.cursor|\.agents)$/i;
/** Within a test folder, as in `tests/cases` or `src/test/resources`. */
const SAMPLES_FOLDER = /^(?:cases|data|examples|expected|files|inputs?|outputs?|resources|samples)$/i;
/** As in `table.golden.md` or `expected.md`. */
const GOLDEN_NAME = /(?:[._](?:golden|expected|fixture|snap)|\.(?:approved|received|verified)|^golden|^expected)\.\w+$/;
/** As in `table-expected.md`, but not the end of a sentence, as in `works-as-expected.md`. */
const GOLDEN_ENDING = /(?<!(?:^|-)(?:as|is|are|was|were|be|than|not|what|when|i|we|you))-(?:expected|golden)\.\w+$/;
/** As in `expected_output.md` or `table-expected-2.md`. Among docs, it may be a page about the output. */
const LIKELY_GOLDEN_NAME = /(?:^|[-_.])(?:expected|golden)[-_.]?(?:(?:out(?:put)?|results?)(?:[-_.]?\d+)?|\d+)\.\w+$/;
/** RSpec's and Jasmine's samples. The rest of `spec`, and all of `specs`, may be a specification. */
const SPEC_SAMPLES = /(?:^|\/)spec\/(?:cases|data|files|inputs?|outputs?|samples|support)\//;
/** `README.md`, `AGENTS.md` or `TEST_PLAN.md`, which near the top of a test folder are about the tests. */
const GUIDE_NAME = /^(?:[A-Z][A-Z_-]+|[Rr]eadme)\.\w+$/;
const DEEPEST_GUIDE = 1;

/**
 * Whether a test may depend on the very bytes of the file, faults and all. Only a user who names such a file has
 * it rewritten.
 */
export function isFixture(project: Project, path: string): boolean {
  // The folders around a project say nothing of its files.
  const top = project.repositoryOf(dirname(path)) ?? commonFolder([project.root, dirname(path)]) ?? project.root;
  const routes = [relativePath(top, path), relativePath(realPathOf(top), realPathOf(path))];
  return project.configs.saysFixture(path) ?? routes.some(isFixtureRoute);
}

function isFixtureRoute(route: string): boolean {
  const folders = route.split("/").slice(0, -1);
  const name = basename(route);
  if (GOLDEN_NAME.test(name) || GOLDEN_ENDING.test(name)) return true;
  if (folders.some((folder) => FIXTURE_FOLDER.test(folder))) return true;
  const isAmongDocs = folders.some((folder) => TOPICS_FOLDER.test(folder));
  if (!isAmongDocs && (LIKELY_GOLDEN_NAME.test(name) || SPEC_SAMPLES.test(route))) return true;
  const first = folders.findIndex((folder) => TEST_FOLDER.test(folder) || LIKELY_FIXTURE_FOLDER.test(folder));
  if (first === -1) return false;
  const holdsSamples = folders
    .slice(first)
    .some((folder) => LIKELY_FIXTURE_FOLDER.test(folder) || SAMPLES_FOLDER.test(folder));
  const isTestSamples = holdsSamples && TEST_FOLDER.test(folders[first] ?? "");
  if (!isTestSamples && folders.slice(0, first).some((folder) => TOPICS_FOLDER.test(folder))) return false;
  return holdsSamples || !GUIDE_NAME.test(name) || folders.length - 1 - first > DEEPEST_GUIDE;
}

/**
 * Whether symbolic links take `path`, which need not exist, out of the project that it seems to be in, or into its
 * `.git`. Links come with a repository, so they must not choose which of the user's files is written.
 */
export function leadsOutside(project: Project, path: string): boolean {
  const real = realPlace(path);
  const roots = [project.root, project.rootOf(dirname(path)) ?? project.root].filter((root) => isInside(root, path));
  return roots.some((root) => {
    const realRoot = realPlace(root);
    return !real || !realRoot || !isInside(realRoot, real) || isInside(join(realRoot, ".git"), real);
  });
}

/** For a baseline, a log or a ledger. Only the user's own command line may name one outside the project. */
export function requireInProject(project: Project, path: string, namedBy: "user" | "config"): void {
  if (namedBy === "config" && !isInside(project.root, path))
    throw new FileError("it is outside the project, where no config may have a file written. Change it in the config.");
  if (leadsOutside(project, path))
    throw new FileError("it leads out of the project, into .git or nowhere. Remove the link, or name the real file.");
}
