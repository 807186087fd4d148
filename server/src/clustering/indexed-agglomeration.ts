import { createRange, findMinBy } from '../util/collections.ts';
import { agglomerateClusters, stopAboveDistance, type Linkage, type MergedCluster } from './agglomeration.ts';
import { CandidateIndex } from './candidate-index.ts';

export interface IndexedLinkage<C> extends Linkage<C> {
  /** Returns distinct integers. Clusters that share none are too far apart to merge. */
  getFeatures(cluster: C): number[];
  getDocumentCount(cluster: C): number;
  /** Merges any number of `others` into `cluster`, in near-linear time. */
  absorbClusters(cluster: C, others: C[]): C;
}

/** From a cluster to its nearest candidate, both as indices. */
interface NeighborLink {
  source: number;
  target: number;
  distance: number;
}

/** Number of candidates to which a cluster's distance is computed. */
const CANDIDATE_COUNT = 6;
/** A round merges most clusters that have a neighbor, so few inputs need more than four. */
const MAX_ROUND_COUNT = 12;

/**
 * Agglomerates until no pair is within `maxDistance`: exactly for up to `batchSize` clusters, and in linear time for more.
 * A round links each cluster to its nearest candidate from an inverted index, and agglomerates each connected block.
 */
export function agglomerateWithIndex<C>(
  inputs: MergedCluster<C>[],
  linkage: IndexedLinkage<C>,
  maxDistance: number,
  batchSize: number,
): MergedCluster<C>[] {
  const sortBySize = (clusters: MergedCluster<C>[]): MergedCluster<C>[] =>
    clusters.toSorted((a, b) => linkage.getDocumentCount(b.cluster) - linkage.getDocumentCount(a.cluster));
  const isolatedClusters = new Set<MergedCluster<C>>();
  let clusters = sortBySize(inputs);
  for (let round = 0; clusters.length > batchSize; round++) {
    const links = round < MAX_ROUND_COUNT ? findNeighborLinks(clusters, linkage, maxDistance, isolatedClusters) : [];
    if (links.length === 0) return clusters;
    clusters = sortBySize(mergeLinkedClusters(clusters, links, linkage, maxDistance, batchSize));
  }
  return agglomerateClusters(clusters, linkage, stopAboveDistance(maxDistance));
}

/** Returns the links in ascending order of distance. Skips `isolatedClusters` as sources, and adds those without a link. */
function findNeighborLinks<C>(
  clusters: MergedCluster<C>[],
  linkage: IndexedLinkage<C>,
  maxDistance: number,
  isolatedClusters: Set<MergedCluster<C>>,
): NeighborLink[] {
  const index = new CandidateIndex(clusters.map(({ cluster }) => linkage.getFeatures(cluster)));
  const links: NeighborLink[] = [];
  clusters.forEach((merged, source) => {
    if (isolatedClusters.has(merged)) return;
    const candidateLinks = index.findCandidates(source, CANDIDATE_COUNT).map((target) => ({
      source,
      target,
      distance: linkage.computeDistance(clusters[target].cluster, merged.cluster),
    }));
    const link = findMinBy(candidateLinks, ({ distance }) => distance);
    if (link && link.distance <= maxDistance) links.push(link);
    else isolatedClusters.add(merged);
  });
  return links.sort((a, b) => a.distance - b.distance);
}

function mergeLinkedClusters<C>(
  clusters: MergedCluster<C>[],
  links: NeighborLink[],
  linkage: IndexedLinkage<C>,
  maxDistance: number,
  batchSize: number,
): MergedCluster<C>[] {
  const { blocks, overflowLinks } = buildBlocks(clusters.length, links, batchSize);
  const resultByInput = new Map<C, MergedCluster<C>>();
  const results = new Set<MergedCluster<C>>();
  for (const block of blocks) {
    const blockClusters = block.map((index) => clusters[index]);
    for (const result of agglomerateClusters(blockClusters, linkage, stopAboveDistance(maxDistance))) {
      results.add(result);
      if (overflowLinks.length > 0) for (const input of result.inputs) resultByInput.set(input, result);
    }
  }

  // A cluster may be the nearest neighbor of more clusters than a block holds. It absorbs them all in one step.
  const getResult = (index: number): MergedCluster<C> => resultByInput.get(clusters[index].inputs[0])!;
  for (const [target, targetLinks] of Map.groupBy(overflowLinks, (link) => getResult(link.target))) {
    const sources = targetLinks
      .map(({ source }) => clusters[source])
      .filter((source) => linkage.computeDistance(target.cluster, source.cluster) <= maxDistance);
    if (sources.length === 0) continue;
    for (const merged of [target, ...sources]) results.delete(merged);
    results.add({
      cluster: linkage.absorbClusters(
        target.cluster,
        sources.map(({ cluster }) => cluster),
      ),
      inputs: target.inputs.concat(sources.flatMap(({ inputs }) => inputs)),
    });
  }
  return [...results];
}

/**
 * Joins clusters into blocks of at most `maxBlockSize`, following `links` in order. `overflowLinks` lead from a cluster
 * that is alone in its block to a block that is full.
 */
function buildBlocks(
  clusterCount: number,
  links: NeighborLink[],
  maxBlockSize: number,
): { blocks: number[][]; overflowLinks: NeighborLink[] } {
  const blockByCluster = createRange(clusterCount).map((cluster) => [cluster]);
  const skippedLinks: NeighborLink[] = [];
  for (const link of links) {
    const sourceBlock = blockByCluster[link.source];
    const targetBlock = blockByCluster[link.target];
    if (sourceBlock === targetBlock) continue;
    if (sourceBlock.length + targetBlock.length > maxBlockSize) skippedLinks.push(link);
    else for (const cluster of sourceBlock) (blockByCluster[cluster] = targetBlock).push(cluster);
  }
  return {
    blocks: [...new Set(blockByCluster)].map((block) => block.sort((a, b) => a - b)),
    overflowLinks: skippedLinks.filter(({ source }) => blockByCluster[source].length === 1),
  };
}
