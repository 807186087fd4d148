import type { ValueParameters } from '../../statistics/values/parameters.ts';
import type { DomainStatistics, ValueCount } from '../../statistics/values/value-statistics.ts';
import { getVocabularyIndex } from '../../statistics/values/vocabulary-index.ts';
import { VALUE_RULE_PARAMETERS } from './parameters.ts';

/** Returns whether a rare value is suspect even if it resembles no other: one file adds it to a stable enumeration. */
export function isForeignValue(count: ValueCount, domain: DomainStatistics, parameters: ValueParameters): boolean {
  const { minEnumerationSize, maxEnumerationSize, minOccurrencesPerRareValue } = VALUE_RULE_PARAMETERS;
  const { entries, rareValueCount } = getVocabularyIndex(domain, parameters);
  const usualValueCount = entries.length - rareValueCount;
  return (
    count.documentCount === 1 &&
    usualValueCount >= minEnumerationSize &&
    usualValueCount <= maxEnumerationSize &&
    domain.occurrenceCount >= minOccurrencesPerRareValue * rareValueCount
  );
}
