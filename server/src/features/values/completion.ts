/** Completion of attribute values and element text. */
import type { DocumentContext } from '../../diagnostics/types.ts';
import { formatField } from '../../diagnostics/values/value-messages.ts';
import { formatCount, formatPercentage } from '../../protocol/format.ts';
import { KeyResolver } from '../../statistics/values/key-resolver.ts';
import { formatReference, splitReferences } from '../../statistics/values/reference-tokens.ts';
import { getVocabularyDomain } from '../../statistics/values/value-description.ts';
import type { FieldReferences, ValueContext } from '../../statistics/values/value-statistics.ts';
import { createFieldKey, type FieldKey } from '../../summary/value-fields.ts';
import type { Span } from '../../util/positions.ts';
import { locateCursor } from '../../xml/cursor.ts';
import { parseDocument } from '../../xml/parser.ts';
import { findElementAt, type XmlDocument } from '../../xml/tree.ts';
import { escapeXmlValue, type Quote } from '../markup/escaping.ts';
import { getUsualValues } from './usual-values.ts';

export interface ValueCompletions {
  /** The text that an item replaces. */
  span: Span;
  /** Best first. */
  items: ValueCompletionItem[];
  /** Whether further typing can give other items. */
  isIncomplete: boolean;
}

export interface ValueCompletionItem {
  label: string;
  /** Escaped for the cursor's position. */
  insertText: string;
  detail: string;
  kind: 'value' | 'reference';
}

type Suggestion = Omit<ValueCompletionItem, 'insertText'>;

const MAX_ITEM_COUNT = 200;

/** Returns undefined unless `offset` is in a value whose field has a closed vocabulary or holds references. */
export function getValueCompletions(
  context: Pick<DocumentContext, 'values' | 'getDocument'>,
  offset: number,
): ValueCompletions | undefined {
  const { values } = context;
  const position = values && locateValue(context.getDocument(), offset);
  if (!position) return undefined;
  const { text } = context.getDocument();
  const { field, quote } = position;
  const references = values.statistics.references.get(field);
  const span = references ? findItemSpan(text, position.span, offset, references) : position.span;
  const typedText = text.slice(span.start, offset).toLowerCase();

  const isListItem = span.start !== position.span.start || span.end !== position.span.end;
  const suggest = (filter: string): Suggestion[] => {
    const byLabel = new Map<string, Suggestion>();
    const sources = [isListItem ? [] : suggestVocabulary(values, field), suggestKeys(values, references, filter)];
    for (const suggestion of sources.values().flatMap((source) => source)) {
      if (byLabel.size > MAX_ITEM_COUNT) break;
      if (!byLabel.has(suggestion.label) && suggestion.label.toLowerCase().includes(filter))
        byLabel.set(suggestion.label, suggestion);
    }
    return [...byLabel.values()];
  };
  // The client filters a complete list more leniently than `includes` does.
  const unfiltered = suggest('');
  if (unfiltered.length === 0) return undefined;
  const isIncomplete = unfiltered.length > MAX_ITEM_COUNT;
  const suggestions = (isIncomplete && typedText ? suggest(typedText) : unfiltered).slice(0, MAX_ITEM_COUNT);
  const items = suggestions.map((suggestion) => ({
    ...suggestion,
    insertText: escapeXmlValue(suggestion.label, quote),
  }));
  return { span, items, isIncomplete };
}

function locateValue(
  document: XmlDocument,
  offset: number,
): { field: FieldKey; span: Span; quote?: Quote } | undefined {
  const cursor = locateCursor(document.text, offset);
  if (cursor?.kind !== 'text' && cursor?.kind !== 'attribute-value') return undefined;
  const { kind, span, tagStart, repairedText } = cursor;
  const repaired = repairedText === document.text ? document : parseDocument(repairedText);
  // For text, `tagStart` follows the `>` of the start tag.
  const element = findElementAt(repaired, kind === 'text' ? tagStart - 1 : tagStart + 1);
  if (!element) return undefined;
  const parentName = element.parent?.name ?? '';
  if (kind === 'text') {
    const isTextOnly = element.children.length === 0 || element.hasSyntaxError;
    const isContent = element.contentStart === tagStart && document.text[tagStart - 2] !== '/';
    return isTextOnly && isContent ? { field: createFieldKey(parentName, element.name), span } : undefined;
  }
  const attribute = element.attributes.findLast(({ valueStart }) => valueStart <= offset);
  if (attribute?.valueStart !== span.start) return undefined;
  const quote = document.text[span.start - 1] === "'" ? "'" : '"';
  return { field: createFieldKey(parentName, element.name, attribute.name), span, quote };
}

/** Returns the span of the list item at `offset`, which is empty between items. */
function findItemSpan(text: string, valueSpan: Span, offset: number, { separator }: FieldReferences): Span {
  const item = splitReferences(text.slice(valueSpan.start, valueSpan.end), separator)
    .map((token) => ({
      start: valueSpan.start + token.offset,
      end: valueSpan.start + token.offset + token.text.length,
    }))
    .find(({ start, end }) => start <= offset && offset <= end);
  return item ?? (separator === 'none' ? valueSpan : { start: offset, end: offset });
}

function* suggestVocabulary(context: ValueContext, field: FieldKey): Iterable<Suggestion> {
  const { statistics } = context;
  const domain = getVocabularyDomain(statistics, field);
  if (!domain || statistics.keys.has(field)) return;
  const resolver = new KeyResolver(context);
  for (const { value, occurrenceCount, documentCount } of getUsualValues(domain, statistics.parameters)) {
    const references = resolver.getReferences(field, value);
    if (!references.every((reference) => resolver.isResolved(reference))) continue;
    const detail = `${formatPercentage(occurrenceCount, domain.occurrenceCount)}, in ${formatCount(documentCount, 'file')}`;
    yield { label: value, detail, kind: references.length > 0 ? 'reference' : 'value' };
  }
}

function* suggestKeys(
  context: ValueContext,
  references: FieldReferences | undefined,
  filter: string,
): Iterable<Suggestion> {
  const resolver = new KeyResolver(context);
  for (const relation of references?.relations ?? []) {
    for (const { key, field } of resolver.getKeys(relation)) {
      const label = formatReference(key, relation);
      if (key && label.toLowerCase().includes(filter)) yield { label, detail: formatField(field), kind: 'reference' };
    }
  }
}
