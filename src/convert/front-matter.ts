import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import type { Document } from "../document/document.ts";
import type { Lose } from "./loss.ts";

/** Nothing if there is no front matter, or it is no valid mapping. */
export function frontMatterFields(document: Document): Record<string, unknown> | undefined {
  const { frontMatter } = document;
  if (!frontMatter) return undefined;
  const body = document.slice(frontMatter.body);
  try {
    const data: unknown =
      frontMatter.format === "yaml" ? parseYaml(body, { logLevel: "error", uniqueKeys: false }) : parseToml(body);
    return typeof data === "object" && !Array.isArray(data) ? { ...data } : undefined;
  } catch {
    return undefined;
  }
}

/** The wanted fields of the front matter that are text or lists of it. The other fields are reported. */
export function takeMetadata<Key extends string>(
  document: Document,
  wanted: readonly Key[],
  lose: Lose,
): Partial<Record<Key, string>> {
  const { frontMatter } = document;
  if (!frontMatter) return {};
  const fields = frontMatterFields(document);
  if (!fields) lose(frontMatter, "The front matter was left out");
  const taken: Partial<Record<Key, string>> = {};
  const left: string[] = [];
  for (const [key, value] of Object.entries(fields ?? {})) {
    const items: unknown[] = [value].flat().map((item) => (item instanceof Date ? item.toISOString() : item));
    const isText = items.every((item) => typeof item === "string" || typeof item === "number");
    if (isText && wanted.includes(key as Key)) taken[key as Key] = items.join(", ");
    else left.push(key);
  }
  if (left.length > 0) lose(frontMatter, `Front matter was left out: ${left.join(", ")}`);
  return taken;
}
