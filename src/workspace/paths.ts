import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, sep } from "node:path";

/** Relative, and with `/` on every system. */
export function relativePath(from: string, to: string): string {
  const route = routeBelow(from, to) ?? relative(from, to);
  return sep === "/" ? route : route.replaceAll(sep, "/");
}

/** A fast path for `relative`, which resolves both paths: `path` starts with `folder`, and has no `.`, `..` or `//`. */
function routeBelow(folder: string, path: string): string | undefined {
  const route = path[folder.length] === sep && path.startsWith(folder) ? path.slice(folder.length + 1) : undefined;
  return folder === "" || route === undefined || /(?:^|[/\\])(?:\.{0,2})(?:[/\\]|$)/.test(route) ? undefined : route;
}

/** As `join`, without its cost, for a normalised folder and a plain name. */
export function childOf(folder: string, name: string): string {
  return folder.endsWith(sep) ? folder + name : folder + sep + name;
}

export function isInside(folder: string, path: string): boolean {
  const route = routeBelow(folder, path) ?? relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** `folder` and every folder above it, nearest first. */
export function upwards(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...upwards(parent)];
}

/** The deepest folder that is or holds each of `folders`. */
export function commonFolder([first, ...others]: readonly string[]): string | undefined {
  return first && upwards(first).find((folder) => others.every((other) => isInside(folder, other)));
}

export const MARKDOWN_EXTENSIONS = ["md", "markdown", "mdown", "mkd", "mdx", "mdc", "qmd"];
const MARKDOWN_NAME = new RegExp(`\\.(?:${MARKDOWN_EXTENSIONS.join("|")})$`, "i");

export function isMarkdownName(name: string): boolean {
  return MARKDOWN_NAME.test(name);
}

/** Markdown too, although a walk does not look for them. */
const RARER_EXTENSION = /\.(?:mkdn|mkdown|mdwn|mdte?xt|rmd|jmd|livemd|markdoc)$/i;
/** Instructions for agents, whose names have no Markdown extension. */
const KNOWN_NAME = /(?:^|[/\\])(?:\.(?:cursor|windsurf|cline|roo)rules|\.goosehints|llms(?:-full)?\.txt)$/;

/** Whether its name alone shows that a file is Markdown. */
export function isKnownAsMarkdown(path: string): boolean {
  return isMarkdownName(path) || RARER_EXTENSION.test(path) || KNOWN_NAME.test(path);
}

/** Programs, data and images. They never count as Markdown, even when they are named with --as-markdown. */
export const OTHER_FORMATS =
  /\.(?:[cm]?[jt]sx?|json\w?|ya?ml|toml|lock|html?|s?css|xml|svg|vue|svelte|py|rb|rs|go|java|kt|swift|cs|php|[ch](?:pp)?|cc|sh|sql|csv|rst|tex|ipynb|png|jpe?g|gif|pdf|docx)$/i;

/** Where proofmark keeps what it knows of the user's projects. */
export function stateFolder({ XDG_STATE_HOME = "", LOCALAPPDATA } = process.env): string {
  if (isAbsolute(XDG_STATE_HOME)) return join(XDG_STATE_HOME, "proofmark");
  return join((process.platform === "win32" && LOCALAPPDATA) || join(homedir(), ".local", "state"), "proofmark");
}
