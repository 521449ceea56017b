// Writes what a build finds, fixes and converts in folders of real Markdown, one file for each job.
// Two builds behave the same if `diff -r` finds no difference between their snapshots.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, every: { type: "string", default: "1" } },
});
const [dist, output, ...folders] = positionals.map((path) => resolve(path));
if (folders.length === 0) {
  console.error("Usage: node bench/snapshot.mjs DIST OUTPUT FOLDER... [--only JOB_PATTERN] [--every NTH_FILE]");
  process.exit(2);
}

const { check, clean, convert, createHealer, fix, validate } = await import(pathToFileURL(join(dist, "index.js")));

const PROFILES = ["recommended", "portable", "agent", "aix"];
const SITES = ["docusaurus", "starlight", "vitepress", "mkdocs", "jekyll", "hugo", "myst", "quarto"];
const TARGETS = [...SITES, "github", "commonmark", "npm", "pypi", "mdx", "pandoc", "obsidian", "prompt"];
const CHATS = ["slack", "discord", "telegram", "teams", "jira", "confluence", "notion", "text"];
const STYLES = [
  { lineWrap: 80, linkStyle: "reference", headingCase: "title", emphasisMarker: "_", listMarker: "*" },
  { lineWrap: "sentence", linkStyle: "inline", fenceMarker: "tildes", tableStyle: "compact", rawHtml: "forbid" },
  { lineWrap: "none", frontmatterFormat: "toml", hardBreak: "html", listNumbering: "ones", numberSuffix: ")" },
];

const each = (names, job) => Object.fromEntries(names.map(job));
const inTurn = (choices, index) => choices[index % choices.length];

function healInChunks(text) {
  const healer = createHealer();
  return (text.slice(0, 3000).match(/[\s\S]{1,97}/g) ?? []).map((chunk) => healer.push(chunk));
}

/** Each takes one file. Where there are many choices, the files take them in turn. */
const LIBRARY_JOBS = {
  ...each(PROFILES, (profile) => [`check-${profile}`, (text, path) => check(text, { path, profile })]),
  ...each(PROFILES.slice(0, 3), (profile) => [`fix-${profile}`, (text, path) => fix(text, { path, profile })]),
  "fix-unsafe": (text, path) => fix(text, { path, unsafe: true }),
  "fix-targets": (text, _, index) => fix(text, { targets: inTurn(TARGETS, index), unsafe: true }),
  "fix-styles": (text, _, index) => fix(text, { profile: "portable", style: inTurn(STYLES, index), unsafe: true }),
  "check-cites": (text) => check(text, { profile: "portable", lintTool: "markdownlint" }),
  clean: (text) => clean(text),
  validate: (text) => validate(text, { copy: { text: convert(text, { to: "html" }).text } }),
  heal: healInChunks,
  "convert-html": (text) => convert(text, { to: "html" }),
  "convert-from-html": (text) => convert(convert(text, { to: "html" }).text, { from: "html", to: "markdown" }),
  ...each(CHATS, (to) => [`convert-chat-${to}`, (text) => convert(text, { to })]),
  "convert-mdx": (text) => convert(text, { to: "mdx" }),
  "convert-to-targets": (text, path, index) => convert(text, { path, to: inTurn(TARGETS, index) }),
  "convert-from-sites": (text, _, index) => convert(text, { from: inTurn(SITES, index), to: "github" }),
};

/** Each takes one folder, so that detection, configs and the links between files count too. None of them writes. */
const COMMAND_JOBS = {
  "command-check": ["check", "--json", "."],
  "command-fix": ["fix", "--dry-run", "."],
  "command-agents-check": ["agents", "check", "--json"],
  "command-agents-discover": ["agents", "discover", "--json"],
};

const isPicked = (_, index) => index % Number(values.every) === 0;
const listed = (folder, options) =>
  readdirSync(folder, { withFileTypes: true, ...options })
    .map((entry) => ({ entry, path: join(entry.parentPath, entry.name) }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));

const files = folders
  .flatMap((folder) => listed(folder, { recursive: true }))
  .filter(({ entry }) => entry.isFile() && /\.(?:md|mdx|mdc)$/.test(entry.name))
  .filter(isPicked)
  .map(({ path }) => path);
const projects = folders.flatMap((folder) => listed(folder)).filter(({ entry }) => entry.isDirectory());

function runLibrary(job) {
  return files.map((path, index) => {
    try {
      return `${path}\n${JSON.stringify(job(readFileSync(path, "utf8"), basename(path), index), null, 1)}\n`;
    } catch (error) {
      return `${path}\n${error}\n`;
    }
  });
}

function runCommand(words) {
  return projects.map(({ path }) => {
    const options = { cwd: path, encoding: "utf8", maxBuffer: Infinity };
    const { status, stdout, stderr } = spawnSync(process.execPath, [join(dist, "cli.cjs"), ...words], options);
    return `${path}: exit ${status}\n${stdout}${stderr}`;
  });
}

mkdirSync(output, { recursive: true });
for (const [name, job] of Object.entries({ ...LIBRARY_JOBS, ...COMMAND_JOBS })) {
  if (!new RegExp(values.only).test(name)) continue;
  const results = Array.isArray(job) ? runCommand(job) : runLibrary(job);
  writeFileSync(join(output, `${name}.txt`), results.join(""));
}
