import { rmSync } from "node:fs";
import { posix } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { documents } from "../../support/documents.ts";
import { codes, project } from "./support.ts";

const SEED = Number(process.env.FUZZ_SEED ?? 20_261_225);
const RUNS = Number(process.env.FUZZ_RUNS ?? 1500) / 15;

const names = fc.constantFrom(
  "src",
  "web app",
  "[id]",
  "(shop)",
  "{a}",
  "文档",
  "a.b",
  "!x",
  "#1",
  "@scope",
  "rules",
  "it's",
  "ab: c",
  "-x",
);
const folders = fc.array(names, { maxLength: 3 }).map((parts) => parts.join("/"));
const lines = fc.constantFrom(
  "---",
  "paths: [x]",
  "alwaysApply: false",
  "globs: *.ts",
  "",
  "# Title",
  "Use tabs.",
  "```",
  "    code",
  "@someone",
  "LINK",
);
const bodies = fc
  .oneof(
    documents,
    fc.array(lines, { maxLength: 8 }).map((chosen) => chosen.join("\n")),
  )
  .map((text) => text.replace(/\r\n?/g, "\n").replaceAll("\uFEFF", "").trim())
  .filter((text) => text !== "");
const trees = fc.uniqueArray(fc.tuple(folders, bodies, fc.boolean()), {
  selector: ([folder]) => folder,
  minLength: 1,
  maxLength: 5,
});

describe.each(["claude", "cursor", "copilot", "gemini"])("AGENTS.md to %s and back", (format) => {
  it("keeps every instruction in its folder, and a second run changes nothing", async () => {
    await fc.assert(
      fc.asyncProperty(trees, async (tree) => {
        const files = tree.map(([folder, body, isFromWindows]) => {
          const text = `${body.replaceAll("LINK", `[guide](${posix.relative(`/${folder}`, "/docs/guide.md")})`)}\n`;
          return [
            posix.join(folder, "AGENTS.md"),
            text,
            isFromWindows ? `\uFEFF${text.replaceAll("\n", "\r\n")}` : text,
          ];
        });
        const space = project({
          "docs/guide.md": "",
          ...Object.fromEntries(files.map(([path, , saved]) => [path, saved])),
        });
        const changes = ({ written }) => written.filter(({ changed }) => changed);

        expect(codes(await space.convert("agentsmd", format))).toEqual([]);
        expect(changes(await space.convert("agentsmd", format))).toEqual([]);
        for (const [path] of files) rmSync(space.path(path));
        const back = await space.convert(format, "agentsmd");
        expect([codes(back), back.written.length]).toEqual([[], files.length]);
        for (const [path, text] of files) expect(space.read(path)).toBe(text);
        expect(changes(await space.convert(format, "agentsmd"))).toEqual([]);
      }),
      { seed: SEED, numRuns: RUNS },
    );
  });
});
