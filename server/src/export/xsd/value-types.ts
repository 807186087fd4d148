import { isPlaceholder } from '../../summary/value-types.ts';
import { findMinBy, sumValues } from '../../util/collections.ts';
import { compareText } from '../../xml/names.ts';
import type { SchemaParameters } from '../parameters.ts';
import type { LexicalType } from '../samples/lexical-types.ts';
import type { ValueSample } from '../samples/value-sample.ts';

export type ValueType =
  | { kind: 'string' }
  | { kind: 'lexical'; type: LexicalType; allowsEmpty: boolean }
  | { kind: 'enumeration'; values: string[] };

/** Returns the narrowest type of `sample` that its size supports, and that excludes its rejected values if one can. */
export function inferValueType(sample: ValueSample, parameters: SchemaParameters): ValueType {
  const allowsEmpty = sample.emptyCount > 0;
  const type = selectLexicalType(sample, parameters);
  const isEnumerable = sample.isExhaustive && sample.frequencies.size > 0;
  if ((!type || type.isWeak) && isEnumerable && (sample.hasMisspelling || isClosedVocabulary(sample, parameters)))
    return {
      kind: 'enumeration',
      values: [...(allowsEmpty ? [''] : []), ...sample.frequencies.keys()].sort(compareText),
    };
  return type ? { kind: 'lexical', type, allowsEmpty } : { kind: 'string' };
}

function selectLexicalType(
  { lexicalTypes, nonEmptyCount, frequencies, rejectedValues }: ValueSample,
  { minTypedValueCount, minUnsignedDistinctCount }: SchemaParameters,
): LexicalType | undefined {
  if (nonEmptyCount < minTypedValueCount) return undefined;
  const countRejections = (type: LexicalType): number =>
    sumValues(rejectedValues, (value) => Number(!type.accepts(value)));
  const supportedType = lexicalTypes.find(
    ({ name, isWeak }) => !isWeak && (name !== 'nonNegativeInteger' || frequencies.size >= minUnsignedDistinctCount),
  );
  // Of the types that reject most, the last is the widest.
  const rejectingType = findMinBy(lexicalTypes.toReversed(), (type) => -countRejections(type));
  const supportedRejectionCount = supportedType ? countRejections(supportedType) : 0;
  return rejectingType && countRejections(rejectingType) > supportedRejectionCount ? rejectingType : supportedType;
}

/** Returns whether further files are unlikely to bring a value that `sample` does not have. */
function isClosedVocabulary({ frequencies, role }: ValueSample, parameters: SchemaParameters): boolean {
  if (role === 'key' || role === 'reference' || frequencies.size > parameters.maxEnumerationSize) return false;
  if (frequencies.keys().some((value) => value.length > parameters.maxEnumerationValueLength || isPlaceholder(value)))
    return false;
  // Repetitions within one file are not independent, so each file counts once for each of its values.
  const observationCount = sumValues(frequencies.values(), ({ documentCount }) => documentCount);
  const singletonCount = sumValues(frequencies.values(), ({ documentCount }) => Number(documentCount === 1));
  if (frequencies.size === 1) return observationCount >= parameters.minConstantDocumentCount;
  return (
    observationCount >= parameters.minObservationsPerEnumerationValue * frequencies.size &&
    singletonCount <= parameters.maxUnseenValueProbability * observationCount
  );
}
