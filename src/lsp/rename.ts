import type { Position, PrepareRenameResult } from "vscode-languageserver";
import { OffsetMap } from "../document/edit.ts";
import { oneLine } from "../document/lines.ts";
import { type Section, sectionsOf } from "../document/sections.ts";
import { Addresses, whyNoSection } from "../edit/address.ts";
import { applyChange } from "../edit/change.ts";
import { wordingOf } from "../edit/heading-text.ts";
import { Refusal } from "../edit/refusal.ts";
import { renameHeading, reword } from "../edit/rename-heading.ts";
import { redactSecrets } from "../engine/secrets/redact.ts";
import { propose } from "../features/editing/proposal.ts";
import type { FileEdits } from "./documents.ts";
import { netEdits } from "./net-edits.ts";
import type { Page } from "./page.ts";
import { offsetOf, rangeOf } from "./protocol.ts";

/** The words that a rename would replace. Null if no heading is there. */
export function prepareRename(page: Page, position: Position): PrepareRenameResult | null {
  const heading = sectionAt(page, position)?.heading;
  if (!heading) return null;
  const { analysis } = page.file;
  const { document } = analysis;
  const words = heading.children.length === 0 ? wordingOf(document, heading) : reword(document, heading, "");
  const range = rangeOf(analysis, words);
  const placeholder = oneLine(document.slice(words));
  // Given a range alone, the client takes the words from its own buffer.
  return redactSecrets(placeholder) === placeholder ? { range, placeholder } : range;
}

interface Renaming {
  readonly files: readonly FileEdits[];
  /** The names of the files that may still link to the old anchor: they cannot be read, or link by a site's route. */
  readonly unsure: readonly string[];
}

/** What `doc rename-heading` would write if every buffer were saved. It writes nothing. */
export function renameAt(page: Page, position: Position, title: string): Renaming {
  const section = sectionAt(page, position);
  if (!section) throw new Refusal("only a heading can be renamed. Put the cursor on one.");
  const { file } = page;
  const { source, views } = file.analysis;
  const change = renameHeading(views[0], new Addresses(views[0]).of(section), title);
  const proposal = propose(page, { file, source: applyChange(source, change) }, change, true);
  const error = proposal.findings.find(({ severity }) => severity === "error");
  if (error) throw new Refusal(`the new title would add an error. ${error.message} (${error.rule}).`);

  const [renamed, ...linkers] = proposal.revisions;
  const rounds = [change.edits, renamed.linkEdits, proposal.tocEdits].map((edits) => new OffsetMap(edits));
  return {
    files: [
      { file, edits: netEdits(source, renamed.source, rounds) },
      ...linkers.map((linker) => ({ file: page.open(linker.file.path), edits: linker.linkEdits })),
    ],
    unsure: [...proposal.unreadable, ...proposal.routed].sort(),
  };
}

function sectionAt({ file, isExcluded }: Page, position: Position): Section | undefined {
  const { document } = file.analysis;
  const line = document.lines.at(offsetOf(file.analysis, position));
  const heading = document.nodes("heading").find((node) => {
    const { start, end } = wordingOf(document, node);
    return start <= line.end && end >= line.start;
  });
  if (!heading) return undefined;
  if (isExcluded) throw new Refusal('the config excludes it. Take it out of "exclude" to edit it.');
  const section = sectionsOf(document).find((candidate) => candidate.heading === heading);
  if (section) return section;
  throw new Refusal(`${whyNoSection(document, heading)} Edit it by hand.`);
}
