import { replace } from "../../document/edit.ts";
import { closerOf, fencesOf } from "../../document/fences.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";

export const fenceMarkerOption = oneOf("What fences are made of", ["backticks", "tildes"]);

export const fenceStyle = defineRule({
  id: "fence-style",
  aliases: ["MD048", "code-fence-style"],
  severity: "error",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "A fence that is not made of `fence_marker`",
  why: "Off until that is set to `backticks` or `tildes`. The new fence is longer than any inside the block.",
  options: { fenceMarker: fenceMarkerOption },
  examples: [{ style: { fenceMarker: "backticks" }, bad: "~~~sh\nmake\n~~~\n", good: "```sh\nmake\n```\n" }],
  check({ document, options: { fenceMarker }, report }) {
    if (!fenceMarker) return;
    for (const fence of fencesOf(document)) {
      const { node, run, opener } = fence;
      const closer = closerOf(document, fence);
      const wanted = fenceAround(node.value, fenceMarker);
      // A backtick fence cannot have a backtick on its line.
      if (run[0] === wanted[0] || !closer || (wanted[0] === "`" && document.slice(opener).includes("`"))) continue;

      const edits = [replace({ start: opener.start, end: opener.start + run.length }, wanted), replace(closer, wanted)];
      report({
        at: opener,
        message: `The house style makes fences of ${fenceMarker}`,
        fix: layout(`Use ${wanted}`, edits),
      });
    }
  },
});

export type FenceMarker = "backticks" | "tildes";

/** A fence that no line of `code` can close. It is of backticks unless the style says otherwise. */
export function fenceAround(code: string, marker: FenceMarker | undefined): string {
  const character = marker === "tildes" ? "~" : "`";
  const inner = code.match(new RegExp(`${character}{3,}`, "g")) ?? [];
  return character.repeat(inner.reduce((longest, { length }) => Math.max(longest, length + 1), 3));
}
