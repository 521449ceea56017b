import { prefixOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, insert, replace } from "../../document/edit.ts";
import { isIndentedCode } from "../../document/fences.ts";
import { firstLineOf } from "../../document/prose.ts";
import type { Node } from "../../document/tree.ts";
import { type NodeOf, previousSibling } from "../../document/tree.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import type { Style } from "../profiles.ts";
import { evidentLanguage } from "./evident-language.ts";
import { anyLanguage } from "./fence-language.ts";
import { fenceAround, fenceMarkerOption } from "./fence-style.ts";

export const indentedCode = defineRule({
  id: "indented-code",
  aliases: ["MD046", "code-block-style"],
  severity: "error",
  cause: "indentation",
  fixes: ["restyle"],
  concerns: "style",
  summary: "Indented code instead of a fence",
  why: "It has no language, and MDX shows it as prose. Indented text under another dialect's tag, or in HTML, is left alone.",
  options: { fenceMarker: fenceMarkerOption },
  examples: [{ bad: "Run:\n\n    npm install\n", good: "Run:\n\n```sh\nnpm install\n```\n" }],
  check({ document, options, report }) {
    for (const code of document.nodes("code")) {
      if (!isIndentedCode(document, code)) continue;
      const above = previousSibling(code);
      // Another renderer may read it as the content of the block above.
      if (above && (above.type === "html" || document.hasDialect({ start: above.end - 1, end: above.end }))) continue;
      if (continuesDefinition(document, code)) continue;
      const edits = fenceEdits(document, code, options.fenceMarker);
      if (!edits) continue;
      const fix = restyle("Put it in a fence", edits, anyLanguage);
      report({ at: firstLineOf(document, code), message: "This code is indented, not fenced", fix });
    }
  },
});

/** Where there are definition lists, what is indented under ":   text" is more of that text. */
export function continuesDefinition(document: Document, code: Node): boolean {
  const above = previousSibling(code);
  return above?.type === "paragraph" && /^[ >]*[:~] +\S/m.test(document.slice(above));
}

/** Nothing for code that starts on its item's own line. */
export function fenceEdits(document: Document, code: NodeOf<"code">, marker: Style["fenceMarker"]): Edit[] | undefined {
  const prefix = prefixOf(document, code);
  const lines = document.lines.covering(code);
  const values = code.value.split("\n");
  const [first, last] = [lines[0], lines[values.length - 1]];
  if (!first || !last || /[^\s>]/.test(first.text.slice(0, first.text.length - (values[0] ?? "").trimStart().length)))
    return undefined;
  const fence = fenceAround(code.value, marker);
  const margins = values.flatMap((value, index) => {
    const line = lines[index];
    const margin = line ? line.text.length - value.trimStart().length : 0;
    const indent = value.slice(0, value.length - value.trimStart().length);
    const opener = index === 0 ? `${prefix}${fence}${evidentLanguage(code.value)}\n` : "";
    return line
      ? replace(
          { start: line.start, end: line.start + margin },
          opener + (value === "" ? prefix.trimEnd() : prefix + indent),
        )
      : [];
  });
  return [...margins, insert(last.end, `\n${prefix}${fence}`)];
}
