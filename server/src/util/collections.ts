/** Returns the value of `key`, inserting `create()` if there is none. Node.js 22 lacks the built-in method. */
export function getOrInsertComputed<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

/** Returns the first item with the least cost, or undefined if no cost is less than `Infinity`. */
export function findMinBy<T>(items: Iterable<T>, getCost: (item: T) => number): T | undefined {
  let minItem: T | undefined;
  let minCost = Infinity;
  for (const item of items) {
    const cost = getCost(item);
    if (cost < minCost) {
      minItem = item;
      minCost = cost;
    }
  }
  return minItem;
}

/** Returns the number of occurrences of each distinct value, in order of first appearance. */
export function countValues<T>(values: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Returns the most frequent value with its count. Ties go to the value that appears first. */
export function findMostFrequent<T>(values: Iterable<T>): [value: T, count: number] | undefined {
  return findMinBy(countValues(values), ([, count]) => -count);
}

export function sumValues<T>(items: Iterable<T>, getValue: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += getValue(item);
  return total;
}

/** Returns the integers from 0 to `length - 1`. */
export function createRange(length: number): number[] {
  const indices: number[] = [];
  for (let index = 0; index < length; index++) indices.push(index);
  return indices;
}

/** Returns whether `a` and `b` have identical items in the same order. */
export function haveIdenticalItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** Binary search: returns the first index from `start` to `end` for which the monotonic `predicate` holds, or `end`. */
export function findFirstIndex(start: number, end: number, predicate: (index: number) => boolean): number {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (predicate(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
