import type { Document } from "../../document/document.ts";
import type { Span } from "../../document/span.ts";
import { defineRule } from "../../engine/rule.ts";
import type { Role } from "../../engine/surroundings.ts";
import { quoted } from "../../engine/wording.ts";
import { readFrontMatter, wrongType } from "./agent-front-matter.ts";
import { checkFile } from "./instruction-file.ts";

export const unmatchedGlob = defineRule({
  id: "unmatched-glob",
  severity: "warning",
  cause: "other",
  fixes: [],
  summary: "A rule's glob that matches no file",
  why: "It never loads the rule. The usual causes are a folder that has moved, and `*.ts`, which matches in the root only. Globs for what git ignores are left alone.",
  examples: [
    {
      path: ".cursor/rules/types.mdc",
      files: { "src/main.ts": "" },
      bad: "---\nglobs: *.ts\n---\n",
      good: "---\nglobs: **/*.ts\n---\n",
    },
  ],
  check: checkFile((document, { uses, project }) =>
    uses.flatMap(({ role, folder }) =>
      globsInUse(document, role).flatMap(({ glob, at }) => {
        if (glob.startsWith("!") || project.matchesFile(glob, folder) !== false || project.isForUntracked(glob, folder))
          return [];
        const meant = corrections(glob, folder).find((other) => project.matchesFile(other, folder));
        const place = folder === "" ? "" : ` in ${folder}/`;
        const hint = meant ? `. Did you mean ${quoted(meant)}?` : "";
        return { at, message: `${quoted(glob)} matches no file${place}, so it never loads these instructions${hint}` };
      }),
    ),
  ),
});

function globsInUse(document: Document, role: Role): { glob: string; at: Span }[] {
  const reading = readFrontMatter(document, role);
  const key = reading?.reader.globsKey;
  if (!reading || !key || reading.unreadable) return [];
  const { reader, fields } = reading;
  const loadsWithoutGlobs =
    (role === "cursor-rule" && fields.flag("alwaysApply")) ||
    (role === "windsurf-rule" && /^(?:always_on|model_decision|manual)\b/.test(fields.text("trigger")));
  if (loadsWithoutGlobs || wrongType(fields, key, reader)) return [];
  const globs = fields.globs(key);
  return fields.spansOf(key, globs).map((at, index) => ({ glob: globs[index] as string, at }));
}

/** What the author may have meant, the smallest change first. */
function corrections(glob: string, folder: string): string[] {
  return [
    // `src\*.ts`, as on Windows.
    glob.replace(/\\(?=[\w*])/g, "/"),
    // `app/[id]/*`, where the brackets are part of a name.
    glob.replace(/[[\]]/g, "\\$&"),
    // `web/*.ts` in a rule that lies in `web`.
    ...(folder !== "" && glob.startsWith(`${folder}/`) ? [glob.slice(folder.length + 1)] : []),
    // `src/app` for all that it holds.
    ...(glob.includes("*") ? [] : [`${glob.replace(/\/$/, "")}/**`]),
    // `.ts` for every such file.
    ...(/^\.\w+$/.test(glob) ? [`**/*${glob}`] : []),
    // `src/*.ts` or `src/**.ts` for any depth.
    glob.replace(/(?<=^|\/)(?<!\*\*\/)\*{1,2}(?=[^/*]+$)/, "**/*"),
    // `app/**` for a folder further down.
    `**/${glob.replace(/^\.?\//, "")}`,
  ];
}
