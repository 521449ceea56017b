import { markerOf } from "../../document/containers.ts";
import { type Document, perDocument } from "../../document/document.ts";
import type { Edit } from "../../document/edit.ts";
import { firstLineOf } from "../../document/prose.ts";
import { anyOf } from "../../document/search.ts";
import type { Restyling, Shape } from "../../document/shape.ts";
import { type Item, itemsOf, type List, type Node, nextSibling, previousSibling } from "../../document/tree.ts";
import { type Fix, guess, layout, restyle, substitute } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";
import { withMarker } from "./item-edits.ts";
import { listMarkerOption, otherBulletsOption } from "./options.ts";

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
    for (const list of context.document.nodes("list")) {
      if (list.ordered) checkNumbers(context, list);
      else if (!isBulletList(previousSibling(list))) checkBullets(context, list);
    }
  },
});

type Context = RuleContext<typeof OPTIONS>;

const isBulletList = (node: Node | undefined): node is List => node?.type === "list" && !node.ordered;

/** A change of bullet starts a new list, so `list` is checked together with those that follow it directly. */
function checkBullets({ document, options: { listMarker, otherBullets }, report }: Context, list: List): void {
  const lists = [list];
  for (let next = nextSibling(list); isBulletList(next); next = nextSibling(next)) lists.push(next);
  const items = lists.flatMap(itemsOf);
  const bulletOf = (item: Item): string => markerOf(document, item).text;
  const oddItems = items.filter((item) => bulletOf(item) !== listMarker);
  const [odd] = oddItems;
  if (!odd) return;

  const bullets = new Set(items.map(bulletOf));
  // After a blank line, another bullet is the one way to start a second list.
  const mayBeTwoLists = lists.some((next, index) => index > 0 && !touches(document, lists[index - 1] as List, next));
  const mayBeProsAndCons = bullets.size === 2 && !bullets.has("*");
  if ((mayBeTwoLists || mayBeProsAndCons) && otherBullets === "meaningful") return;
  if (oddItems.every((item) => isSign(document, item)) || sharesLineWithList(list, items)) return;
  const isOneOfPair = list.parent?.type === "root" && bullets.size === 1 && !bullets.has("*");
  if (isOneOfPair && hasPlusAndMinusLists(document)) return;

  const at = firstLineOf(document, odd);
  const title = `Use "${listMarker}"`;
  const edits = oddItems.flatMap((item) => withMarker(document, item, listMarker));
  if (lists.length === 1) {
    const message = `This list's bullet is "${bulletOf(odd)}", and the house style is "${listMarker}"`;
    report({ at, counterpart: "MD004", message, fix: layout(title, edits) });
  } else {
    const joining = mayBeTwoLists ? guess(title, edits) : restyle(title, edits, joiningLists);
    const message = "The change of bullet splits this list";
    report({ at, counterpart: "MD004", message, fix: mayBeProsAndCons ? undefined : joining });
  }
}

function touches({ lines }: Document, above: List, below: List): boolean {
  return lines.numberAt(above.end - 1) + 1 === lines.numberAt(below.start);
}

