import { getCharacterMask, SimilarityFilter } from './value-similarity.ts';
import type { HashTable } from './hash-table.ts';
import type { ValueCounter } from './value-counter.ts';
import type { KeyList, KeySet } from './value-statistics.ts';

/** Returns the keys of the field whose values `counter` has counted. */
export function createKeySet(counter: ValueCounter, documentCounts: HashTable): KeySet {
  const keys = Array.from({ length: counter.distinctCount }, (_, id) => counter.getText(id));
  return { documentCounts, ...createKeyList(keys.sort()) };
}

export function createKeyList(keys: readonly string[]): KeyList {
  const ends = new Uint32Array(keys.length);
  const characterMasks = new Int32Array(keys.length);
  for (let index = 0, end = 0; index < keys.length; index++) {
    ends[index] = end += keys[index].length;
    characterMasks[index] = getCharacterMask(keys[index]);
  }
  return { text: keys.join(''), ends, characterMasks };
}

export function getKey({ text, ends }: KeyList, index: number): string {
  return text.slice(index > 0 ? ends[index - 1] : 0, ends[index]);
}

/** Returns a superset of the keys that `compareValues` finds similar to `value`. */
export function findSimilarKeys(keys: KeyList, value: string): string[] {
  const filter = new SimilarityFilter(value);
  const { text, ends, characterMasks } = keys;
  const candidates: string[] = [];
  for (let index = 0; index < characterMasks.length; index++) {
    if (
      filter.acceptsMask(characterMasks[index]) &&
      filter.acceptsText(text, index > 0 ? ends[index - 1] : 0, ends[index])
    ) {
      candidates.push(getKey(keys, index));
    }
  }
  return candidates;
}
