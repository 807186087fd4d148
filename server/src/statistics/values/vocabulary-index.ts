import { getOrInsertComputed } from '../../util/collections.ts';
import { compareText } from '../../xml/names.ts';
import { isRareValue } from './domain-statistics.ts';
import type { ValueParameters } from './parameters.ts';
import { getCharacterMask, SimilarityFilter } from './value-similarity.ts';
import type { DomainStatistics, ValueCount } from './value-statistics.ts';

export interface VocabularyEntry extends ValueCount {
  value: string;
  characterMask: number;
}

/** Search structures over the closed vocabulary of a domain. */
export class VocabularyIndex {
  /** Most frequent first. */
  readonly entries: VocabularyEntry[];
  readonly rareValueCount: number;

  constructor(domain: DomainStatistics, parameters: ValueParameters) {
    this.entries = Array.from(domain.vocabulary ?? [], ([value, { occurrenceCount, documentCount }]) => ({
      value,
      occurrenceCount,
      documentCount,
      characterMask: getCharacterMask(value),
    })).sort((a, b) => b.occurrenceCount - a.occurrenceCount || compareText(a.value, b.value));
    this.rareValueCount = this.entries.filter((entry) => isRareValue(entry, domain, parameters)).length;
  }

  /** Returns a superset of the values with at least `minOccurrenceCount` that are similar to `value`, most frequent first. */
  findSimilarValues(value: string, minOccurrenceCount: number): string[] {
    const filter = new SimilarityFilter(value);
    const candidates: string[] = [];
    for (const entry of this.entries) {
      if (entry.occurrenceCount < minOccurrenceCount) break;
      if (filter.acceptsMask(entry.characterMask) && filter.acceptsText(entry.value)) candidates.push(entry.value);
    }
    return candidates;
  }
}

/** Statistics are immutable plain data, so each index lives exactly as long as its domain. */
const indexes = new WeakMap<DomainStatistics, VocabularyIndex>();

export function getVocabularyIndex(domain: DomainStatistics, parameters: ValueParameters): VocabularyIndex {
  return getOrInsertComputed(indexes, domain, () => new VocabularyIndex(domain, parameters));
}
