import { formatCount, formatNumber } from '../../protocol/format.ts';
import { isRareValue } from '../../statistics/values/domain-statistics.ts';
import { isLanguageName } from '../../statistics/values/field-names.ts';
import { isAttribute } from '../../xml/names.ts';
import { splitWords } from '../../statistics/values/value-similarity.ts';
import type { DomainStatistics } from '../../statistics/values/value-statistics.ts';
import { isPlaceholder } from '../../summary/value-types.ts';
import { getVocabularyIndex } from '../../statistics/values/vocabulary-index.ts';
import { isForeignValue } from '../values/foreign-value.ts';
import type { Features } from '../score.ts';
import type { CheckedValue, DocumentValues } from '../values/document-values.ts';
import {
  createNearMissFixes,
  findNearMisses,
  getBestNearMissFeatures,
  getNearMissFeatures,
} from '../values/near-miss.ts';
import { VALUE_RULE_PARAMETERS } from '../values/parameters.ts';
import { formatOtherFiles, formatValueName, quoteValue } from '../values/value-messages.ts';
import { defineValueRule, type CandidateOptions, type ValueCandidate } from '../values/value-rule.ts';
import { VALUE_WEIGHTS } from '../values/weights.ts';

export const misspeltValueRule = defineValueRule({
  id: 'misspelt-value',
  scope: 'document',
  defaultSeverity: 'warning',
  description: 'A rare value is a near miss in a closed vocabulary.',
  help:
    'XRep learns the attributes and elements whose values come from a small set, and reports a rare value that ' +
    'resembles a frequent one, or that is foreign to a set with almost no exceptions. ' +
    'Replace the value, or accept the finding if it is a new member of the set.',
  weights: VALUE_WEIGHTS['misspelt-value'],
  findCandidates: (values, options) =>
    values.getCheckedValues().flatMap((value) => checkVocabulary(value, values, options) ?? []),
});

const FILE_NAME = /\w\.[a-z]{2,3}$/;
const BEST_NEAR_MISS_FEATURES = getBestNearMissFeatures(misspeltValueRule.weights);

function checkVocabulary(
  value: CheckedValue,
  values: DocumentValues,
  { isReported }: CandidateOptions,
): ValueCandidate | undefined {
  const { field, name, text } = value;
  const { parameters, keys } = values;
  const pooled = values.getDomain(name);
  const domain = values.getVocabularyDomain(field) ?? (pooled?.vocabulary && pooled);
  // A value that is usual in another field of the same name is not misspelt.
  const count = domain && (pooled?.vocabulary?.get(text) ?? domain.vocabulary!.get(text));
  if (!count || !isRareValue(count, domain, parameters)) return undefined;

  const index = getVocabularyIndex(domain, parameters);
  const features = {
    closedness: Math.log(domain.occurrenceCount / Math.max(1, index.rareValueCount)),
    valueDocumentCount: Math.log(count.documentCount),
    repeated: Math.log(count.occurrenceCount),
    uniqueValues: Number(Object.keys(domain.uniqueness).length > 0),
    text: Number(!isAttribute(name)),
    pooled: Number(domain !== values.getDomain(field)),
  };
  const getRatioFeature = (frequency: number): Features => ({
    candidateRatio: Math.log(frequency / count.occurrenceCount),
  });
  const isForeign = isForeignValue(count, domain, parameters) && isReported(features, true);
  const isFileName = FILE_NAME.test(text);
  const getFrequency = (candidate: string): number => domain.vocabulary!.get(candidate)!.occurrenceCount;
  const mayBeReported = (frequency: number): boolean =>
    isForeign || isReported({ ...features, ...BEST_NEAR_MISS_FEATURES, ...getRatioFeature(frequency) }, isFileName);
  if (!mayBeReported(index.entries[0].occurrenceCount)) return undefined;
  const similarValues = index.findSimilarValues(text, VALUE_RULE_PARAMETERS.minFrequencyRatio * count.occurrenceCount);
  if (!isForeign && (similarValues.length === 0 || !mayBeReported(getFrequency(similarValues[0])))) return undefined;

  const nearMisses = findNearMisses(text, similarValues, getFrequency);
  const nearMiss = nearMisses.at(0);
  if ((!nearMiss && !isForeign) || !text.trim() || isPlaceholder(text)) return undefined;
  // A known value with padding is malformed, not misspelt.
  if (isTranslation(value, values) || (text !== text.trim() && domain.vocabulary!.has(text.trim()))) return undefined;
  const references = keys.getReferences(field, text);
  if (references.length > 0 && references.every((reference) => keys.isResolved(reference))) return undefined;

  return {
    field,
    text,
    spans: value.indices.map((valueIndex) => values.reader.getSpan(valueIndex)),
    features: {
      ...features,
      ...getNearMissFeatures(text, nearMisses),
      ...(nearMiss && getRatioFeature(getFrequency(nearMiss.candidate))),
      phrase: Number(text.trim().split(/\s+/).length > 2),
    },
    // An enumeration may have rare members, and two files may have similar names.
    isInconclusive: !nearMiss || isFileName,
    describe() {
      const words = splitWords(text);
      const usualValues = index.entries.filter(
        (entry) => entry.value !== text && !isRareValue(entry, domain, parameters),
      );
      const related = usualValues.find((entry) => splitWords(entry.value).some((word) => words.includes(word)));
      const example = nearMiss?.candidate ?? (related ?? usualValues[0] ?? index.entries[0]).value;
      return {
        message: `${quoteValue(text)} is in ${formatOtherFiles(count.documentCount - 1)}. ${describeVocabulary(value, domain, example)}`,
        fixDescriptors: createNearMissFixes(nearMisses),
      };
    },
  };
}

/** Returns whether `value` is the text of an element with a language, in which a near miss is often the translation. */
function isTranslation({ name, indices }: CheckedValue, { records }: DocumentValues): boolean {
  return !isAttribute(name) && records.getRecord(indices[0], false).keys().some(isLanguageName);
}

function describeVocabulary({ name, text }: CheckedValue, domain: DomainStatistics, example: string): string {
  const ownCount = domain.vocabulary!.get(text)!.occurrenceCount;
  const share = `${formatNumber(domain.occurrenceCount - ownCount)} of ${formatNumber(domain.occurrenceCount)} ${formatValueName(name)}`;
  const otherCount = domain.vocabulary!.size - 1;
  return otherCount === 1
    ? `${share} are ${quoteValue(example)}.`
    : `${share} are one of ${formatCount(otherCount, 'value')}, such as ${quoteValue(example)}.`;
}
