import { markerOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { perDocument } from "../../document/document.ts";
import { firstLineOf } from "../../document/prose.ts";
import type { Restyling, Shape } from "../../document/shape.ts";
import type { Item } from "../../document/tree.ts";
import { itemsOf, type List, type Node, nextSibling, previousSibling } from "../../document/tree.ts";
import { substitute } from "../../engine/exceptions.ts";
import { guess, layout, restyle } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";
import { withMarker } from "./item-edits.ts";
import { listMarkerOption, otherBulletsOption } from "./options.ts";

const isBullets = (shape: Shape | undefined): shape is Shape =>
  shape?.type === "list" && shape.traits?.firstNumber === undefined;

/** A change of bullet starts a new list, so lists that touch become one. */
const joiningLists: Restyling = (shape) => {
  const children: Shape[] = [];
  for (const child of shape.children) {
    const last = children.at(-1);
    if (isBullets(last) && isBullets(child))
      children[children.length - 1] = { ...last, children: [...last.children, ...child.children] };
    else children.push(child);
  }
  return [{ ...shape, children }];
};

const OPTIONS = {
  listMarker: listMarkerOption,
  /** `either` lets each list count up or repeat its first number. */
  listNumbering: oneOf(
    "Whether ordered items count up, repeat the first number, or keep any numbers",
    ["either", "sequential", "ones", "as-written"],
    { default: "either" },
  ),
  otherBullets: otherBulletsOption,
  numberSuffix: oneOf("What follows an ordered item's number", [".", ")"]),
};

export const listStyle = defineRule({
  id: "list-style",
  aliases: ["list-formatting"],
  counterparts: { MD004: ["ul-style"], MD029: ["ol-prefix"] },
  severity: "error",
  cause: "other",
  fixes: ["layout", "restyle", "guess"],
  concerns: "style",
  summary: "Mixed bullets, or numbers that neither count up nor repeat",
  why: "A change of bullet splits a list, and the page numbers items in order whatever the source says. `list_marker` and `list_numbering` choose the style. In a prompt, and where a number is skipped, new numbers are a guess. A countdown, dates, shared ranks and numbers with wider gaps get no fix. `+` before numbers may be a sign, and is left alone, as are lists of `+` in a text that has lists of `-`. So are a list of `+` and `-`, which may be pros and cons, and another bullet that starts a second list, unless `other_bullets` is `never`.",
  options: OPTIONS,
  examples: [
    { bad: "- cups\n* plates\n- forks\n", good: "- cups\n- plates\n- forks\n" },
    { bad: "1. Pack\n2. Load\n2. Go\n", good: "1. Pack\n2. Load\n3. Go\n" },
  ],
  check(context) {
    for (const list of context.document.nodes("list")) (list.ordered ? checkNumbers : checkBullets)(context, list);
  },
});

const isBulletList = (node: Node | undefined): node is List => node?.type === "list" && !node.ordered;

function checkBullets(
  { document, options: { listMarker, otherBullets }, report }: RuleContext<typeof OPTIONS>,
  list: List,
): void {
  if (isBulletList(previousSibling(list))) return;
  const run = [list];
  for (let next = nextSibling(list); isBulletList(next); next = nextSibling(next)) run.push(next);
  // After a blank line, another bullet is the one way to start a second list.
  const mayBeTwoLists = run.some((next, index) => index > 0 && !touches(document, run[index - 1] as List, next));
  const items = run.flatMap(itemsOf);
  const bullets = new Set(items.map((item) => markerOf(document, item).text));
  const mayBeProsAndCons = bullets.size === 2 && !bullets.has("*");
  if (((mayBeTwoLists || mayBeProsAndCons) && otherBullets === "meaningful") || areSigns(document, items, listMarker))
    return;
  // "* * * * *" is a line of cron.
  const sharesLine = (item: Item): boolean =>
    item.children[0]?.type === "list" || (list.index === 0 && list.parent?.type === "listItem");
  if (
    items.some(sharesLine) ||
    (list.parent?.type === "root" && !bullets.has("*") && !mayBeProsAndCons && hasPlusAndMinus(document))
  )
    return;
  const odd = items.find((item) => markerOf(document, item).text !== listMarker);
  if (!odd) return;
  const edits = items.flatMap((item) => withMarker(document, item, listMarker));
  const title = `Use "${listMarker}"`;
  const joining = mayBeTwoLists ? guess(title, edits) : restyle(title, edits, joiningLists);
  report({
    at: firstLineOf(document, odd),
    counterpart: "MD004",
    message:
      run.length > 1
        ? "The change of bullet splits this list"
        : `This list's bullet is "${markerOf(document, odd).text}", and the house style is "${listMarker}"`,
    fix: run.length === 1 ? layout(title, edits) : mayBeProsAndCons ? undefined : joining,
  });
}

/** "+ 5 °C", "+ b", "+ theme()" and "* {": another bullet would turn the sign round, for whoever reads the source. */
function areSigns(document: Document, items: readonly Item[], wanted: string): boolean {
  const changed = items.filter((item) => markerOf(document, item).text !== wanted);
  const isSigned = (item: Item): boolean =>
    /^\s*(?:[-+] +[$€£¥]?\.?\d|\+ +[\w.]+\(|\* +\{|\+ +[a-z](?:$|[\s\d^_]*[-+*/=^\n]))/.test(
      document.text.slice(item.start, Math.min(item.end, item.start + 60)),
    );
  return changed.length > 0 && changed.every(isSigned);
}

/** Lists of both signs, such as what was added and what was removed. */
const hasPlusAndMinus = perDocument((document) => {
  const bullets = document.root.children
    .filter(isBulletList)
    .map((list) => markerOf(document, itemsOf(list)[0] as Item).text);
  return bullets.includes("+") && bullets.includes("-");
});

function touches({ lines }: Document, above: List, below: List): boolean {
  return lines.numberAt(above.end - 1) + 1 === lines.numberAt(below.start);
}

function checkNumbers(
  { document, target, options: { listNumbering, numberSuffix }, report }: RuleContext<typeof OPTIONS>,
  list: List,
): void {
  if (listNumbering === "as-written") return;
  const items = itemsOf(list);
  const markers = items.map((item) => markerOf(document, item));
  const first = list.firstNumber ?? 1;
  const repeats = markers.filter(({ number }) => number === first).length;
  const isOnes =
    listNumbering === "either"
      ? markers[1]?.number === first && repeats * 2 > markers.length
      : listNumbering === "ones";
  const wanted = (index: number): number => (isOnes ? first : first + index);
  const index = markers.findIndex(({ number }, at) => number !== wanted(at));
  const odd = items[index];
  const suffix = markers[0]?.text.slice(-1);
  if (!odd) {
    if (numberSuffix && suffix !== numberSuffix) {
      const edits = items.flatMap((item, at) => withMarker(document, item, `${wanted(at)}${numberSuffix}`));
      const title = `Write "${first}${numberSuffix}"`;
      // The other suffix may be all that parts it from the next list.
      const joins = [previousSibling(list), nextSibling(list)].some((next) => next?.type === "list" && next.ordered);
      report({
        at: firstLineOf(document, list),
        counterpart: "MD029",
        message: `This list counts "${first}${suffix}", and the house style is "${first}${numberSuffix}"`,
        fix: joins ? undefined : layout(title, edits),
      });
    }
    return;
  }
  const kind = kindOfMiscount(
    document,
    items,
    markers.map(({ number = 0 }) => number),
  );
  const title = "Number the items anew";
  const edits = items.flatMap((item, at) => withMarker(document, item, `${wanted(at)}${suffix}`));
  report({
    at: firstLineOf(document, odd),
    counterpart: "MD029",
    message: `This item is numbered ${markers[index]?.number}, and ${isOnes ? `the list repeats ${first}` : `the page shows ${wanted(index)}`}`,
    // A model reads the numbers as they are written.
    fix:
      kind === "data"
        ? undefined
        : kind === "gap" || !target.isRendered
          ? guess(
              title,
              edits.map((edit) => (/\d/.test(edit.text) ? substitute(edit, edit.text) : edit)),
              { review: "Check that the old numbers meant nothing, and that no text refers to them" },
            )
          : layout(title, edits),
  });
}

const MONTH =
  /^\s*\d+\. (?:Jan|Feb|M[äa]r|Apr|Ma[ijy]|Ju[nl]|Aug|Sep|O[kc]t|Nov|De[zc])(?:uar|ruar|z|il|i|ust|tember|ober|ember)?\b/;

/** One number left out is likely an item that was deleted. Anything but that and a `slip` says something by its numbers. */
function kindOfMiscount(
  document: Document,
  items: readonly Item[],
  numbers: readonly number[],
): "slip" | "gap" | "data" {
  const steps = numbers.slice(1).map((number, at) => number - (numbers[at] as number));
  const isCountdown = steps.every((step) => step === -1);
  const areDates =
    (numbers[0] as number) >= 100 || items.every(({ start }) => MONTH.test(document.text.slice(start, start + 20)));
  if (isCountdown || areDates) return "data";
  const gap = steps.findIndex((step) => step > 1);
  if (gap === -1) return "slip";
  // Not so shared ranks, codes such as "9. Unknown", or "1) Pack → 2) Load" over "3) Go".
  const isInline = new RegExp(String.raw`\s${(numbers[gap] as number) + 1}[.)]`).test(
    document.slice(items[gap] as Item),
  );
  return steps.every((step, at) => step === (at === gap ? 2 : 1)) && !isInline ? "gap" : "data";
}
