import { findingsOfEarlier, scopeSince } from "../../workspace/adoption/earlier-text.ts";
import type { History } from "../../workspace/adoption/history.ts";
import { newProblems } from "../../workspace/adoption/known-findings.ts";
import { committedText } from "../../workspace/git.ts";
import { LinkIndex } from "../../workspace/links/link-index.ts";
import type { Project } from "../../workspace/project.ts";
import { type EditedFile, undo } from "./edited-file.ts";

export interface EditScope {
  /** Together they leave what the edit brought in. */
  readonly histories: readonly History[];
  /** False where the edit's lines cannot be told from others like them, so that none may be changed. */
  readonly isCertain: boolean;
}

/** `text` is the file as it is now. */
export function scopeOfEdit(project: Project, { path, original, replacements }: EditedFile, text: string): EditScope {
  const undone = original === undefined && replacements ? undo(text, replacements) : undefined;
  const told = original ?? undone?.text;
  const isTold = original !== undefined || undone?.isCertain === true;
  // What the agent does not tell, the last commit narrows down.
  const committed = isTold ? undefined : committedText(path, project.encodingOf(path));
  const earlier = [told, committed].filter((version) => version !== undefined);
  return {
    histories: earlier.map((version) => historyOf(project, version)),
    isCertain: isTold || committed !== undefined || !replacements,
  };
}

function historyOf(project: Project, earlier: string): History {
  const links = new LinkIndex(project, project.disk);
  return {
    description: "there before the edit",
    newAmong: (path, problems, lines) =>
      problems.length === 0 ? problems : newProblems(problems, lines, findingsOfEarlier(project, links, path, earlier)),
    scopeFor: (_, text) => scopeSince(earlier, text),
  };
}
