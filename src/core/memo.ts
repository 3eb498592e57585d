/** Remembers results by their argument. It starts afresh when full, which keeps memory flat at no cost per hit. */
export function memoize<T, Key = string>(capacity: number, compute: (key: Key) => T): (key: Key) => T {
  const results = new Map<Key, T>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined) return known;
    const result = compute(key);
    if (results.size >= capacity) results.clear();
    results.set(key, result);
    return result;
  };
}

/** Makes the value on first use. A failure is not remembered, so a file that is put back loads the next time. */
export function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}
