import type { QueryContext } from '../analysis/query.ts';
import type { Location } from '../analysis/resolved-finding.ts';
import {
  findKeyDefinitions,
  findKeyReferences,
  type KeySymbol,
  type UnsavedValues,
} from '../features/values/navigation.ts';
import type { Span } from '../util/positions.ts';

export interface KeyQuery {
  symbol: KeySymbol;
  includesDefinitions: boolean;
  includesReferences: boolean;
  /** The values of open documents, by display path. They replace the indexed values of those files. */
  bufferValues: UnsavedValues;
}

export interface KeyOccurrences {
  savedLocations: Location[];
  /** By display path, for the documents of `bufferValues`. Only the thread that holds a buffer can convert them. */
  bufferSpans: Map<string, Span[]>;
}

export async function findKeyOccurrences(
  { snapshot, scheduler }: QueryContext,
  query: KeyQuery,
): Promise<KeyOccurrences> {
  const { symbol, bufferValues } = query;
  const keyLocations = [
    ...(query.includesDefinitions ? findKeyDefinitions(snapshot.valueIndex, symbol, bufferValues) : []),
    ...(query.includesReferences ? findKeyReferences(snapshot.valueIndex, symbol, bufferValues) : []),
  ];
  const occurrences: KeyOccurrences = { savedLocations: [], bufferSpans: new Map() };
  for (const [path, group] of Map.groupBy(keyLocations, ({ path }) => path)) {
    // A value can be both a definition and a reference.
    const spans = [...new Map(group.map(({ span }) => [span.start, span])).values()];
    if (bufferValues.has(path)) {
      occurrences.bufferSpans.set(path, spans);
      continue;
    }
    for (const location of snapshot.resolveLocations(spans.map((target) => ({ path, target }))).values())
      occurrences.savedLocations.push(location);
    if (scheduler.shouldYield) await scheduler.yieldToEventLoop('reading', 0, 0);
  }
  return occurrences;
}
