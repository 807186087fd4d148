import { isForeignValue } from '../../diagnostics/values/foreign-value.ts';
import { findNearMisses } from '../../diagnostics/values/near-miss.ts';
import { VALUE_RULE_PARAMETERS } from '../../diagnostics/values/parameters.ts';
import { getDomainConstraintMask, getNormMask } from '../../statistics/values/constraint-statistics.ts';
import { isRareValue } from '../../statistics/values/domain-statistics.ts';
import type { ValueParameters } from '../../statistics/values/parameters.ts';
import type { DomainStatistics } from '../../statistics/values/value-statistics.ts';
import { getVocabularyIndex, type VocabularyEntry } from '../../statistics/values/vocabulary-index.ts';

/** Returns the values of a closed vocabulary that no rule suspects, most frequent first. */
export function getUsualValues(domain: DomainStatistics, parameters: ValueParameters): IteratorObject<VocabularyEntry> {
  const index = getVocabularyIndex(domain, parameters);
  const normMask = getNormMask(domain, parameters);
  return index.entries.values().filter((entry) => {
    const { value, occurrenceCount } = entry;
    if (!value.trim() || (normMask & ~getDomainConstraintMask(domain, value)) !== 0) return false;
    if (!isRareValue(entry, domain, parameters)) return true;
    const minOccurrenceCount = VALUE_RULE_PARAMETERS.minFrequencyRatio * occurrenceCount;
    return (
      !isForeignValue(entry, domain, parameters) &&
      findNearMisses(value, index.findSimilarValues(value, minOccurrenceCount)).length === 0
    );
  });
}
