/** Resolves all references of one field. */
import type { FieldKey } from '../../summary/value-fields.ts';
import { addHashValue, createHashTable, hasHash, type HashTable } from './hash-table.ts';
import { combineHash, hashText } from '../../summary/value-hash.ts';
import type { ValueParameters } from './parameters.ts';
import { createValueAddress, type ValueAddress } from './postings.ts';
import type { ReferenceCandidates } from './reference-discovery.ts';
import { getReferencedKey, hasForm, splitReferences } from './reference-tokens.ts';
import type { ValueCounter } from './value-counter.ts';
import type { FieldReferences, ListSeparator, ReferenceRelation } from './value-statistics.ts';

/** Access to the key fields. */
export interface KeyLookup {
  /** Returns the hashes of the keys of `field`. */
  getKeys(field: FieldKey): HashTable;
  /** Returns the `combineHash` of each key of `field` with each document that defines it. */
  getDefinitions(field: FieldKey): HashTable;
  /** Returns the sorted fields that may define more keys of the same kind as `field`. */
  getRelatedFields(field: FieldKey): readonly FieldKey[];
}

export interface ReferenceAnalysis {
  references: FieldReferences | undefined;
  /** The values that contain an unresolved reference. */
  outliers: ValueAddress[];
}

/** The hashes of the keys that the distinct value `id` names are those from `starts[id]` to `starts[id + 1]`. */
interface ReferencedKeys {
  hashes: number[];
  starts: Int32Array;
}

interface ReferenceOccurrence {
  hash: number;
  documentId: number;
  /** The index of the value that contains the reference. */
  index: number;
}

/** Minimum number of documents from which it is inferred that references stay within their document. */
const MIN_LOCAL_DOCUMENT_COUNT = 2;

/** Tests `candidates` on the values of the field `source`, which `counter` has counted. */
export function evaluateReferences(
  source: FieldKey,
  { separator, relations: candidates }: ReferenceCandidates,
  counter: ValueCounter,
  lookup: KeyLookup,
  parameters: ValueParameters,
): ReferenceAnalysis {
  const keyLists = hashReferences(counter, separator, candidates, lookup);
  const relations: ReferenceRelation[] = [];
  const outliers: ValueAddress[][] = [];
  for (const [index, { minResolvedShare, ...candidate }] of candidates.entries()) {
    const keys = keyLists[index];
    const distinctKeys = createHashTable(keys.hashes.length);
    const hashes = keys.hashes.filter((hash) => addHashValue(distinctKeys, hash, 1) === 1);
    const { targets, unresolvedHashes } = extendTargets(source, candidate.targets, hashes, lookup, parameters);
    if (unresolvedHashes.size > Math.max(1, (1 - minResolvedShare) * hashes.length)) continue;

    let occurrenceCount = 0;
    let unresolvedCount = 0;
    for (let id = 0; id < counter.distinctCount; id++) {
      for (let position = keys.starts[id]; position < keys.starts[id + 1]; position++) {
        occurrenceCount += counter.occurrenceCounts[id];
        if (unresolvedHashes.size > 0 && unresolvedHashes.has(keys.hashes[position]))
          unresolvedCount += counter.occurrenceCounts[id];
      }
    }
    const definitions = targets.map((target) => lookup.getDefinitions(target));
    const nonLocal = findNonLocalReferences(
      counter,
      keys,
      unresolvedHashes,
      definitions,
      occurrenceCount - unresolvedCount,
      parameters,
    );
    const unresolved = nonLocal ?? findReferences(counter, keys, unresolvedHashes);
    const occurrencesByHash = Map.groupBy(unresolved, ({ hash }) => hash);
    const unresolvedDocumentCounts = createHashTable(occurrencesByHash.size);
    for (const [hash, occurrences] of occurrencesByHash) {
      addHashValue(unresolvedDocumentCounts, hash, new Set(occurrences.map(({ documentId }) => documentId)).size);
    }
    relations.push({
      ...candidate,
      targets,
      isLocal: nonLocal !== undefined,
      occurrenceCount,
      resolvedCount: occurrenceCount - unresolved.length,
      distinctCount: hashes.length,
      unresolvedDistinctCount: occurrencesByHash.size,
      unresolvedDocumentCounts,
    });
    outliers.push(unresolved.map(({ documentId, index }) => createValueAddress(documentId, index)));
  }
  const outlierHashes = counter.getHashes(outliers.flat());
  return {
    references: relations.length > 0 ? { separator, relations, outlierHashes } : undefined,
    outliers: outliers.flat(),
  };
}

