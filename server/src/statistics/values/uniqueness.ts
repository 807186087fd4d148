/** Finds the scopes within which the values of a domain are unique. */
import { createRange, getOrInsertComputed } from '../../util/collections.ts';
import { addHashValue, createHashTable } from './hash-table.ts';
import type { ValueParameters } from './parameters.ts';
import type { ValueAddress } from './postings.ts';
import type { ValueCounter } from './value-counter.ts';
import type { DomainStatistics, KeyOwners, Uniqueness, UniquenessScope } from './value-statistics.ts';

export interface UniquenessResult extends Pick<DomainStatistics, 'uniqueness' | 'repeatingScopes' | 'owners'> {
  /** Every occurrence of a repeated value in a document that repeats it. */
  duplicates: ValueAddress[];
}

/** A distinct value that a document repeats. */
interface Repetition {
  id: number;
  documentId: number;
}

interface ScopeCounts extends Uniqueness {
  /** The number of pairs of values that share a scope. */
  pairCount: number;
}

/**
 * Tests the selected `scopes` on the values that `counter` has counted.
 * @param mustBeatChance Whether duplicates must also be rarer than chance predicts, as quantities often differ anyway.
 */
export function computeUniqueness(
  counter: ValueCounter,
  scopes: Record<UniquenessScope, boolean>,
  mustBeatChance: boolean,
  parameters: ValueParameters,
): UniquenessResult {
  const { occurrenceCount, documentCount, distinctCount, occurrenceCounts, documentCounts } = counter;
  let caseCount = 0;
  let equalPairCount = 0;
  for (let id = 0; id < distinctCount; id++) {
    caseCount += documentCounts[id];
    equalPairCount += occurrenceCounts[id] * (occurrenceCounts[id] - 1);
  }
  const collisionProbability = equalPairCount / (occurrenceCount * (occurrenceCount - 1));
  const result: UniquenessResult = { uniqueness: {}, repeatingScopes: [], owners: undefined, duplicates: [] };
  let repetitions: Repetition[] = [];
  const testScope = (scope: UniquenessScope, { comparisonCount, duplicateCount, pairCount }: ScopeCounts): boolean => {
    if (duplicateCount > getMaxDuplicateCount(comparisonCount, parameters)) {
      if (duplicateCount >= parameters.minRegularDuplicateCount) result.repeatingScopes.push(scope);
    } else if (comparisonCount >= parameters.minOccurrenceCount) {
      const expectedDuplicateCount = Math.min(comparisonCount, pairCount * collisionProbability);
      const beatsChance = expectedDuplicateCount >= parameters.minAvoidedCollisionRatio * (duplicateCount + 1);
      if (beatsChance || !mustBeatChance) result.uniqueness[scope] = { comparisonCount, duplicateCount };
    }
    return scope in result.uniqueness;
  };

  const documentDuplicateCount = occurrenceCount - caseCount;
  const comparisonCount = occurrenceCount - documentCount;
  const pairCount = counter.documentPairCount;
  if (
    scopes.document &&
    testScope('document', { comparisonCount, duplicateCount: documentDuplicateCount, pairCount })
  ) {
    if (documentDuplicateCount > 0) repetitions = findDocumentRepetitions(counter);
  }
  if (scopes.parent && comparisonCount > 0) {
    const { comparisonCount, pairCount, duplicates } = countSiblings(counter, parameters);
    const isUnique = testScope('parent', { comparisonCount, duplicateCount: duplicates.length, pairCount });
    if (isUnique) repetitions = repetitions.concat(duplicates);
  }
  if (
    scopes.workspace &&
    documentCount >= parameters.minOccurrenceCount &&
    documentDuplicateCount <= getMaxDuplicateCount(occurrenceCount, parameters) &&
    testScope('workspace', { comparisonCount: caseCount - 1, duplicateCount: caseCount - distinctCount, pairCount: 0 })
  ) {
    result.owners = collectOwners(counter, parameters);
    result.duplicates = counter.findOccurrences(createRange(distinctCount).filter((id) => documentCounts[id] > 1));
  }
  if (repetitions.length > 0) result.duplicates = result.duplicates.concat(locateRepetitions(counter, repetitions));
  return result;
}

