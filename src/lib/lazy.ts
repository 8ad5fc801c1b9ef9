/** Builds a value when it is first needed, and keeps it. */
export function lazy<T extends object>(build: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= build());
}

/** Builds a value for an object when it is first needed, and keeps it for as long as the object lives. */
export function lazyFor<K extends object, T extends object>(build: (key: K) => T): (key: K) => T {
  const values = new WeakMap<K, T>();
  return (key) => {
    let value = values.get(key);
    if (!value) {
      value = build(key);
      values.set(key, value);
    }
    return value;
  };
}
