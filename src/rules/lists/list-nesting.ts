import { defineRule } from "../../engine/rule.ts";
import { reportLacking } from "../portability/construct.ts";
import { findDeepIndents } from "./deep-indents.ts";
import { findMisplacedFences } from "./misplaced-fences.ts";
import { findRunOnSteps } from "./run-on-steps.ts";
import { findShallowBodies } from "./shallow-bodies.ts";
import { findShortIndents } from "./short-indents.ts";

export const listNesting = defineRule({
  id: "list-nesting",
  counterparts: { MD005: ["MD007", "ul-indent"] },
  severity: "error",
  cause: "indentation",
  fixes: ["repair", "guess", "layout"],
  summary: "A sublist, item body or fence that misses the item's content column",
  why: "What belongs to an item must start where the item's text starts, or up to three columns further. Further left it falls out and splits the list; further right it turns into code or runs on as prose. MkDocs needs four spaces for each level. In a prompt only misplaced fences are reported.",
  advice: "Indent what belongs to an item to where its text starts: 2 spaces under `-`, 3 under `1.`.",
  examples: [
    { bad: "1. Pack\n  - plates\n2. Load\n", good: "1. Pack\n   - plates\n2. Load\n" },
    { bad: "1. Run:\n\n   ```sh\nmake\n```\n\n2. Wait.\n", good: "1. Run:\n\n   ```sh\n   make\n   ```\n\n2. Wait.\n" },
    { bad: "1. Stir.\n\nLet it rest.\n2. Bake.\n", good: "1. Stir.\n\nLet it rest.\n\n2. Bake.\n" },
  ],
  check(context) {
    const { document, target, targets, report } = context;
    reportLacking(context, { "content-indent": findShallowBodies });
    const finders = target.isRendered
      ? [findMisplacedFences, findShortIndents, findDeepIndents, findRunOnSteps]
      : [findMisplacedFences];
    for (const find of finders) {
      for (const { cause, outcome, ...fault } of find(document)) {
        if (fault.isShortSublist && !targets.lacking("short-indent")) continue;
        report({ ...fault, message: `${cause}, so ${target.label} ${outcome}` });
      }
    }
  },
});
