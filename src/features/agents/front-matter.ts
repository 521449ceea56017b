import { Document, isMap, parseDocument, visit } from "yaml";
import { findFrontMatter } from "../../document/front-matter.ts";
import { DEFAULT_LIMITS, enforceMetadataNesting } from "../../document/limits.ts";
import { FileError } from "../../workspace/errors.ts";
import { splitGlobs } from "./globs.ts";

const YAML_OPTIONS = { lineWidth: 0, flowCollectionPadding: false };
const UNCLOSED = /^---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*(?:description|globs|alwaysApply|paths|applyTo|trigger|name):/;

/** Front matter as agents read it: key by key, so that what YAML refuses in one value spoils no other. */
export class Fields {
  /** From behind each key's colon to the next key. */
  private readonly written = new Map<string, string>();

  private readonly asked = new Set<string>();

  constructor(readonly raw: string) {
    const margin = /^ */.exec(raw.replace(/^(?:[ \t]*(?:#.*)?\n)*/, ""))?.[0];
    const keys = [...raw.matchAll(new RegExp(String.raw`^${margin}["']?([\w-]+)["']?[ \t]*:`, "gm"))];
    for (const [at, { 0: lead, 1: key = "", index }] of keys.entries())
      this.written.set(key, raw.slice(index + lead.length, keys[at + 1]?.index));
  }

  get keys(): string[] {
    return [...this.written.keys()];
  }

  /** Those that nothing has asked for yet. */
  get unread(): string[] {
    return this.keys.filter((key) => !this.asked.has(key));
  }

  private source(key: string): string | undefined {
    this.asked.add(key);
    return this.written.get(key);
  }

  value(key: string): unknown {
    const written = this.source(key);
    return written === undefined ? undefined : (parsed(written) ?? unquoted(written));
  }

  text(key: string): string {
    const written = this.source(key) ?? "";
    // YAML would cut "Use #1" short, and make a list of "[beta] rules".
    const value = /^\s*["'|>]/.test(written) ? parsed(written) : undefined;
    return typeof value === "string" ? value.trim() : unquoted(written).replace(/^(?:null|~)$/, "");
  }

  flag(key: string): boolean {
    return /^(?:true|yes|on)\b/i.test(this.text(key));
  }

  isList(key: string): boolean {
    return /^\s*(?:\[|- )/.test(this.source(key)?.replace(/^[ \t]*#.*$/gm, "") ?? "");
  }

  /** Bare, quoted or as a list. */
  globs(key: string): string[] {
    const written = this.source(key) ?? "";
    const value = parsed(written);
    if (typeof value === "string") return value.split("\n").flatMap(splitGlobs);
    if (Array.isArray(value) && value.every((glob) => typeof glob === "string" && glob !== ""))
      return value.flatMap(splitGlobs);
    const lines = written.split("\n").map((line) => line.replace(/(?:^|\s)#.*/, "").replace(/^\s*-(?: |$)/, ""));
    const list = lines.join(",").replace(/^[\s,]+|(?<![\s,])[\s,]+$/g, "");
    return splitGlobs(list.replace(/^\[(?![^[,]*\].)(.*)\]$|^(?:null|~)$/s, "$1"));
  }
}

function parsed(written: string): unknown {
  const document = parseDocument(`key: ${written}`, { logLevel: "silent" });
  try {
    return document.errors.length > 0 || document.warnings.length > 0 ? undefined : document.toJS().key;
  } catch {
    // `*.ts` is an alias of an anchor that does not exist.
    return undefined;
  }
}

function unquoted(written: string): string {
  const lines = written.split("\n").filter((line, index) => index === 0 || !line.startsWith("#"));
  return lines
    .map((line) => line.trim())
    .filter(Boolean)
    .join(" ")
    .replace(/^(["'])(.*)\1$/, "$2");
}

export interface Parts {
  readonly fields: Fields;
  readonly body: string;
}

export function splitFrontMatter(saved: string): Parts {
  // Blank lines above it are a slip, which must not make a scoped rule always-on.
  const text = saved.replace(/^\s*\n(?=---)/, "");
  const found = findFrontMatter(text);
  if (found?.format !== "yaml") {
    // Read as text, a scoped rule would be always on.
    if (UNCLOSED.test(text)) throw new FileError('its front matter is never closed. End it with a line of "---".');
    return { fields: new Fields(""), body: trimmed(text) };
  }
  const raw = text.slice(found.body.start, found.body.end);
  enforceMetadataNesting(raw, DEFAULT_LIMITS);
  return { fields: new Fields(raw), body: trimmed(text.slice(found.end)) };
}

/** With `\n` line ends, and no space around it but the indent that makes a first line code. */
export function trimmed(text: string): string {
  const lines = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .trimEnd();
  const start = lines.search(/\S|$/);
  const indent = lines.slice(lines.lastIndexOf("\n", start) + 1, start);
  return (/ {4}|\t/.test(indent) ? indent : "") + lines.slice(start);
}

/** `yaml` is empty, or ends in a line end. */
export function withFrontMatter(yaml: string, content: string): string {
  const body = trimmed(content);
  // A body that opens like front matter must not be taken for it.
  const head = yaml === "" && !body.startsWith("---") ? "" : `---\n${yaml}---\n`;
  return head + (head && body && "\n") + (body && `${body}\n`);
}

/** As YAML that any parser reads. `original` gives the other keys, their order and the comments. */
export function toYaml(values: Readonly<Record<string, unknown>>, original = ""): string {
  const fields = new Fields(original);
  const own = parseDocument(original, { logLevel: "silent" });
  const isSound = isMap(own.contents) && own.errors.length === 0 && !hasAlias(own);
  const document = isSound
    ? own
    : new Document(Object.fromEntries(fields.keys.map((key) => [key, soundValue(fields, key)])));
  const changes = Object.entries(values).filter(([key, value]) => `${document.get(key)}`.trim() !== `${value}`);
  if (isSound && changes.length === 0) return original;
  for (const [key, value] of changes) {
    if (value === undefined) document.delete(key);
    else document.set(key, document.createNode(value));
  }
  return isMap(document.contents) && document.contents.items.length === 0 ? "" : document.toString(YAML_OPTIONS);
}

/** `*.ts`, in a list too, is a glob that YAML takes for an alias. */
function hasAlias(document: Document): boolean {
  let isFound = false;
  visit(document, {
    Alias() {
      isFound = true;
    },
  });
  return isFound;
}

function soundValue(fields: Fields, key: string): unknown {
  return key === "paths" ? fields.globs(key) : key === "argument-hint" ? fields.text(key) : fields.value(key);
}
