import { markerOf, prefixOf } from "../../document/containers.ts";
import { firstLineOf, isIndented } from "../../document/prose.ts";
import { spanOfMatch } from "../../document/span.ts";
import { itemsOf, previousSibling } from "../../document/tree.ts";
import { insertTag, substitute } from "../../engine/exceptions.ts";
import { repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { withMarker } from "../lists/item-edits.ts";
import type { Constructs, Use } from "./construct.ts";
import { hangsFromStep } from "./steps.ts";

function taskLists({ document }: RuleContext): Use[] {
  return document.nodes("list").flatMap((list) => {
    const boxes = itemsOf(list).flatMap((item) => {
      const box =
        typeof item.checked === "boolean" &&
        /\[[ xX]\]/.exec(document.text.slice(item.start, item.children[0]?.start ?? item.end));
      return box ? substitute(spanOfMatch(box, item.start), item.checked ? "☑" : "☐") : [];
    });
    const [first] = boxes;
    return first
      ? { at: first, outcome: "shows the brackets of this task list, not boxes", fix: repair("Write ☐ and ☑", boxes) }
      : [];
  });
}

function parenLists({ document }: RuleContext): Use[] {
  return document.nodes("list").flatMap((list) => {
    const items = itemsOf(list);
    if (!list.ordered || !items[0] || !markerOf(document, items[0]).text.endsWith(")")) return [];
    const edits = items.flatMap((item) => withMarker(document, item, markerOf(document, item).text.replace(")", ".")));
    return {
      at: firstLineOf(document, list),
      outcome: 'makes no list of items numbered with ")"',
      fix: repair('Number them with "."', edits),
    };
  });
}

function lateStarts({ document, target, targets }: RuleContext): Use[] {
  const takesAttribute = targets.allSupport("start-attribute");
  return document.nodes("list").flatMap((list) => {
    const { firstNumber = 1 } = list;
    const above = previousSibling(list);
    // To kramdown, a block that is indented at all leaves the list above it unbroken.
    const goesOn =
      above &&
      ((targets.allSupport("short-indent") && isIndented(document, above)) ||
        (!target.features.has("fence-under-list") && hangsFromStep(document, above)));
    if (firstNumber === 1 || goesOn) return [];
    const last = document.lines.at(list.end - 1);
    const around = [document.lines.numberAt(list.start) - 1, last.number, last.number + 1].map(
      (number) => document.lines.get(number).text,
    );
    if (takesAttribute && around.some((text) => /\{:[^{}]*\bstart=/.test(text))) return [];
    const attribute = insertTag(last.end, `\n${prefixOf(document, list)}{: start="${firstNumber}"}`);
    return {
      at: firstLineOf(document, list),
      outcome: `numbers this list from 1, not from ${firstNumber}`,
      fix: takesAttribute ? repair("Give the number in an attribute", attribute) : undefined,
    };
  });
}

export const LISTS: Constructs = { "task-list": taskLists, "paren-list": parenLists, "list-start": lateStarts };
