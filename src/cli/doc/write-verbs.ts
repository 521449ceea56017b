import { statSync } from "node:fs";
import type { Command } from "commander";
import { SourceText } from "../../document/source-text.ts";
import { appendLines, deleteLines, insertLines, replaceAll } from "../../edit/line-edits.ts";
import { type Destination, destinationOf, moveSection } from "../../edit/move-section.ts";
import { Refusal } from "../../edit/refusal.ts";
import { type RenameOptions, renameHeading } from "../../edit/rename-heading.ts";
import { tocOf, updateToc } from "../../edit/toc.ts";
import { deleteSection, type WriteSectionOptions, writeSection } from "../../edit/write-section.ts";
import { type EditOptions, editFile, type Plan } from "../../features/editing/edit-file.ts";
import { UsageError } from "../../workspace/errors.ts";
import { unlessFailing } from "../../workspace/file-tree.ts";
import { parseCount } from "../shared-flags.ts";
import { limitsOfStdin } from "../standard-input.ts";
import { addContentOptions, type ContentFlags, readContent } from "./content.ts";
import { addReplyOptions, printOutcome, type ReplyFlags } from "./edit-reply.ts";
import { type Call, onCall, openInput } from "./verb.ts";

type GateFlags = EditOptions & ReplyFlags;

type WriteFlags = GateFlags & ContentFlags;

type DestinationFlags = Partial<Record<Destination["relation"], string>>;

export function addLineVerbs(doc: Command): void {
  onCall(
    addContentOptions(gatedVerb(doc, "write", "create or replace a file")),
    async (call: Call<WriteFlags>, path: string, text?: string) => {
      refuseFileName(call.flags, text);
      const given = await givenContent(call, path, text);
      await edit(call, path, ({ document }) => replaceAll(document, given), { mayCreate: true });
    },
  );
  onCall(
    addContentOptions(gatedVerb(doc, "append", "add lines at the end")),
    async (call: Call<WriteFlags>, path: string, text?: string) => {
      const content = await contentOf(call, path, text);
      await edit(call, path, ({ document }) => appendLines(document, content));
    },
  );
  onCall(
    addContentOptions(gatedVerb(doc, "insert", "add lines before a line").argument("<line>", "from 1", parseCount)),
    async (call: Call<WriteFlags>, path: string, line: number, text?: string) => {
      const content = await contentOf(call, path, text);
      await edit(call, path, ({ document }) => insertLines(document, line, content));
    },
  );
  onCall(
    gatedVerb(doc, "delete", "remove lines")
      .argument("<line>", "the first, from 1", parseCount)
      .argument("[count]", "how many", parseCount, 1),
    (call: Call<GateFlags>, path: string, line: number, count: number) =>
      edit(call, path, ({ document }) => deleteLines(document, line, count)),
  );
}

export function addSectionVerbs(doc: Command): void {
  onCall(
    addContentOptions(
      gatedVerb(doc, "write-section", "replace or create a section").argument("[section]", "its address"),
    )
      .option("-s, --section <address>", "the address, as a flag")
      .option("--keep-subsections", "replace only the text above the first subsection")
      .option("--create", "create a missing section even when another has a similar name"),
    async (
      call: Call<WriteFlags & WriteSectionOptions & { section?: string }>,
      path: string,
      first?: string,
      second?: string,
    ) => {
      const { flags } = call;
      const [address, text, extra] = flags.section === undefined ? [first, second] : [flags.section, first, second];
      if (address === undefined || extra !== undefined)
        throw new UsageError("name one section, after the path or with --section.");
      refuseFileName(flags, text);
      const content = await contentOf(call, path, text);
      await editSections(call, path, (view) => writeSection(view, address, content, flags));
    },
  );
  onCall(
    gatedVerb(doc, "delete-section", "remove a section with its subsections").argument("<section>", "its address"),
    (call: Call<GateFlags>, path: string, address: string) =>
      editSections(call, path, (view) => deleteSection(view, address)),
  );
  onCall(
    gatedVerb(doc, "move-section", "move a section, adjusting its heading levels")
      .argument("<section>", "its address")
      .option("--before <section>", "as the sibling above this one")
      .option("--after <section>", "as the sibling below this one")
      .option("--under <section>", "as the last child of this one"),
    (call: Call<GateFlags & DestinationFlags>, path: string, address: string) => {
      const destination = destinationOf((relation) => call.flags[relation]);
      if (!destination) throw new UsageError("give one of --before, --after and --under.");
      return editSections(call, path, (view) => moveSection(view, address, destination));
    },
  );
  onCall(
    gatedVerb(doc, "rename-heading", "rename a heading, and every link to it in the project")
      .argument("<section>", "its address")
      .argument("<title>", "the new title")
      .option("--stub", "leave an anchor with the old id"),
    (call: Call<GateFlags & RenameOptions>, path: string, address: string, title: string) =>
      editSections(call, path, (view) => renameHeading(view, address, title, call.flags)),
  );
  onCall(
    gatedVerb(doc, "toc", "print a table of contents, or keep one in the file")
      .option("--depth <level>", "the deepest heading level to list", parseCount)
      .option("--write", "write it between its markers, which are added if need be"),
    async (call: Call<GateFlags & { depth?: number; write?: boolean }>, path: string) => {
      const { project, replies, flags } = call;
      if (flags.write || flags.dryRun) await edit(call, path, (_, analysis) => updateToc(analysis, flags.depth));
      else replies.print({ path, toc: tocOf((await openInput(project, path)).analysis, flags.depth) });
    },
  );
}

function gatedVerb(doc: Command, name: string, description: string): Command {
  return addReplyOptions(doc.command(name).description(description).argument("<path>", "a Markdown file"))
    .option("--fix", "repair the written lines first")
    .option("--force", "write even what adds errors, or erases what it does not name");
}

async function edit(call: Call<GateFlags>, path: string, plan: Plan, more?: EditOptions): Promise<void> {
  await printOutcome(
    call,
    await editFile(call.project, path, plan, { ...call.flags, mayErase: call.flags.force, ...more }),
  );
}

function editSections(call: Call<GateFlags>, path: string, plan: Plan): Promise<void> {
  return edit(call, path, plan, { keepsToc: true });
}

async function givenContent({ project, flags }: Call<WriteFlags>, path: string, text?: string): Promise<string> {
  const content = await readContent(text, flags, limitsOfStdin(project, path));
  const isTyped = (text ?? flags.content ?? "-") !== "-";
  if (!isTyped && content.trim() === "" && !flags.force)
    throw new Refusal(
      `${flags.file ?? "standard input"} is empty, so nothing was written. Check the command that made it, or give --force.`,
    );
  return content;
}

/** With `\n` line ends: written into a file, it takes on those of the file. */
async function contentOf(call: Call<WriteFlags>, path: string, text?: string): Promise<string> {
  return new SourceText(await givenContent(call, path, text)).text;
}

/** `write a.md draft.md` would put a file's name in place of the text. */
function refuseFileName({ content, force }: WriteFlags, text = content): void {
  if (text !== undefined && !force && /\.\w+$/.test(text) && unlessFailing(() => statSync(text).isFile()))
    throw new Refusal(
      `the text is the name of a file. For what it holds, give --file ${text}. For the name, give --force.`,
    );
}
