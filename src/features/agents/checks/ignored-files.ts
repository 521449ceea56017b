import { posix } from "node:path";
import { quoted } from "../../../engine/wording.ts";
import { ignoredFile } from "../../../rules/instructions.ts";
import { folderOf } from "../items.ts";
import type { Sources } from "../loading/sources.ts";
import { type Fault, firstLineOf } from "./fault.ts";
import { type InstructionFile, SKILL_PLACES } from "./inventory.ts";

const RULE_FOLDERS = [
  { place: ".cursor/rules", tool: "Cursor", strays: /\.md$/, ending: ".mdc" },
  { place: ".claude/rules", tool: "Claude Code", strays: /\.mdc$/, ending: ".md" },
  { place: ".github/instructions", tool: "Copilot", strays: /(?<!\.instructions)\.md$/, ending: ".instructions.md" },
];

/** Files that lie where a tool looks, under a name that it passes over. */
export function ignoredFileFaults(
  sources: Sources,
  folders: readonly string[],
  files: readonly InstructionFile[],
): Fault[] {
  const readers = files.filter(({ role }) => role !== "bundled");
  const known = new Set(files.map(({ path }) => sources.real(path)));
  const isUsed = (path: string): boolean =>
    /\/README\.md$/i.test(path) ||
    known.has(sources.real(path)) ||
    readers.some((file) => sources.text(file.path)?.includes(posix.basename(path)));
  const fault = (path: string, message: string): Fault => ({
    rule: ignoredFile,
    path: sources.real(path),
    at: firstLineOf(sources.text(path) ?? ""),
    message,
  });
  return folders.flatMap((folder) => [
    ...RULE_FOLDERS.flatMap(({ place, tool, strays, ending }) =>
      sources
        .filesUnder(posix.join(folder, place), strays)
        .filter((path) => !isUsed(path))
        .map((path) => {
          const name = posix.basename(path).replace(strays, ending);
          return fault(
            path,
            `${tool} loads only ${ending} files from ${place}, and ignores this one. Rename it ${quoted(name)}`,
          );
        }),
    ),
    ...SKILL_PLACES.flatMap((place) => sources.filesUnder(posix.join(folder, place), /^skill\.md$/i))
      .filter((path) => !known.has(sources.real(path)) && !sources.hasFile(`${folderOf(path)}/SKILL.md`))
      .map((path) => fault(path, 'A skill is found only by the name "SKILL.md", in capitals. Rename this file')),
  ]);
}
