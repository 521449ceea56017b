/** What a sanitiser lets through. */
export interface HtmlAllowlist {
  readonly tags: ReadonlySet<string>;
  /** By tag, with `*` for any. */
  readonly attributes: Readonly<Record<string, ReadonlySet<string>>>;
  /** Of links. */
  readonly schemes: ReadonlySet<string>;
}

/** From lists that are parted by white space. A key of `attributes` may name several tags. */
export function allowlist(lists: { tags: string; attributes: Record<string, string>; schemes: string }): HtmlAllowlist {
  const setOf = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));
  const attributes = Object.entries(lists.attributes).flatMap(([tags, names]) =>
    tags.split(" ").map((tag) => [tag, setOf(names)] as const),
  );
  return { tags: setOf(lists.tags), attributes: Object.fromEntries(attributes), schemes: setOf(lists.schemes) };
}
