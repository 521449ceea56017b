import { posix } from "node:path";
import { type ParseError, parse } from "jsonc-parser";
import { Lines } from "../../../document/lines.ts";
import { FileError } from "../../../workspace/errors.ts";
import { type Context, type Importing, whyIn } from "./context.ts";
import type { Sources } from "./sources.ts";

const SETTINGS = ".gemini/settings.json";

export const GEMINI_IMPORTS: Importing = { hops: 5 };

/** What the project calls its context files. */
export function geminiNames(sources: Sources): string[] {
  const setting = sources.attempt(SETTINGS, () => fileNameIn(sources.text(SETTINGS) ?? ""));
  const names = [setting].flat().filter((name): name is string => typeof name === "string" && name !== "");
  return names.length > 0 ? names : ["GEMINI.md"];
}

function fileNameIn(json: string): unknown {
  const errors: ParseError[] = [];
  const settings: { context?: { fileName?: unknown } } | undefined = parse(json, errors, { allowEmptyContent: true });
  if (!errors[0]) return settings?.context?.fileName;
  const line = new Lines(json).numberAt(errors[0].offset);
  throw new FileError(`line ${line} is not valid JSON, so Gemini CLI's defaults were assumed. Correct it.`);
}

export function loadGemini(context: Context): void {
  const names = geminiNames(context.sources);
  for (const folder of context.subject.folders) {
    for (const name of names) context.loadFile(posix.join(folder, name), whyIn(folder), GEMINI_IMPORTS);
    for (const name of ["GEMINI.md", "AGENTS.md"].filter((other) => !names.includes(other)))
      context.omit(posix.join(folder, name), "not named by the setting context.fileName");
  }
  context.offerSkillsIn(".gemini/skills", ".agents/skills");
  context.heedIgnoreFile(".geminiignore");
}
