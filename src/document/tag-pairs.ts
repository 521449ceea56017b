import { VOID_ELEMENTS } from "./html.ts";

export interface Pairing<Tag> {
  /** In the order in which they close. */
  readonly pairs: readonly (readonly [opener: Tag, closer: Tag])[];
  readonly unpaired: readonly Tag[];
}

/** Pairs each closing tag with the last open one of its name, in any case. Void elements are left out. */
export function pairTags<Tag extends { name: string; isClosing: boolean }>(tags: readonly Tag[]): Pairing<Tag> {
  const open = new Map<string, Tag[]>();
  const pairs: [Tag, Tag][] = [];
  const strayClosers: Tag[] = [];
  for (const tag of tags) {
    const name = tag.name.toLowerCase();
    if (VOID_ELEMENTS.has(name)) continue;
    const waiting = open.get(name) ?? [];
    open.set(name, waiting);
    const opener = tag.isClosing ? waiting.pop() : undefined;
    if (opener) pairs.push([opener, tag]);
    else (tag.isClosing ? strayClosers : waiting).push(tag);
  }
  return { pairs, unpaired: [...strayClosers, ...[...open.values()].flat()] };
}
