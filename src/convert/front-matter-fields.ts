import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import type { Document } from "../document/document.ts";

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
