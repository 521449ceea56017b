import { prefixOf } from "../../document/containers.ts";
import { replace } from "../../document/edit.ts";
import { closest, type Node, nextSibling, previousSibling } from "../../document/tree.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";

const FORMS = { backslash: "a backslash", spaces: "two spaces", html: "<br>" } as const;

const isTag = (node: Node | undefined): boolean =>
  (node?.type === "html" && /^<br ?\/?>$/i.test(node.value)) ||
  (node?.type === "mdxJsxTextElement" && node.name === "br" && node.attributes.length === 0);

export const hardBreak = defineRule({
  id: "hard-break",
  severity: "error",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "A line break in a form that the targets do not prefer",
  why: "A backslash is preferred, since it can be seen and editors do not strip it. Where a target lacks it, two spaces are. `hard_break` chooses otherwise. In a table cell or heading only `<br>` works, so it stays.",
  options: {
    /** `preferred` is a backslash where every target has it, and else two spaces. */
    hardBreak: oneOf("How a line break is written", ["preferred", "backslash", "spaces", "html"], {
      default: "preferred",
    }),
  },
  examples: [{ bad: "Roses  \nViolets<br>\nSugar\n", good: "Roses\\\nViolets\\\nSugar\n" }],
  check({ document, target, targets, options, report }) {
    const chosen = options.hardBreak === "preferred" ? "backslash" : options.hardBreak;
    const wanted =
      chosen !== "spaces" && !targets.allSupport(chosen === "html" ? "raw-html" : "backslash-break")
        ? "spaces"
        : chosen;
    const written = {
      backslash: "\\",
      spaces: "  ",
      html: targets.all.every(({ grammar }) => grammar === "gfm") ? "<br>" : "<br />",
    }[wanted];
    const tags =
      wanted === "html" || !target.isRendered
        ? []
        : [...document.nodes("html"), ...document.nodes("mdxJsxTextElement")].filter(isTag);

    for (const node of [...document.nodes("break"), ...tags]) {
      const paragraph = closest(node, "paragraph");
      const [before, after] = [previousSibling(node), nextSibling(node)];
      // Only a break with text on both sides can be written in every form.
      if (
        !paragraph ||
        !before ||
        !after ||
        [before, after].some((next) => next.type === "break" || isTag(next) || document.slice(next).trim() === "")
      )
        continue;
      // An alert's marker must stand alone on its line.
      if (/^\[!\w+\][+-]?\s*$/.test(document.slice(before))) continue;
      const form = node.type !== "break" ? "html" : document.text[node.start] === "\\" ? "backslash" : "spaces";
      // After a bare address or a backslash, one more backslash would join it.
      const wouldJoin =
        wanted === "backslash" &&
        (document.text[node.start - 1] === "\\" || (before.type === "link" && !/[)>]$/.test(document.slice(before))));
      if (form === wanted || wouldJoin || document.hasDialect({ start: node.start - 1, end: node.start })) continue;
      const line = document.lines.at(node.start);
      const start = line.start + document.text.slice(line.start, node.start).trimEnd().length;
      if (start === line.start) continue;
      const end =
        node.type === "break" ? line.end : line.end - document.text.slice(node.end, line.end).trimStart().length;
      const edit = replace({ start, end }, end === line.end ? written : `${written}\n${prefixOf(document, paragraph)}`);
      report({
        at: { start: node.start, end: Math.min(node.end, line.end) },
        message: `This line break is ${FORMS[form]}, and the house style is ${FORMS[wanted]}`,
        fix: layout(`Use ${FORMS[wanted]}`, edit),
      });
    }
  },
});
