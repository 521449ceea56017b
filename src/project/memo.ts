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