const SIGNED = anyOf(
  /^\s*[-+] +[$€£¥]?\.?\d/, // + 5 °C
  /^\s*\+ +[a-z](?:$|[\s\d^_]*[-+*/=^\n])/, // + b = c
  /^\s*\+ +[\w.]+\(/, // + theme()
  /^\s*\* +\{/, // * { margin: 0 }
);

/** Another bullet would change its meaning, for whoever reads the source. */
function isSign(document: Document, { start, end }: Item): boolean {
  return SIGNED.test(document.text.slice(start, Math.min(end, start + 60)));
}

/** "* * * * *" is a line of cron. */
function sharesLineWithList(list: List, items: readonly Item[]): boolean {
  const opensItem = list.index === 0 && list.parent?.type === "listItem";
  return opensItem || items.some((item) => item.children[0]?.type === "list");
}

/** Such as what was added and what was removed. */
const hasPlusAndMinusLists = perDocument((document) => {
  const bullets = document.root.children
    .filter(isBulletList)
    .map((list) => markerOf(document, itemsOf(list)[0] as Item).text);
  return bullets.includes("+") && bullets.includes("-");
});

const joiningLists: Restyling = (shape) => {
  const isBullets = (child: Shape): boolean => child.type === "list" && child.traits?.firstNumber === undefined;
  const children: Shape[] = [];
  for (const child of shape.children) {
    const last = children.at(-1);
    if (last && isBullets(last) && isBullets(child))
      children[children.length - 1] = { ...last, children: [...last.children, ...child.children] };
    else children.push(child);
  }
  return [{ ...shape, children }];
};

function checkNumbers(context: Context, list: List): void {
  const {
    document,
    options: { listNumbering, numberSuffix },
    report,
  } = context;
  if (listNumbering === "as-written") return;
  const items = itemsOf(list);
  const markers = items.map((item) => markerOf(document, item));
  const numbers = markers.map(({ number = 0 }) => number);
  const first = list.firstNumber ?? 1;
  const mostlyRepeats =
    numbers[1] === first && numbers.filter((number) => number === first).length * 2 > numbers.length;
  const repeats = listNumbering === "either" ? mostlyRepeats : listNumbering === "ones";
  const wanted = (index: number): number => (repeats ? first : first + index);
  const suffix = markers[0]?.text.slice(-1);
  const renumbered = (ending = suffix): Edit[] =>
    items.flatMap((item, index) => withMarker(document, item, `${wanted(index)}${ending}`));

  const index = numbers.findIndex((number, at) => number !== wanted(at));
  const odd = items[index];
  if (odd) {
    report({
      at: firstLineOf(document, odd),
      counterpart: "MD029",
      message: `This item is numbered ${numbers[index]}, and ${repeats ? `the list repeats ${first}` : `the page shows ${wanted(index)}`}`,
      fix: renumberingFix(context, kindOfMiscount(document, items, numbers), renumbered()),
    });
  } else if (numberSuffix && suffix !== numberSuffix) {
    // The other suffix may be all that parts it from the next list.
    const wouldJoin = [previousSibling(list), nextSibling(list)].some((next) => next?.type === "list" && next.ordered);
    report({
      at: firstLineOf(document, list),
      counterpart: "MD029",
      message: `This list counts "${first}${suffix}", and the house style is "${first}${numberSuffix}"`,
      fix: wouldJoin ? undefined : layout(`Write "${first}${numberSuffix}"`, renumbered(numberSuffix)),
    });
  }
}

/** A `slip` repeats a number or goes back. A `gap` skips one, as where an item was deleted. `data` means its numbers. */
type Miscount = "slip" | "gap" | "data";

/** "3. Mai" */
const DAY_OF_MONTH =
  /^\s*\d+\. (?:Jan|Feb|M[äa]r|Apr|Ma[ijy]|Ju[nl]|Aug|Sep|O[kc]t|Nov|De[zc])(?:uar|ruar|z|il|i|ust|tember|ober|ember)?\b/;

function kindOfMiscount(document: Document, items: readonly Item[], numbers: readonly number[]): Miscount {
  const steps = numbers.slice(1).map((number, at) => number - (numbers[at] as number));
  const isCountdown = steps.every((step) => step === -1);
  const areYears = (numbers[0] as number) >= 100;
  const areDays = items.every(({ start }) => DAY_OF_MONTH.test(document.text.slice(start, start + 20)));
  if (isCountdown || areYears || areDays) return "data";
  const gap = steps.findIndex((step) => step > 1);
  if (gap === -1) return "slip";
  // Shared ranks, and codes such as "9. Unknown", skip more or repeat too.
  const skipsOnlyOne = steps.every((step, at) => step === (at === gap ? 2 : 1));
  // "1) Pack → 2) Load" over "3) Go"
  const skipped = new RegExp(String.raw`\s${(numbers[gap] as number) + 1}[.)]`);
  return skipsOnlyOne && !skipped.test(document.slice(items[gap] as Item)) ? "gap" : "data";
}

function renumberingFix({ target }: Context, miscount: Miscount, edits: readonly Edit[]): Fix | undefined {
  if (miscount === "data") return undefined;
  const title = "Number the items anew";
  // The page shows the new numbers already, but a model reads them as they are written.
  if (miscount === "slip" && target.isRendered) return layout(title, edits);
  const changes = edits.map((edit) => (/\d/.test(edit.text) ? substitute(edit, edit.text) : edit));
  return guess(title, changes, { review: "Check that the old numbers meant nothing, and that no text refers to them" });
}