/** Returns every occurrence of each repeated value in the documents that repeat it. */
function locateRepetitions(counter: ValueCounter, repetitions: readonly Repetition[]): ValueAddress[] {
  const documentIds = new Map<number, Set<number>>();
  for (const { id, documentId } of repetitions) getOrInsertComputed(documentIds, id, () => new Set()).add(documentId);
  return counter.findOccurrences([...documentIds.keys()], (id, documentId) => documentIds.get(id)!.has(documentId));
}

function findDocumentRepetitions(counter: ValueCounter): Repetition[] {
  const lastDocumentIds = new Int32Array(counter.distinctCount).fill(-1);
  const repetitions: Repetition[] = [];
  counter.forEachOccurrence((id, documentId) => {
    if (lastDocumentIds[id] === documentId) repetitions.push({ id, documentId });
    lastDocumentIds[id] = documentId;
  });
  return repetitions;
}

/** Returns the number of duplicates that `comparisonCount` values may have and still be considered unique. */
export function getMaxDuplicateCount(comparisonCount: number, parameters: ValueParameters): number {
  return Math.max(1, parameters.maxDuplicateShare * comparisonCount);
}

/** Compares the values of elements that share a parent. Stops as soon as they are certain to repeat regularly. */
function countSiblings(
  counter: ValueCounter,
  parameters: ValueParameters,
): { comparisonCount: number; pairCount: number; duplicates: Repetition[] } {
  const maxDuplicateCount = Math.max(
    getMaxDuplicateCount(counter.occurrenceCount, parameters),
    parameters.minRegularDuplicateCount,
  );
  const counts = { comparisonCount: 0, pairCount: 0, duplicates: [] as Repetition[] };
  const lastGroups = new Int32Array(counter.distinctCount);
  // The occurrences of the current document.
  const parentStarts: number[] = [];
  const ids: number[] = [];
  let size = 0;
  let isSorted = true;
  let group = 0;
  let currentDocumentId = -1;

  const countDocument = (): void => {
    // Several fields, or nested elements of one name, interleave the children of different parents.
    const order = isSorted ? undefined : [...parentStarts.keys().take(size)];
    order?.sort((a, b) => parentStarts[a] - parentStarts[b]);
    let groupSize = 0;
    let groupStart = -1;
    for (let rank = 0; rank < size; rank++) {
      const position = order ? order[rank] : rank;
      if (parentStarts[position] !== groupStart) {
        groupStart = parentStarts[position];
        groupSize = 0;
        group++;
      }
      if (groupSize > 0) counts.comparisonCount++;
      counts.pairCount += groupSize++;
      if (lastGroups[ids[position]] === group)
        counts.duplicates.push({ id: ids[position], documentId: currentDocumentId });
      lastGroups[ids[position]] = group;
    }
    size = 0;
    isSorted = true;
  };

  counter.forEachOccurrence((id, documentId, index, reader) => {
    if (documentId !== currentDocumentId) countDocument();
    currentDocumentId = documentId;
    const parentStart = reader.getParentStart(index);
    // A root is recorded as its own parent, and has no siblings.
    if (parentStart !== reader.getElementStart(index)) {
      isSorted &&= size === 0 || parentStarts[size - 1] <= parentStart;
      parentStarts[size] = parentStart;
      ids[size++] = id;
    }
    return counts.duplicates.length <= maxDuplicateCount;
  });
  countDocument();
  return counts;
}

function collectOwners(counter: ValueCounter, parameters: ValueParameters): KeyOwners {
  const { distinctCount, hashes, documentCounts } = counter;
  const documentIds = createHashTable(distinctCount);
  for (let id = 0; id < distinctCount; id++) addHashValue(documentIds, hashes[id], counter.documentIds[id]);
  const pathsByHash = new Map<number, Set<string>>();
  counter.forEachOccurrence((id, documentId) => {
    if (documentCounts[id] === 1) return;
    getOrInsertComputed(pathsByHash, hashes[id], () => new Set<string>()).add(counter.documents[documentId]!.path);
  });
  const maxPathCount = parameters.maxRareDocumentCount + 1;
  const sharedPaths = new Map(
    pathsByHash.entries().map(([hash, paths]) => [hash, [...paths].sort().slice(0, maxPathCount)]),
  );
  return { documentIds, sharedPaths };
}
