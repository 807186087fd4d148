import { applyMapChanges, diffMaps, type MapDelta } from '../util/map-delta.ts';
import type { Name } from '../xml/names.ts';
import { EMPTY_STATISTICS, mapTables, type CorpusStatistics, type TableName } from './corpus-statistics.ts';
import { applyTableDelta, createTableDelta, type Discriminator, type TableDelta } from './statistics-table.ts';

/** The difference between two versions of `CorpusStatistics`, as structured-cloneable data. */
export interface StatisticsDelta {
  tables: Record<TableName, TableDelta<unknown>>;
  discriminators: MapDelta<Name, Discriminator>;
  documentIdsByPath: MapDelta<string, number>;
  /** Undefined if unchanged. */
  prefixes: CorpusStatistics['prefixes'] | undefined;
}

export function createStatisticsDelta(
  previous: CorpusStatistics = EMPTY_STATISTICS,
  current: CorpusStatistics,
): StatisticsDelta {
  const areIdsUnchanged = previous.documentIdsByPath === current.documentIdsByPath;
  return {
    tables: mapTables((name) => createTableDelta(previous.tables[name], current.tables[name])),
    discriminators: diffMaps(previous.discriminators, current.discriminators),
    documentIdsByPath: areIdsUnchanged ? new Map() : diffMaps(previous.documentIdsByPath, current.documentIdsByPath),
    prefixes: previous.prefixes === current.prefixes ? undefined : current.prefixes,
  };
}

/** Returns a replica, which can be queried but not passed to `computeCorpusStatistics`. */
export function applyStatisticsDelta(
  previous: CorpusStatistics = EMPTY_STATISTICS,
  delta: StatisticsDelta,
): CorpusStatistics {
  let { documentIdsByPath, paths } = previous;
  if (delta.documentIdsByPath.size > 0) {
    documentIdsByPath = applyMapChanges(documentIdsByPath, delta.documentIdsByPath);
    const updatedPaths = paths.slice();
    for (const [path, id] of delta.documentIdsByPath) if (id !== undefined) updatedPaths[id] = path;
    paths = updatedPaths;
  }
  return {
    tables: mapTables((name) => applyTableDelta(previous.tables[name], delta.tables[name])),
    discriminators: applyMapChanges(previous.discriminators, delta.discriminators),
    prefixes: delta.prefixes ?? previous.prefixes,
    documentIdsByPath,
    paths,
    documents: [],
  };
}
