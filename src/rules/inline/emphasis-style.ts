import { replaceEnds } from "../../document/edit.ts";
import { markerWidth } from "../../document/tree.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";
import { meantAsEmphasis } from "./emphasis-markers.ts";

export const emphasisStyle = defineRule({
  id: "emphasis-style",
  counterparts: { MD049: [], MD050: ["strong-style"] },
  severity: "error",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "Emphasis with another marker than `emphasis_marker` or `strong_marker`",
  why: "Off until one of those is set. Within a word only asterisks work, so they stay.",
  options: {
    emphasisMarker: oneOf("The marker of italics", ["*", "_"]),
    strongMarker: oneOf("The marker of bold", ["**", "__"]),
  },
  examples: [{ style: { emphasisMarker: "_" }, bad: "Run it *once*.\n", good: "Run it _once_.\n" }],
  check({ document, options, report }) {
    const nodes = [
      ...(options.emphasisMarker ? document.nodes("emphasis") : []),
      ...(options.strongMarker ? document.nodes("strong") : []),
    ];
    for (const node of meantAsEmphasis(document, nodes)) {
      const width = markerWidth(node);
      const wanted = (width === 2 ? options.strongMarker : options.emphasisMarker) ?? "";
      const touchesWord = /[\p{L}\p{N}]/u.test(document.text.charAt(node.start - 1) + document.text.charAt(node.end));
      if (document.text.startsWith(wanted, node.start) || (wanted.startsWith("_") && touchesWord)) continue;
      const edits = replaceEnds(node, width, wanted);
      const message = `The house style marks ${width === 2 ? "bold" : "italics"} with ${wanted}`;
      report({ at: node, counterpart: width === 2 ? "MD050" : "MD049", message, fix: layout(`Use ${wanted}`, edits) });
    }
  },
});