/** Returns, for each of `candidates`, the keys that each distinct value names in its form. */
function hashReferences(
  counter: ValueCounter,
  separator: ListSeparator,
  candidates: ReferenceCandidates['relations'],
  lookup: KeyLookup,
): ReferencedKeys[] {
  const keyLists = candidates.map(() => ({
    hashes: [] as number[],
    starts: new Int32Array(counter.distinctCount + 1),
  }));
  // A value that is itself a key need not be decoded.
  const wholeKeys =
    separator === 'none' && candidates.length === 1 && candidates[0].prefix === ''
      ? lookup.getKeys(candidates[0].targets[0])
      : undefined;
  for (let id = 0; id < counter.distinctCount; id++) {
    if (wholeKeys && hasHash(wholeKeys, counter.hashes[id])) {
      keyLists[0].hashes.push(counter.hashes[id]);
    } else {
      for (const token of splitReferences(counter.getText(id), separator)) {
        const index = candidates.findIndex((candidate) => hasForm(token, candidate));
        if (index >= 0) keyLists[index].hashes.push(hashText(getReferencedKey(token, candidates[index])));
      }
    }
    for (const { hashes, starts } of keyLists) starts[id + 1] = hashes.length;
  }
  return keyLists;
}

/** Adds to `sampledTargets` each related field that resolves one of `hashes` which they do not. */
function extendTargets(
  source: FieldKey,
  sampledTargets: readonly FieldKey[],
  hashes: readonly number[],
  lookup: KeyLookup,
  parameters: ValueParameters,
): { targets: FieldKey[]; unresolvedHashes: Set<number> } {
  const [mainTarget] = sampledTargets;
  const targets = [mainTarget];
  const mainKeys = lookup.getKeys(mainTarget);
  const unresolvedHashes = new Set(hashes.filter((hash) => !hasHash(mainKeys, hash)));
  for (const field of new Set([...sampledTargets, ...lookup.getRelatedFields(mainTarget)])) {
    if (unresolvedHashes.size === 0 || targets.length === parameters.maxTargetCount) break;
    if (field === source || field === mainTarget) continue;
    const keys = lookup.getKeys(field);
    const previousSize = unresolvedHashes.size;
    // Iterating over the smaller set keeps the total linear.
    if (keys.hashes.length < previousSize) for (const hash of keys.hashes) unresolvedHashes.delete(hash);
    else for (const hash of unresolvedHashes) if (hasHash(keys, hash)) unresolvedHashes.delete(hash);
    if (unresolvedHashes.size < previousSize) targets.push(field);
  }
  return { targets, unresolvedHashes };
}

/** Returns the occurrences of references to the keys `hashes`. */
function findReferences(
  counter: ValueCounter,
  keys: ReferencedKeys,
  hashes: ReadonlySet<number>,
): ReferenceOccurrence[] {
  const occurrences: ReferenceOccurrence[] = [];
  if (hashes.size === 0) return occurrences;
  const isSelected = Uint8Array.from(keys.hashes, (hash) => Number(hashes.has(hash)));
  counter.forEachOccurrence((id, documentId, index) => {
    for (let position = keys.starts[id]; position < keys.starts[id + 1]; position++) {
      if (isSelected[position]) occurrences.push({ hash: keys.hashes[position], documentId, index });
    }
  });
  return occurrences;
}

/**
 * Returns the references that name no key of their own document. Returns undefined if they are too many of the
 * `resolvedCount` resolved ones for the scope to be the document.
 */
function findNonLocalReferences(
  counter: ValueCounter,
  keys: ReferencedKeys,
  unresolvedHashes: ReadonlySet<number>,
  definitions: readonly HashTable[],
  resolvedCount: number,
  parameters: ValueParameters,
): ReferenceOccurrence[] | undefined {
  const occurrences: ReferenceOccurrence[] = [];
  const maxRemoteCount = (1 - parameters.minLocalShare) * resolvedCount;
  const localDocumentIds = new Set<number>();
  const remoteDocumentIds = new Set<number>();
  let remoteCount = 0;
  counter.forEachOccurrence((id, documentId, index) => {
    for (let position = keys.starts[id]; position < keys.starts[id + 1]; position++) {
      const hash = keys.hashes[position];
      const definition = combineHash(hash, documentId);
      if (definitions.some((table) => hasHash(table, definition))) {
        localDocumentIds.add(documentId);
        continue;
      }
      occurrences.push({ hash, documentId, index });
      if (unresolvedHashes.has(hash)) continue;
      remoteCount++;
      remoteDocumentIds.add(documentId);
    }
    return remoteCount <= maxRemoteCount;
  });
  const isLocal =
    remoteCount <= maxRemoteCount &&
    localDocumentIds.size >= MIN_LOCAL_DOCUMENT_COUNT &&
    localDocumentIds.size >= parameters.minLocalDocumentShare * localDocumentIds.union(remoteDocumentIds).size;
  return isLocal ? occurrences : undefined;
}
