import { isDeepStrictEqual } from 'node:util';
import { reuseIfEqual } from '../util/structural-sharing.ts';
import type { Name } from '../xml/names.ts';
import { learnDiscriminators } from './discriminators.ts';
import { STATISTICS_PARAMETERS, type StatisticsParameters } from './parameters.ts';
import { computePreferredPrefixes } from './prefix-table.ts';
import {
  TableEditor,
  type CountedDocument,
  type Discriminators,
  type StatisticsTable,
  type TableData,
} from './statistics-table.ts';
import { declarationTable } from './tables/declarations.ts';
import { nameTable } from './tables/names.ts';
import { signatureTable } from './tables/signatures.ts';
import { typedSignatureTable } from './tables/typed-signatures.ts';

/** A table that is listed here is counted, updated, replicated and overlaid with unsaved text. */
const TABLES = {
  signatures: signatureTable,
  typedSignatures: typedSignatureTable,
  names: nameTable,
  declarations: declarationTable,
};

export type TableName = keyof typeof TABLES;
export type PayloadOf<Table extends TableName> =
  (typeof TABLES)[Table] extends StatisticsTable<infer Payload> ? Payload : never;

export interface StatisticsDocument extends CountedDocument {
  path: string;
}

/** Immutable counts over a set of documents. Query them through a `StatisticsView`. */
export interface CorpusStatistics {
  tables: Record<TableName, TableData<unknown>>;
  discriminators: Discriminators;
  /** The preferred prefix of each namespace. */
  prefixes: ReadonlyMap<string, string>;
  documentIdsByPath: ReadonlyMap<string, number>;
  /** The path of each document id. The id of a removed document is not reused. */
  paths: readonly string[];
  /** The counted documents by id. A replica has none. */
  documents: readonly (StatisticsDocument | undefined)[];
}

interface DocumentChange {
  id: number;
  previous: StatisticsDocument | undefined;
  current: StatisticsDocument | undefined;
}

export const EMPTY_STATISTICS: CorpusStatistics = {
  tables: mapTables(() => new Map()),
  discriminators: new Map(),
  prefixes: new Map(),
  documentIdsByPath: new Map(),
  paths: [],
  documents: [],
};

/** Returns an object with the result of `createValue` for each table. */
export function mapTables<Value>(
  createValue: (name: TableName, table: StatisticsTable<unknown>) => Value,
): Record<TableName, Value> {
  const entries = Object.entries(TABLES).map(([name, table]) => [name, createValue(name as TableName, table)]);
  return Object.fromEntries(entries) as Record<TableName, Value>;
}

/**
 * Counts `documents`. With `previous`, counts only the documents whose summary or tokens changed, shares all unchanged
 * rows with it, and returns it if nothing changed.
 */
export function computeCorpusStatistics(
  documents: readonly StatisticsDocument[],
  previous = EMPTY_STATISTICS,
  parameters = STATISTICS_PARAMETERS,
): CorpusStatistics {
  const changes = findChanges(documents, previous);
  if (changes.length === 0) return previous;
  if (previous !== EMPTY_STATISTICS && changes.length > parameters.maxIncrementalDocumentCount) {
    return computeCorpusStatistics(documents, EMPTY_STATISTICS, parameters);
  }

  const documentsById = previous.documents.slice();
  for (const { id, current } of changes) documentsById[id] = current;
  const editors = mapTables((name, table) =>
    applyChanges(new TableEditor(table, previous.tables[name], previous.discriminators), changes),
  );
  const discriminators = updateDiscriminators(documents, previous, changes, editors.signatures, parameters);
  if (!haveSameAttributes(discriminators, previous.discriminators)) {
    editors.typedSignatures = new TableEditor<unknown>(typedSignatureTable, undefined, discriminators);
    documentsById.forEach((document, id) => document && editors.typedSignatures.add(id, document));
  }
  const arePrefixesUnchanged = changes.every((change) =>
    isDeepStrictEqual(change.previous?.summary.prefixes ?? [], change.current?.summary.prefixes ?? []),
  );
  return {
    tables: mapTables((name) => editors[name].finish()),
    discriminators,
    prefixes: arePrefixesUnchanged
      ? previous.prefixes
      : reuseIfEqual(computePreferredPrefixes(documents.map(({ summary }) => summary)), previous.prefixes),
    ...updateDocumentIds(previous, changes),
    documents: documentsById,
  };
}

function findChanges(documents: readonly StatisticsDocument[], statistics: CorpusStatistics): DocumentChange[] {
  const changes: DocumentChange[] = [];
  const isPresent = new Uint8Array(statistics.paths.length);
  let nextId = statistics.paths.length;
  for (const current of documents) {
    const id = statistics.documentIdsByPath.get(current.path) ?? nextId++;
    const previous = statistics.documents[id];
    if (previous) isPresent[id] = 1;
    const isUnchanged = previous?.summary === current.summary && previous.attributeTokens === current.attributeTokens;
    if (!isUnchanged) changes.push({ id, previous, current });
  }
  statistics.documents.forEach((previous, id) => {
    if (previous && !isPresent[id]) changes.push({ id, previous, current: undefined });
  });
  return changes;
}

function applyChanges(editor: TableEditor<unknown>, changes: readonly DocumentChange[]): TableEditor<unknown> {
  for (const { id, previous, current } of changes) {
    if (previous) editor.replace(id, previous, current);
    else editor.add(id, current!);
  }
  return editor;
}

function updateDocumentIds(
  { documentIdsByPath, paths }: CorpusStatistics,
  changes: readonly DocumentChange[],
): Pick<CorpusStatistics, 'documentIdsByPath' | 'paths'> {
  if (changes.every(({ previous, current }) => previous && current)) return { documentIdsByPath, paths };
  const updated = { documentIdsByPath: new Map(documentIdsByPath), paths: paths.slice() };
  for (const { id, previous, current } of changes) {
    if (current) updated.documentIdsByPath.set((updated.paths[id] = current.path), id);
    else updated.documentIdsByPath.delete(previous!.path);
  }
  return updated;
}

/** Learns again only for the elements that have tokens in a changed document. Equal results keep their identity. */
function updateDiscriminators(
  documents: readonly StatisticsDocument[],
  { discriminators: previous }: CorpusStatistics,
  changes: readonly DocumentChange[],
  signatures: TableEditor<unknown>,
  parameters: StatisticsParameters,
): Discriminators {
  const changedNames = new Set<Name>();
  for (const { previous, current } of changes) {
    for (const document of [previous, current]) {
      document?.attributeTokens?.signatureIndexes.forEach((index) =>
        changedNames.add(document.summary.signatures[index].name),
      );
    }
  }
  const variableNames = changedNames.values().filter((name) => (signatures.get(name)?.size ?? 0) > 1);
  const learnt = learnDiscriminators(documents, variableNames, parameters);
  const discriminators = new Map(previous);
  for (const name of changedNames) {
    if (learnt.has(name)) discriminators.set(name, reuseIfEqual(learnt.get(name)!, previous.get(name)));
    else discriminators.delete(name);
  }
  const isUnchanged = changedNames.values().every((name) => discriminators.get(name) === previous.get(name));
  return isUnchanged ? previous : discriminators;
}

function haveSameAttributes(a: Discriminators, b: Discriminators): boolean {
  return a.size === b.size && a.entries().every(([name, { attribute }]) => b.get(name)?.attribute === attribute);
}
