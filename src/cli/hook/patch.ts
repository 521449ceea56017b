import type { EditedFile, Replacement } from "../../features/hook/edited-file.ts";

/** The lines of one hunk of a diff, each behind its sign. */
export function replacementOf(lines: readonly string[]): Replacement {
  const without = (sign: string): string =>
    lines
      .filter((line) => !line.startsWith(sign) && !line.startsWith("\\"))
      .map((line) => line.slice(1))
      .join("\n");
  return { before: without("+"), after: without("-") };
}

/** The files that a patch of Codex leaves behind, with their paths as written. */
export function filesOfPatch(patch: string): EditedFile[] {
  return patch
    .replaceAll("\r\n", "\n")
    .split(/^(?=\*\*\* (?:(?:Add|Update|Delete) File: |End Patch))/m)
    .flatMap((section): EditedFile[] => {
      const [, action, path = "", movedTo, body = ""] =
        /^\*\*\* (Add|Update) File: (.+)\n?(?:\*\*\* Move to: (.+)\n?)?([\s\S]*)/.exec(section) ?? [];
      if (!action) return [];
      if (action === "Add") return [{ path: path.trim(), original: "" }];
      const hunks = body.split(/^(?:@@.*|\*\*\* End of File)\n?/m).filter((hunk) => /^[-+]/m.test(hunk));
      return [
        {
          path: (movedTo ?? path).trim(),
          replacements: hunks.map((hunk) => replacementOf(hunk.replace(/\n$/, "").split("\n"))),
        },
      ];
    });
}
