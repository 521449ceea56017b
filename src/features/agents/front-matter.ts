import { Document, isMap, parseDocument, visit } from "yaml";
import { findFrontMatter } from "../../document/front-matter.ts";
import { DEFAULT_LIMITS, enforceMetadataNesting } from "../../document/limits.ts";
import { Fields } from "../../rules/instructions/fields.ts";
import { FileError } from "../../workspace/errors.ts";

const YAML_OPTIONS = { lineWidth: 0, flowCollectionPadding: false };
const UNCLOSED = /^---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*(?:description|globs|alwaysApply|paths|applyTo|trigger|name):/;

export function splitFrontMatter(saved: string): { fields: Fields; body: string } {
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
  const isValid = isMap(own.contents) && own.errors.length === 0 && !hasAlias(own);
  const document = isValid
    ? own
    : new Document(Object.fromEntries(fields.keys.map((key) => [key, intendedValue(fields, key)])));
  const changes = Object.entries(values).filter(([key, value]) => `${document.get(key)}`.trim() !== `${value}`);
  if (isValid && changes.length === 0) return original;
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

/** YAML would misread `paths: *.ts` and `argument-hint: [issue] [priority]`. */
function intendedValue(fields: Fields, key: string): unknown {
  return key === "paths" ? fields.globs(key) : key === "argument-hint" ? fields.text(key) : fields.value(key);
}
