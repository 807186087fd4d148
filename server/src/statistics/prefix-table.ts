import type { DocumentSummary } from '../summary/document-summary.ts';
import { findMinBy, getOrInsertComputed } from '../util/collections.ts';
import { compareText } from '../xml/names.ts';

/** Maps each namespace to the prefix that most of `summaries` use for it. Ties go to the lexically first prefix. */
export function computePreferredPrefixes(summaries: Iterable<Pick<DocumentSummary, 'prefixes'>>): Map<string, string> {
  const documentCounts = new Map<string, Map<string, number>>();
  for (const { prefixes } of summaries) {
    for (const [namespace, prefix] of prefixes) {
      const counts = getOrInsertComputed(documentCounts, namespace, () => new Map<string, number>());
      counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
    }
  }
  return new Map(Array.from(documentCounts, ([namespace, counts]) => [namespace, selectPrefix(counts)]));
}

function selectPrefix(counts: ReadonlyMap<string, number>): string {
  return findMinBy([...counts.keys()].sort(compareText), (prefix) => -counts.get(prefix)!)!;
}
