/** Go to Definition and Find All References for learnt keys. */
import type { DocumentContext } from '../../diagnostics/types.ts';
import { KeyResolver } from '../../statistics/values/key-resolver.ts';
import { getReferencedKey, getTokenSpan, hasForm, splitReferences } from '../../statistics/values/reference-tokens.ts';
import type { ValueIndex } from '../../statistics/values/value-index.ts';
import type { FieldKey } from '../../summary/value-fields.ts';
import { hashText } from '../../summary/value-hash.ts';
import { ValueReader, type ValueSummary } from '../../summary/value-summary.ts';
import type { Span } from '../../util/positions.ts';
import { compareText } from '../../xml/names.ts';
import { findValueAt } from './value-at-offset.ts';

/** A key, as it is defined or named at one position. Plain data. */
export interface KeySymbol {
  key: string;
  /** The fields that define it, the most important first. */
  fields: FieldKey[];
  /** The document and span at which it was found. */
  path: string;
  span: Span;
}

export interface KeyLocation {
  path: string;
  span: Span;
}

/** The values of open documents by path. They take the place of the indexed ones. */
export type UnsavedValues = ReadonlyMap<string, ValueSummary>;

/** Returns the key that the value at `offset` names or defines. It needs only the replicated statistics. */
export function findKeyAt(
  { path, values }: Pick<DocumentContext, 'path' | 'values'>,
  offset: number,
): KeySymbol | undefined {
  const value = values && findValueAt(values.summary, offset);
  if (!value) return undefined;
  const ownFields = values.statistics.keys.has(value.field) ? [value.field] : [];
  for (const { relation, token, key } of new KeyResolver(values).getReferences(value.field, value.text)) {
    const span = getTokenSpan(token, value.text, value.span);
    if (span.start <= offset && offset <= span.end)
      return { key, fields: [...relation.targets, ...ownFields], path, span };
  }
  return ownFields.length > 0 ? { key: value.text, fields: ownFields, path, span: value.span } : undefined;
}

/** Returns the definitions in the first field that has any; only those in the symbol's document if it has some. */
export function findKeyDefinitions(
  index: ValueIndex,
  symbol: KeySymbol,
  unsaved: UnsavedValues = new Map(),
): KeyLocation[] {
  const hash = hashText(symbol.key);
  const definitionsByField = symbol.fields.map((field) =>
    findValues(index, field, unsaved, (reader, valueIndex) => reader.getHash(valueIndex) === hash, hash).map(
      ({ path, span }) => ({ path, span }),
    ),
  );
  // A value that is both a reference and a key must not lead to itself while it has another definition.
  const isOwn = ({ path, span }: KeyLocation): boolean => path === symbol.path && span.start !== symbol.span.start;
  const ownDefinitions = definitionsByField.map((definitions) => definitions.filter(isOwn));
  return sortLocations([...ownDefinitions, ...definitionsByField].find(({ length }) => length > 0) ?? []);
}

/** Returns the references to `symbol`. References that name keys of their own document count only in the symbol's. */
export function findKeyReferences(
  index: ValueIndex,
  symbol: KeySymbol,
  unsaved: UnsavedValues = new Map(),
): KeyLocation[] {
  const containsKey = (reader: ValueReader, valueIndex: number): boolean =>
    reader.getText(valueIndex).includes(symbol.key);
  const locations: KeyLocation[] = [];
  for (const [field, { separator, relations }] of index.statistics.references) {
    const relevant = relations.filter(({ targets }) => targets.some((target) => symbol.fields.includes(target)));
    if (relevant.length === 0) continue;
    for (const { path, text, span } of findValues(index, field, unsaved, containsKey)) {
      for (const token of splitReferences(text, separator)) {
        const relation = relevant.find((candidate) => hasForm(token, candidate));
        if (!relation || getReferencedKey(token, relation) !== symbol.key) continue;
        if (!relation.isLocal || path === symbol.path) locations.push({ path, span: getTokenSpan(token, text, span) });
      }
    }
  }
  return sortLocations(locations);
}

/** Returns the values of `field` that satisfy `isMatch`, in all documents. `valueHash` is that of every match, if known. */
function findValues(
  index: ValueIndex,
  field: FieldKey,
  unsaved: UnsavedValues,
  isMatch: (reader: ValueReader, valueIndex: number) => boolean,
  valueHash?: number,
): (KeyLocation & { text: string })[] {
  let matches: (KeyLocation & { text: string })[] = [];
  const searchDocument = (path: string, reader: ValueReader, fieldIndex: number): void => {
    for (let valueIndex = reader.getFirstIndex(fieldIndex); valueIndex < reader.getEndIndex(fieldIndex); valueIndex++) {
      if (isMatch(reader, valueIndex))
        matches.push({ path, text: reader.getText(valueIndex), span: reader.getSpan(valueIndex) });
    }
  };
  for (const { path, reader, fieldIndex } of index.getFieldDocuments(field, valueHash))
    searchDocument(path, reader, fieldIndex);
  // An open document's saved values are outdated.
  matches = matches.filter(({ path }) => !unsaved.has(path));
  for (const [path, summary] of unsaved) {
    const fieldIndex = summary.fields.indexOf(field);
    if (fieldIndex >= 0) searchDocument(path, new ValueReader(summary), fieldIndex);
  }
  return matches;
}

function sortLocations(locations: KeyLocation[]): KeyLocation[] {
  return locations.sort((a, b) => compareText(a.path, b.path) || a.span.start - b.span.start);
}
