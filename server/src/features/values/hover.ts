/** Hover on attribute values and element text. */
import type { DocumentContext } from '../../diagnostics/types.ts';
import { getDocumentValues, type DocumentValues } from '../../diagnostics/values/document-values.ts';
import { formatField, formatValueName, quoteValue } from '../../diagnostics/values/value-messages.ts';
import { formatCount, formatNumber, formatPercentage } from '../../protocol/format.ts';
import { getFieldName } from '../../statistics/values/field-names.ts';
import { getCommonType } from '../../statistics/values/value-description.ts';
import type { DomainStatistics } from '../../statistics/values/value-statistics.ts';
import { Constraint, type ValueType } from '../../summary/value-types.ts';
import type { Span } from '../../util/positions.ts';
import { getUsualValues } from './usual-values.ts';
import { findValueAt, type ValueOccurrence } from './value-at-offset.ts';

export interface ValueHover {
  span: Span;
  /** Plain text, which the caller must escape. */
  lines: string[];
}

const MAX_LISTED_VALUE_COUNT = 5;
const TYPE_DESCRIPTIONS: Record<Exclude<ValueType, 'string'>, [plural: string, Constraint]> = {
  boolean: ['true or false', Constraint.Boolean],
  integer: ['integers', Constraint.Integer],
  decimal: ['numbers', Constraint.Number],
  date: ['dates', Constraint.Date],
  url: ['URLs', Constraint.Url],
};

/** Returns undefined if there is no value at `offset`, or nothing is known about its peers. */
export function getValueHover(context: Pick<DocumentContext, 'values'>, offset: number): ValueHover | undefined {
  const value = context.values && findValueAt(context.values.summary, offset);
  if (!value) return undefined;
  const values = getDocumentValues(context.values!);
  const name = formatValueName(getFieldName(value.field));
  const vocabularyDomain = values.getVocabularyDomain(value.field);
  const domain = values.getDomain(value.field);
  const lines = [
    ...(vocabularyDomain
      ? describeFrequency(value, name, vocabularyDomain, values)
      : domain
        ? describeType(name, domain)
        : []),
    ...describeRole(value, values),
  ];
  return lines.length > 0 ? { span: value.span, lines } : undefined;
}

function describeFrequency(
  { text }: ValueOccurrence,
  name: string,
  domain: DomainStatistics,
  { parameters }: DocumentValues,
): string[] {
  const { occurrenceCount = 0, documentCount = 0 } = domain.vocabulary!.get(text) ?? {};
  const share = `${formatNumber(occurrenceCount)} of ${formatNumber(domain.occurrenceCount)} ${name}`;
  const usualValues = [...getUsualValues(domain, parameters).take(MAX_LISTED_VALUE_COUNT)].map(
    (entry) => `${quoteValue(entry.value)} ${formatPercentage(entry.occurrenceCount, domain.occurrenceCount)}`,
  );
  const frequency = `${quoteValue(text)}: ${share}, in ${formatCount(documentCount, 'file')}.`;
  return usualValues.length > 0 ? [frequency, `Most common: ${usualValues.join(', ')}.`] : [frequency];
}

function describeType(name: string, { literals, exceptions, range }: DomainStatistics): string[] {
  const valueCount = literals.occurrenceCount - exceptions[Constraint.NonEmpty].occurrenceCount;
  const type = getCommonType((constraint) => exceptions[constraint].occurrenceCount, valueCount);
  if (type === 'string' || valueCount < 2) return [];
  const [plural, constraint] = TYPE_DESCRIPTIONS[type];
  const share = `${formatNumber(valueCount - exceptions[constraint].occurrenceCount)} of ${formatNumber(valueCount)}`;
  const bounds = range && (range[0] === range[1] ? `, all ${range[0]}` : ` from ${range[0]} to ${range[1]}`);
  return [`${share} ${name} are ${plural}${bounds ?? ''}.`];
}

function describeRole({ field, text }: ValueOccurrence, { keys, statistics }: DocumentValues): string[] {
  const [reference] = keys.getReferences(field, text);
  if (reference) {
    const { targets, isLocal } = reference.relation;
    const target = targets.find((candidate) => keys.isDefined(candidate, reference.key)) ?? targets[0];
    return [`A reference to ${formatField(target)}${isLocal ? ' in this file' : ''}.`];
  }
  if (!statistics.keys.has(field)) return [];
  const sources = [...statistics.references]
    .filter(([, { relations }]) => relations.some(({ targets }) => targets.includes(field)))
    .map(([source]) => formatField(source));
  return [`A key, named by ${[...new Set(sources)].sort().slice(0, MAX_LISTED_VALUE_COUNT).join(', ')}.`];
}
