import type { Report } from "../../../engine/rule.ts";
import { quoted } from "../../../engine/wording.ts";
import { memoised } from "../../../workspace/memo.ts";
import { canonical, globWithin, isTractable, matcherOf } from "../globs.ts";
import type { Entries } from "./entries.ts";
import type { InstructionFile } from "./inventory.ts";
import type { ProjectFiles } from "./project-files.ts";

/** Tries each glob once, however many rules have it. */
export class GlobCheck {
  constructor(private readonly files: ProjectFiles) {}

  private readonly matches = memoised((glob: string): boolean => this.files.some(matcherOf([glob])));

  faults(entries: Entries, key: string, { role, folder }: InstructionFile): Report[] {
    const isUnused =
      (role === "cursor-rule" && entries.flag("alwaysApply")) ||
      (role === "windsurf-rule" && /^(?:always_on|model_decision|manual)\b/.test(entries.text("trigger")));
    const globs = isUnused ? [] : entries.globs(key);
    const spans = entries.spansOf(key, globs);
    const matchesHere = (glob: string): boolean => this.matches(globWithin(folder, glob));
    return spans.flatMap((at, index) => {
      const glob = globs[index] as string;
      if (
        glob.startsWith("!") ||
        !isTractable(glob) ||
        matchesHere(glob) ||
        this.isForUntracked(globWithin(folder, glob))
      )
        return [];
      const meant = likelySlips(glob, folder).find(matchesHere);
      const place = folder === "" ? "" : ` in ${folder}/`;
      const hint = meant ? `. Did you mean ${quoted(meant)}?` : "";
      return { at, message: `${quoted(glob)} matches no file${place}, so it never loads these instructions${hint}` };
    });
  }

  private isForUntracked(glob: string): boolean {
    return canonical([glob]).some((each) => this.files.isUntracked(each.replace(/\*+/g, "x")));
  }
}

function likelySlips(glob: string, folder: string): string[] {
  const slashed = glob.replace(/\\(?=[\w*])/g, "/");
  return [
    slashed,
    glob.replace(/[[\]]/g, "\\$&"),
    ...(folder !== "" && glob.startsWith(`${folder}/`) ? [glob.slice(folder.length + 1)] : []),
    ...(glob.includes("*") ? [] : [`${glob.replace(/\/$/, "")}/**`]),
    ...(/^\.\w+$/.test(glob) ? [`**/*${glob}`] : []),
    glob.replace(/(?<=^|\/)(?<!\*\*\/)\*{1,2}(?=[^/*]+$)/, "**/*"),
    `**/${glob.replace(/^\.?\//, "")}`,
  ];
}
