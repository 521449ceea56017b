/** Runs `compute` once for each key. */
export function memoised<K, V>(compute: (key: K) => V): (key: K) => V {
  const results = new Map<K, V>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as V;
    const computed = compute(key);
    results.set(key, computed);
    return computed;
  };
}

interface Branch<V> {
  readonly next: Map<unknown, Branch<V>>;
  value?: V;
}

/** Keeps one value for each list of keys. */
export class MemoByList<V extends object> {
  private readonly root: Branch<V> = { next: new Map() };

  get(keys: readonly unknown[], compute: () => V): V {
    let branch = this.root;
    for (const key of keys) {
      let next = branch.next.get(key);
      if (!next) {
        next = { next: new Map() };
        branch.next.set(key, next);
      }
      branch = next;
    }
    branch.value ??= compute();
    return branch.value;
  }
}
