import type { IndexedDocument } from '../summary/indexed-document.ts';
import type { MergeTree } from '../trees/merge-tree.ts';
import { createPersistentId } from '../trees/structural-hash.ts';
import { countValues, createRange } from '../util/collections.ts';
import { compareText } from '../xml/names.ts';
import { removeNamespaceVersion } from './documents.ts';

/** Separates a kind's id from the suffix of one of its variants. `createPersistentId` never produces it. */
const VARIANT_SEPARATOR = '.';
/** A node is part of a kind's key if its support is at least this share of the greatest among its siblings. */
const MIN_KEY_SUPPORT_SHARE = 0.7;
const MAX_KEY_ITEM_COUNT = 8;
const MAX_KEY_NAME_COUNT = 64;

export interface IdentifiedCluster {
  id: string;
  documents: IndexedDocument[];
}

/** Returns the id of the kind that `clusterId` names, or that the variant `clusterId` belongs to. */
export function getKindId(clusterId: string): string {
  return clusterId.split(VARIANT_SEPARATOR, 1)[0];
}

export function createVariantId(kindId: string, suffix: string): string {
  return `${kindId}${VARIANT_SEPARATOR}${suffix}`;
}

/**
 * Returns the keys from which a new kind's id may be derived, the most stable first: its root with the lexically first
 * frequent item of that root, then with more items, then its frequent names. A few added members rarely change them.
 */
export function listKindKeys({ names, parents, support }: MergeTree): string[] {
  const listFrequentChildren = (parent: number): number[] => {
    const children = createRange(names.length).filter((node) => parents[node] === parent);
    const minSupport = MIN_KEY_SUPPORT_SHARE * children.reduce((maximum, node) => Math.max(maximum, support[node]), 0);
    return children.filter((node) => support[node] >= minSupport).sort((a, b) => compareText(names[a], names[b]));
  };
  const [root] = listFrequentChildren(-1);
  if (root === undefined) return [''];
  const keyNames = [root, ...listFrequentChildren(root).slice(0, MAX_KEY_ITEM_COUNT)].map((node) =>
    removeNamespaceVersion(names[node]),
  );
  const frequentNames = names.filter((_, node) => support[node] >= MIN_KEY_SUPPORT_SHARE * support[root]);
  const keys = [keyNames.slice(0, 2), keyNames, frequentNames.slice(0, MAX_KEY_NAME_COUNT).sort()];
  return [...new Set(keys.map((key) => key.join(' ')))];
}

/**
 * Returns a unique id for each of `clusters`. A cluster inherits the id of the one of `previousClusters` with which it
 * shares most file paths, if that is at least half of the smaller of the two. Otherwise its id is derived from its `key`.
 */
export function assignClusterIds(
  clusters: { key: string; documents: IndexedDocument[] }[],
  previousClusters: IdentifiedCluster[],
): string[] {
  // An unchanged cluster has the same `documents` array, and needs no comparison of paths.
  const unmatchedClusters = new Map(previousClusters.map((cluster) => [cluster.documents, cluster]));
  const ids = clusters.map(({ documents }) => {
    const id = unmatchedClusters.get(documents)?.id;
    unmatchedClusters.delete(documents);
    return id;
  });
  const previousByPath = new Map<string, IdentifiedCluster>();
  for (const previous of unmatchedClusters.values())
    for (const { path } of previous.documents) previousByPath.set(path, previous);

  const overlaps = clusters.flatMap(({ documents }, index) => {
    if (ids[index] !== undefined || previousByPath.size === 0) return [];
    return [...countValues(documents.map(({ path }) => previousByPath.get(path)))].flatMap(([previous, count]) =>
      previous && 2 * count >= Math.min(documents.length, previous.documents.length)
        ? { index, id: previous.id, count }
        : [],
    );
  });
  const usedIds = new Set(ids);
  for (const { index, id } of overlaps.sort((a, b) => b.count - a.count))
    if (ids[index] === undefined && !usedIds.has(id)) usedIds.add((ids[index] = id));

  return ids.map((inheritedId, index) => {
    if (inheritedId !== undefined) return inheritedId;
    let id = createPersistentId(clusters[index].key);
    while (usedIds.has(id)) id = createPersistentId(id);
    usedIds.add(id);
    return id;
  });
}
