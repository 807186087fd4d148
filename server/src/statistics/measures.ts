import { compareText, type Name } from '../xml/names.ts';
import type { Frequency } from './element-statistics.ts';

/** Returns the geometric mean of `distinctCount` and `occurrenceCount`, an estimate of the independent observations. */
export function computeEffectiveSampleSize({ distinctCount, occurrenceCount }: Frequency): number {
  return Math.sqrt(distinctCount * occurrenceCount);
}

export function subtractFrequency(whole: Frequency, part: Frequency): Frequency {
  return {
    distinctCount: whole.distinctCount - part.distinctCount,
    occurrenceCount: whole.occurrenceCount - part.occurrenceCount,
  };
}

/** Returns the ratio of the occurrence counts. */
export function computeShare(part: Frequency, whole: Frequency): number {
  return part.occurrenceCount / whole.occurrenceCount;
}

/** Returns the names of `items` in descending order of occurrence count, then by name. */
export function findMostFrequentItems(items: ReadonlyMap<Name, Frequency>): Name[] {
  return [...items]
    .sort(([a, itemA], [b, itemB]) => itemB.occurrenceCount - itemA.occurrenceCount || compareText(a, b))
    .map(([name]) => name);
}
