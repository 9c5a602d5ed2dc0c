interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

function remembering<Key, Value>(known: Store<Key, Value>, compute: (key: Key) => Value) {
  return (key: Key): Value => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

/** Computes once for each key. It forgets nothing, so make it for one piece of work and then let it go. */
export const memoized = <Key, Value>(compute: (key: Key) => Value) => remembering(new Map<Key, Value>(), compute);

/** Computes once for each object, and keeps the value no longer than the object lives. */
export const perObject = <Key extends object, Value>(compute: (key: Key) => Value) =>
  remembering(new WeakMap<Key, Value>(), compute);
