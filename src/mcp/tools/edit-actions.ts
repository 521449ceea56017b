import { z } from "zod";
import { SourceText } from "../../document/source-text.ts";
import { deleteSection } from "../../edit/delete-section.ts";
import { blankOver } from "../../edit/erasure.ts";
import { appendLines, insertLines, replaceAll, replaceLines, requireLines } from "../../edit/line-edits.ts";
import { moveSection, RELATIONS } from "../../edit/move-section.ts";
import { Refusal } from "../../edit/refusal.ts";
import { renameHeading } from "../../edit/rename-heading.ts";
import { writeSection } from "../../edit/write-section.ts";
import type { Plan } from "../../features/editing/edit-file.ts";
import { UsageError } from "../../workspace/errors.ts";
import * as fields from "../fields.ts";

const OPERANDS = {
  section: fields.name.optional().describe("As for read"),
  start_line: fields.line,
  end_line: fields.line,
  content: fields.text,
  title: fields.name.optional(),
  before: fields.name.optional(),
  after: fields.name.optional(),
  under: fields.name.optional(),
  create: fields.flag.describe("Even if a section has a similar title"),
  keep_subsections: fields.flag,
  stub: fields.flag.describe("Keep the old anchor"),
};

export const EDIT_INPUT = {
  path: fields.name,
  action: z.enum(["write", "delete", "insert", "move", "rename", "write_file"]),
  ...OPERANDS,
  if_match: fields.name.optional().describe("The file's hash in an earlier reply"),
  fix: fields.flag.describe("Repair content first"),
  force: fields.flag.describe("Allow a refused erasure"),
  dry_run: fields.flag,
};

type Input = z.infer<z.ZodObject<typeof EDIT_INPUT>>;
type Operand = keyof typeof OPERANDS;

/** Refuses an operand that the action would ignore, since the caller meant something by it. */
export function planOf(input: Input): Plan {
  const used = new Set<Operand>();
  const plan = choosePlan(input, <Key extends Operand>(key: Key): Input[Key] => {
    used.add(key);
    return input[key];
  });
  const given = (Object.keys(OPERANDS) as Operand[]).filter((key) => input[key] !== undefined && input[key] !== false);
  const idle = given.filter((key) => !used.has(key));
  if (idle.length > 0)
    throw new UsageError(`this ${input.action} takes no ${idle.join(" or ")}. Leave that out, or change the action.`);
  if (input.start_line !== undefined && input.if_match === undefined)
    throw new UsageError("line numbers shift, so they need if_match. Give the hash from read or outline.");
  return plan;
}

function choosePlan(input: Input, take: <Key extends Operand>(key: Key) => Input[Key]): Plan {
  const { action } = input;
  const need = (key: "section" | "content" | "title"): string => {
    const value = take(key);
    if (value === undefined) throw new UsageError(`${action} needs ${key}. Give it.`);
    return value;
  };
  // With `\n` line ends: written into a file, it takes on those of the file.
  const needContent = (): string => new SourceText(need("content")).text;

  if (action === "write_file") {
    const content = need("content");
    return ({ document }) => {
      if (document.text !== "" && input.if_match === undefined)
        throw new Refusal("it exists. To replace all of it, give its hash as if_match.");
      return replaceAll(document, content);
    };
  }
  if (action === "insert") {
    const [line, content] = [take("start_line"), needContent()];
    return ({ document }) =>
      line === undefined ? appendLines(document, content) : insertLines(document, line, content);
  }
  if (input.start_line !== undefined && (action === "write" || action === "delete")) {
    const [first = 1, last = first] = [take("start_line"), take("end_line")];
    if (action === "delete") return ({ document }) => replaceLines(document, first, last, "");
    const content = needContent();
    return ({ document }) => ({
      ...replaceLines(document, first, last, content),
      erasure: blankOver(document.slice(requireLines(document, first, last)), content, "those lines"),
    });
  }

  const section = need("section");
  if (action === "delete") return (view) => deleteSection(view, section);
  if (action === "write") {
    const [content, create, keepSubsections] = [needContent(), take("create"), take("keep_subsections")];
    return (view) => writeSection(view, section, content, { create, keepSubsections });
  }
  if (action === "rename") {
    const [title, stub] = [need("title"), take("stub")];
    return (view) => renameHeading(view, section, title, { stub });
  }
  const [destination, ...others] = RELATIONS.flatMap((relation) => {
    const address = take(relation);
    return address === undefined ? [] : { relation, address };
  });
  if (!destination || others.length > 0) throw new UsageError("move needs one of before, after and under.");
  return (view) => moveSection(view, section, destination);
}
