/** Describes the values of a name in a set of documents, for display. */
import { getFieldPath, type FieldKey } from '../../summary/value-fields.ts';
import { EMPTY_VALUE_SUMMARY, ValueReader, type ValueSummary } from '../../summary/value-summary.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { compareText, type Name } from '../../xml/names.ts';
import { getFieldName } from './field-names.ts';
import { KeyResolver } from './key-resolver.ts';
import type { DomainKey, DomainStatistics, ValueCount, ValueStatistics } from './value-statistics.ts';
import {
  Constraint,
  getMaskType,
  getTextConstraintMask,
  hasConstraint,
  PLACEHOLDER_MASK,
  type ValueType,
} from '../../summary/value-types.ts';

export interface ValueDescription {
  occurrenceCount: number;
  distinctCount: number;
  /** The most specific type that nearly all the values have. */
  type: ValueType;
  /** The smallest and largest date, or number if most values are numbers, even if `type` is `string`. */
  range?: [min: string, max: string];
  role: ValueRole;
  /** Most frequent first. Only values that may be shown outside their file: a closed vocabulary's, and keys. */
  commonValues: ({ value: string } & ValueCount)[];
}

/** `key`: the values are unique, or references name them. */
export type ValueRole = 'key' | 'reference' | 'vocabulary' | 'other';

/** Selects the attribute `name` of the elements `owner`, or the text of their child elements `name`. */
export interface ValueSelector {
  owner: Name;
  name: Name;
}

const MIN_TYPE_SHARE = 0.9;

/** Returns the domain whose closed vocabulary applies to `field`: that of its name if it has few values, or its own. */
export function getVocabularyDomain(
  { domains, parameters }: ValueStatistics,
  field: FieldKey,
  getDomain = (key: DomainKey): DomainStatistics | undefined => domains.get(key),
): DomainStatistics | undefined {
  const own = getDomain(field);
  const pooled = (own?.occurrenceCount ?? 0) < parameters.minFieldOccurrenceCount && getDomain(getFieldName(field));
  if (!pooled || !pooled.vocabulary) return own?.vocabulary && own;
  // Unrelated elements have attributes of the same name, such as `type`. Those share no values.
  const isShared = ([value, { occurrenceCount }]: [string, ValueCount]): boolean =>
    (pooled.vocabulary!.get(value)?.occurrenceCount ?? 0) > occurrenceCount;
  return !own?.vocabulary || own.vocabulary.entries().some(isShared) ? pooled : own;
}

export function getValueRole(statistics: ValueStatistics, field: FieldKey): ValueRole {
  if (statistics.keys.has(field) || statistics.domains.get(field)?.uniqueness.workspace) return 'key';
  if (statistics.references.has(field)) return 'reference';
  return getVocabularyDomain(statistics, field) ? 'vocabulary' : 'other';
}

