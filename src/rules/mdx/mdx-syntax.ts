import { defineRule } from "../../engine/rule.ts";
import { checkJavaScript } from "./javascript-faults.ts";
import { describeError } from "./parse-errors.ts";

export const mdxSyntax = defineRule({
  id: "mdx-syntax",
  severity: "error",
  cause: "unescaped-character",
  fixes: ["repair", "guess"],
  stage: "syntax",
  summary: "What fails an MDX build",
  why: "In MDX `{` opens JavaScript, `<` opens JSX that must be closed, HTML comments do not exist, and a paragraph that starts with `import` or `export` is a module statement. Math, `:::` markers and `{#id}` need plugins, and are reported only when `mdx` is named as the target.",
  advice: "In MDX, escape `{` and `<` in prose, and close every tag.",
  examples: [
    { path: "page.mdx", bad: "Wait <5 minutes.<br>\n", good: "Wait \\<5 minutes.<br />\n" },
    { path: "page.mdx", bad: "Call /users/{id} next.\n", good: "Call /users/\\{id} next.\n" },
    { path: "page.mdx", bad: "<!-- draft -->\n", good: "{/* draft */}\n" },
  ],
  check(context) {
    const { document, report } = context;
    for (const error of document.mdxErrors) report(describeError(context, error));
    if (document.grammar === "mdx") checkJavaScript(context);
  },
});
