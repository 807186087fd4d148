/** The changed entries of a map. The value is undefined for a deleted key. */
export type MapDelta<K, V> = Map<K, V | undefined>;

/** Compares values by identity. */
export function diffMaps<K, V>(before: ReadonlyMap<K, V>, after: ReadonlyMap<K, V>): MapDelta<K, V> {
  const delta: MapDelta<K, V> = new Map();
  for (const [key, value] of after) if (before.get(key) !== value) delta.set(key, value);
  for (const key of before.keys()) if (!after.has(key)) delta.set(key, undefined);
  return delta;
}

/** Returns a copy of `before` with `delta` applied. */
export function applyMapChanges<K, V>(before: ReadonlyMap<K, V>, delta: MapDelta<K, V>): Map<K, V> {
  const after = new Map(before);
  for (const [key, value] of delta) {
    if (value === undefined) after.delete(key);
    else after.set(key, value);
  }
  return after;
}