/** Returns undefined if `summaries` have no value for `selector`, as is the case for every secret. */
export function describeValues(
  statistics: ValueStatistics,
  summaries: Iterable<ValueSummary>,
  selector: ValueSelector,
  maxValueCount = 20,
): ValueDescription | undefined {
  const getFields = createFieldFilter(selector);
  const counts = new Map<string, ValueCount>();
  const occurrencesByField = new Map<FieldKey, number>();
  const shownValues = new Set<string>();
  const resolver = new KeyResolver({ statistics, summary: EMPTY_VALUE_SUMMARY, indexedSummary: EMPTY_VALUE_SUMMARY });
  const namesKey = (field: FieldKey, value: string): boolean => {
    const [reference, other] = resolver.getReferences(field, value);
    return (
      !other &&
      reference?.token.text === value &&
      reference.relation.targets.some((target) => resolver.isDefined(target, reference.key))
    );
  };
  for (const summary of summaries) {
    const documentValues = new Set<string>();
    for (const field of getFields(summary)) {
      const values = new ValueReader(summary).getFieldTexts(field);
      occurrencesByField.set(field, (occurrencesByField.get(field) ?? 0) + values.length);
      const isKey = getValueRole(statistics, field) === 'key';
      const vocabulary = getVocabularyDomain(statistics, field)?.vocabulary;
      for (const value of values) {
        getOrInsertComputed(counts, value, () => ({ occurrenceCount: 0, documentCount: 0 })).occurrenceCount++;
        documentValues.add(value);
        if (isKey || vocabulary?.has(value) || (!shownValues.has(value) && namesKey(field, value)))
          shownValues.add(value);
      }
    }
    for (const value of documentValues) counts.get(value)!.documentCount++;
  }
  if (counts.size === 0) return undefined;

  const [[mainField]] = [...occurrencesByField].sort(
    ([a, aCount], [b, bCount]) => bCount - aCount || compareText(a, b),
  );
  const commonValues = Array.from(shownValues, (value) => ({ value, ...counts.get(value)! }))
    .sort((a, b) => b.occurrenceCount - a.occurrenceCount || compareText(a.value, b.value))
    .slice(0, maxValueCount);
  return {
    occurrenceCount: occurrencesByField.values().reduce((sum, count) => sum + count),
    distinctCount: counts.size,
    ...describeType(counts),
    role: getValueRole(statistics, mainField),
    commonValues,
  };
}

/** Returns a test for whether a document has `value` at `selector`. */
export function createValueTest(selector: ValueSelector, value: string): (summary: ValueSummary) => boolean {
  const getFields = createFieldFilter(selector);
  return (summary) => getFields(summary).some((field) => new ValueReader(summary).getFieldTexts(field).includes(value));
}

function createFieldFilter({ owner, name }: ValueSelector): (summary: ValueSummary) => FieldKey[] {
  const matches = new Map<FieldKey, boolean>();
  const isMatch = (field: FieldKey): boolean => {
    const [fieldOwner, fieldName] = getFieldPath(field);
    return fieldOwner === owner && fieldName === name;
  };
  return ({ fields }) => fields.filter((field) => getOrInsertComputed(matches, field, () => isMatch(field)));
}

function describeType(counts: ReadonlyMap<string, ValueCount>): Pick<ValueDescription, 'type' | 'range'> {
  const literals = Array.from(counts, ([value, { occurrenceCount }]) => ({
    value: value.trim(),
    occurrenceCount,
    mask: getTextConstraintMask(value),
  })).filter(({ value, mask }) => value && mask !== PLACEHOLDER_MASK);
  const countWith = (constraint: Constraint): number =>
    literals.reduce(
      (sum, { mask, occurrenceCount }) => sum + (hasConstraint(mask, constraint) ? occurrenceCount : 0),
      0,
    );
  const total = countWith(Constraint.NonEmpty);
  const type = getCommonType((constraint) => total - countWith(constraint), total);
  if (type !== 'date' && 2 * countWith(Constraint.Number) <= total) return { type };
  const sorted = literals
    .filter(({ mask }) => hasConstraint(mask, type === 'date' ? Constraint.Date : Constraint.Number))
    .map(({ value }) => value)
    .sort((a, b) => (type === 'date' ? 0 : Number(a) - Number(b)) || compareText(a, b));
  return { type, range: [sorted[0], sorted.at(-1)!] };
}

/** Returns the most specific type of nearly all of `valueCount` values. One decimal among integers makes it decimal. */
export function getCommonType(getExceptionCount: (constraint: Constraint) => number, valueCount: number): ValueType {
  let mask = 0;
  for (const constraint of Object.values(Constraint)) {
    if (valueCount > 0 && getExceptionCount(constraint) <= (1 - MIN_TYPE_SHARE) * valueCount) mask |= 1 << constraint;
  }
  const hasDecimals = getExceptionCount(Constraint.Integer) > getExceptionCount(Constraint.Number);
  return getMaskType(hasDecimals ? mask & ~(1 << Constraint.Integer) : mask);
}
