import { findMinBy } from '../util/collections.ts';

/** The distance and the merge step, in which the paper's algorithm is parametric. */
export interface Linkage<C> {
  computeDistance(a: C, b: C): number;
  mergeClusters(older: C, newer: C): C;
}

/** Returns true to stop before the closest pair, at `minDistance`, is merged. */
export type StoppingRule = (minDistance: number, clusterCount: number) => boolean;

/** A cluster, with the input clusters that were merged into it. */
export interface MergedCluster<C> {
  cluster: C;
  inputs: C[];
}

interface ActiveCluster<C> {
  merged: MergedCluster<C>;
  isActive: boolean;
  /** The nearest older cluster. Once that is inactive, `distance` is only a lower bound. */
  nearest: ActiveCluster<C> | undefined;
  distance: number;
}

export function stopAboveDistance(maxDistance: number): StoppingRule {
  return (minDistance) => minDistance > maxDistance;
}

export function stopAtCount(targetCount: number): StoppingRule {
  return (_, clusterCount) => clusterCount <= targetCount;
}

export function toMergedCluster<C>(cluster: C): MergedCluster<C> {
  return { cluster, inputs: [cluster] };
}

/**
 * Merges the closest pair until `shouldStop`: the paper's Fig. 1, in quadratic time and without the distance matrix.
 * Each cluster stores its nearest older cluster, and searches again only if that was merged. Ties go to the oldest.
 */
export function agglomerateClusters<C>(
  clusters: MergedCluster<C>[],
  linkage: Linkage<C>,
  shouldStop: StoppingRule,
): MergedCluster<C>[] {
  let entries: ActiveCluster<C>[] = [];
  const updateNearest = (entry: ActiveCluster<C>): void => {
    entry.nearest = undefined;
    entry.distance = Infinity;
    for (const older of entries) {
      if (older === entry) break;
      const distance = linkage.computeDistance(older.merged.cluster, entry.merged.cluster);
      if (distance >= entry.distance) continue;
      entry.nearest = older;
      entry.distance = distance;
    }
  };
  const addEntry = (merged: MergedCluster<C>): void => {
    const entry: ActiveCluster<C> = { merged, isActive: true, nearest: undefined, distance: Infinity };
    updateNearest(entry);
    entries.push(entry);
  };

  for (const cluster of clusters) addEntry(cluster);
  for (;;) {
    const newer = findMinBy(entries, ({ distance }) => distance);
    if (!newer?.nearest) break;
    const { nearest: older, distance } = newer;
    if (!older.isActive) updateNearest(newer);
    else if (shouldStop(distance, entries.length)) break;
    else {
      older.isActive = newer.isActive = false;
      entries = entries.filter(({ isActive }) => isActive);
      addEntry({
        cluster: linkage.mergeClusters(older.merged.cluster, newer.merged.cluster),
        inputs: older.merged.inputs.concat(newer.merged.inputs),
      });
    }
  }
  return entries.map(({ merged }) => merged);
}

/**
 * Appends each of `clusters` to the `inputs` of the nearest of `targets`, whose `cluster` does not change.
 * Returns those that are farther than `maxDistance` from every target.
 */
export function assignToNearest<C>(
  clusters: C[],
  targets: MergedCluster<C>[],
  linkage: Linkage<C>,
  maxDistance: number,
): C[] {
  return clusters.filter((cluster) => {
    const nearest = findMinBy(targets, (target) => {
      const distance = linkage.computeDistance(target.cluster, cluster);
      return distance > maxDistance ? Infinity : distance;
    });
    nearest?.inputs.push(cluster);
    return !nearest;
  });
}

/** Agglomerates the first `batchSize` clusters down to `targetCount`, and assigns each other one to the nearest result. */
export function agglomerateToCount<C>(
  clusters: C[],
  linkage: Linkage<C>,
  targetCount: number,
  batchSize: number,
): MergedCluster<C>[] {
  const batch = clusters.slice(0, Math.max(batchSize, targetCount)).map(toMergedCluster);
  const results = batch.length > targetCount ? agglomerateClusters(batch, linkage, stopAtCount(targetCount)) : batch;
  assignToNearest(clusters.slice(batch.length), results, linkage, Infinity);
  return results;
}
