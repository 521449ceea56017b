import { CODE_INDENT, indentOf, shiftLines } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { insert } from "../../document/edit.ts";
import type { NodeOf } from "../../document/tree.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { respell, unnested } from "../../engine/exceptions.ts";
import { guess } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { counted } from "../../engine/wording.ts";
import { allowsTag, type Use } from "./construct.ts";

/** One finding for them all, since they can only be rewritten together. */
export function footnotes(context: RuleContext): Use[] {
  const { document } = context;
  const definitions = document.nodes("footnoteDefinition");
  const references = document.nodes("footnoteReference");
  const [first] = references;
  if (!first) return [];
  const hasHtml = allowsTag(context, "sup");
  const ids = new Map(definitions.map(({ identifier }, index) => [identifier, `note-${index + 1}`]));
  const edits = [
    ...references.map((reference) => {
      const { label, identifier } = reference;
      return respell(reference, hasHtml ? `<sup>[${label}](#${ids.get(identifier)})</sup>` : `\\[${label}\\]`);
    }),
    ...definitions.flatMap((definition) => {
      const { label, identifier } = definition;
      return asParagraphs(
        document,
        definition,
        hasHtml ? `<a id="${ids.get(identifier)}"></a><sup>${label}</sup> ` : `\\[${label}\\] `,
      );
    }),
  ];
  const fix = guess("Write them as plain notes", [...edits, ...definitions.map(unnested)], {
    review: "The footnotes became plain notes, which stay where they were defined",
  });
  return [
    {
      at: first,
      outcome: `has no footnotes, and shows the brackets of ${counted(references.length, "reference")}`,
      fix,
    },
  ];
}

function asParagraphs(document: Document, definition: NodeOf<"footnoteDefinition">, lead: string): FixEdit[] {
  const [first, ...rest] = document.lines.covering(definition);
  const marker = /^\s*\[\^[^\]]+\]:[ \t]*/.exec(document.slice(definition))?.[0] ?? "";
  const needsGap = first && !document.lines.isBlank(first.number - 1);
  return [
    ...(needsGap ? [insert(first.start, "\n")] : []),
    respell({ start: definition.start, end: definition.start + marker.length }, lead),
    ...shiftLines(
      rest.filter((line) => indentOf(line) >= CODE_INDENT),
      -CODE_INDENT,
      0,
    ),
  ];
}
