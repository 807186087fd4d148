/** Computes the statistics of one domain, and finds the values that deviate from them. */
import { sumValues } from '../../util/collections.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import { computeConstraintStatistics, getNormMask, type ConstraintStatistics } from './constraint-statistics.ts';
import { isIdentifierName, isIdName, isKeyName } from './field-names.ts';
import type { ValueParameters } from './parameters.ts';
import type { ValueAddress } from './postings.ts';
import { computeUniqueness } from './uniqueness.ts';
import type { ValueCounter } from './value-counter.ts';
import type { CaseCount, DomainStatistics, ValueCount } from './value-statistics.ts';
import { Constraint, TYPE_MASK } from '../../summary/value-types.ts';

export interface DomainAnalysis {
  /** Undefined if the domain has no value that is not opaque. */
  statistics: DomainStatistics | undefined;
  /** Every occurrence of a value that is rare in a vocabulary, violates a norm or is a duplicate. */
  outliers: ValueAddress[];
  /** Undefined if the values can be neither keys nor references. */
  referenceType: 'symbol' | 'integer' | undefined;
}

export function isRareValue(count: ValueCount, domain: ValueCount, parameters: ValueParameters): boolean {
  const maxOccurrenceCount = Math.min(
    parameters.maxRareOccurrenceCount,
    parameters.maxRareShare * domain.occurrenceCount,
  );
  return count.documentCount <= parameters.maxRareDocumentCount && count.occurrenceCount <= maxOccurrenceCount;
}

/** Analyzes the values that `counter` has counted: those of one field of `name`, or if `isPooled` of all its fields. */
export function analyzeDomain(
  counter: ValueCounter,
  name: Name,
  isPooled: boolean,
  parameters: ValueParameters,
): DomainAnalysis {
  const { occurrenceCount, documentCount, distinctCount, occurrenceCounts, documentCounts, masks } = counter;
  if (occurrenceCount === 0) return { statistics: undefined, outliers: [], referenceType: undefined };
  const constraints = computeConstraintStatistics(counter);
  let singletonCount = 0;
  for (let id = 0; id < distinctCount; id++) if (occurrenceCounts[id] === 1) singletonCount++;
  const byteCount = counter.distinctByteCount;
  const isInline = counter.inlineCount > parameters.maxInlineShare * occurrenceCount;
  const isShort =
    !isInline &&
    byteCount <= parameters.maxMeanValueBytes * distinctCount &&
    counter.opaqueCount <= parameters.maxOpaqueShare * occurrenceCount;
  const isQuantity = isMostly(constraints, Constraint.NumberList) || isMostly(constraints, Constraint.Date);
  const isSymbolic = (isShort || isAttribute(name)) && !isQuantity && !isMostly(constraints, Constraint.Boolean);
  const isNumericId = isMostly(constraints, Constraint.Integer) && isIdName(name);

  const isClosed =
    isShort &&
    !isQuantity &&
    occurrenceCount >= parameters.minOccurrenceCount &&
    distinctCount <= Math.min(parameters.maxVocabularySize, occurrenceCount / parameters.minOccurrencesPerValue) &&
    singletonCount <= Math.max(1, parameters.maxUnseenMass * occurrenceCount);
  const hasKeyName = isKeyName(name);
  const isProse =
    isInline ||
    (!isMostly(constraints, Constraint.NoWhitespace) && byteCount > parameters.maxMeanPhraseBytes * distinctCount);
  const isMeasurement = isQuantity && !isMostly(constraints, Constraint.Integer);
  const mayBeKey = !isInline && (hasKeyName || (!isPooled && !isProse && !isMeasurement));
  const scopes = {
    parent: mayBeKey && (!isPooled || isAttribute(name)),
    document: mayBeKey && (!isPooled || isIdentifierName(name)),
    workspace: mayBeKey && hasKeyName && !isPooled,
  };
  const { uniqueness, repeatingScopes, owners, duplicates } = computeUniqueness(
    counter,
    scopes,
    isQuantity && !hasKeyName,
    parameters,
  );

  const outlierIds: number[] = [];
  const vocabulary = isClosed ? new Map<string, ValueCount>() : undefined;
  const { literals, exceptions, layout, range } = constraints;
  const normMask = getNormMask({ literals, exceptions, layout, range, distinctCount, isProse }, parameters);
  for (let id = 0; id < distinctCount; id++) {
    let isOutlier = (normMask & ~masks[id]) !== 0;
    if (vocabulary) {
      const count = { occurrenceCount: occurrenceCounts[id], documentCount: documentCounts[id] };
      vocabulary.set(counter.getText(id), count);
      isOutlier ||= isRareValue(count, counter, parameters);
    }
    if (isOutlier) outlierIds.push(id);
  }
  const outliers = counter.findOccurrences(outlierIds).concat(duplicates);
  return {
    statistics: {
      occurrenceCount,
      documentCount,
      distinctCount,
      isProse,
      vocabulary,
      literals,
      exceptions,
      layout,
      range,
      uniqueness,
      repeatingScopes,
      owners,
      outlierHashes: counter.getHashes(outliers),
    },
    outliers,
    referenceType: isNumericId ? 'integer' : isSymbolic ? 'symbol' : undefined,
  };
}

/**
 * Returns the pooled statistics of the fields of `name` from those of `members`, without counting their values again.
 * Returns undefined if the pool may have outliers: a closed vocabulary, keys, or exceptions to a type.
 */
export function sumOpenDomains(
  members: readonly DomainStatistics[],
  name: Name,
  parameters: ValueParameters,
): DomainStatistics | undefined {
  const sumCounts = (getCount: (member: DomainStatistics) => CaseCount): CaseCount => ({
    occurrenceCount: sumValues(members, (member) => getCount(member).occurrenceCount),
    caseCount: sumValues(members, (member) => getCount(member).caseCount),
  });
  const distinctCount = members.reduce((max, member) => Math.max(max, member.distinctCount), 0);
  const isOpen =
    distinctCount > parameters.maxVocabularySize || members.every(({ isProse, range }) => isProse || range);
  if (!isOpen || isKeyName(name)) return undefined;
  const sum: DomainStatistics = {
    occurrenceCount: sumValues(members, (member) => member.occurrenceCount),
    documentCount: sumValues(members, (member) => member.documentCount),
    distinctCount,
    isProse: true,
    vocabulary: undefined,
    literals: sumCounts(({ literals }) => literals),
    exceptions: members[0].exceptions.map((_, constraint) => sumCounts(({ exceptions }) => exceptions[constraint])),
    layout: undefined,
    range: undefined,
    uniqueness: {},
    repeatingScopes: [],
    owners: undefined,
    outlierHashes: new Set(),
  };
  const typeMask = getNormMask(sum, parameters) & TYPE_MASK;
  const hasExceptions = sum.exceptions.some(
    ({ caseCount }, constraint) => caseCount > 0 && typeMask & (1 << constraint),
  );
  return hasExceptions ? undefined : sum;
}

/** Returns whether more than half of the non-empty literals satisfy `constraint`. */
function isMostly({ literals, exceptions }: ConstraintStatistics, constraint: Constraint): boolean {
  const valueCount = literals.occurrenceCount - exceptions[Constraint.NonEmpty].occurrenceCount;
  return 2 * exceptions[constraint].occurrenceCount < valueCount;
}
