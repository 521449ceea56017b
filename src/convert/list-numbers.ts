import type { Document } from "../document/document.ts";
import type { List } from "../document/tree.ts";

/**
 * The numbers of a list that counts down or leaps, as `3. 2. 1.` and `1990. 2004.` do. Markdown would count on from the
 * first. Undefined for a list that does just that, or repeats a number and so leaves the counting to the renderer.
 */
export function ownNumbers({ text }: Document, list: List): number[] | undefined {
  if (!list.ordered) return undefined;
  const numbers = list.children.map(({ start }) => Number.parseInt(text.slice(start, start + 16), 10));
  const steps = numbers.slice(1).map((number, index) => number - (numbers[index] ?? 0));
  const isOneWay = steps.every((step) => step > 0) || steps.every((step) => step < 0);
  return isOneWay && steps.some((step) => step !== 1) ? numbers : undefined;
}
