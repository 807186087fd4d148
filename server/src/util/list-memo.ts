import { getOrInsertComputed, haveIdenticalItems } from './collections.ts';

interface MemoEntry<K, V> {
  keys: K[];
  value: V;
}

/** Memoizes values by a list of objects, compared by identity. `endRun` evicts the entries that the run did not use. */
export class ListMemo<K extends object, V> {
  /** By the first element of `keys`. */
  private previousEntries = new Map<K, MemoEntry<K, V>[]>();
  private currentEntries = new Map<K, MemoEntry<K, V>[]>();

  getOrCompute(keys: readonly K[], compute: () => V): V {
    const hasSameKeys = (entry: MemoEntry<K, V>): boolean => haveIdenticalItems(entry.keys, keys);
    const entries = getOrInsertComputed(this.currentEntries, keys[0], () => []);
    let entry = entries.find(hasSameKeys);
    if (!entry) {
      entry = this.previousEntries.get(keys[0])?.find(hasSameKeys) ?? { keys: [...keys], value: compute() };
      entries.push(entry);
    }
    return entry.value;
  }

  endRun(): void {
    this.previousEntries = this.currentEntries;
    this.currentEntries = new Map();
  }
}
