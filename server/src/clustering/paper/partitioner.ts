import type { IndexedDocument } from '../../summary/indexed-document.ts';
import { buildElementTree, type FlatTree } from '../../trees/flat-tree.ts';
import { hashElementTree } from '../../trees/structural-hash.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { ListMemo } from '../../util/list-memo.ts';
import { compareText } from '../../xml/names.ts';
import {
  agglomerateClusters,
  agglomerateToCount,
  assignToNearest,
  stopAboveDistance,
  toMergedCluster,
  type MergedCluster,
} from '../agglomeration.ts';
import { compareByPath, partitionByRootName } from '../documents.ts';
import { agglomerateWithIndex, type IndexedLinkage } from '../indexed-agglomeration.ts';
import type { PaperParameters } from '../parameters.ts';
import type { Partitioner, PartitionerContext, RepresentativeResult } from '../strategy.ts';
import type { PaperDistance } from '../types.ts';
import { FeatureSpace, PAPER_METRICS } from './feature-space.ts';
import { createPaperLinkage, createTreeCluster, type TreeCluster } from './linkage.ts';

interface PaperCluster<D> {
  members: D[];
  getRepresentative: () => FlatTree;
}

export class PaperPartitioner<D extends IndexedDocument> implements Partitioner<D> {
  readonly removesDisjointMembers = false;
  private readonly distanceName: PaperDistance;
  private readonly clusterCount: number | undefined;
  private readonly parameters: PaperParameters;
  private readonly treeKeys = new WeakMap<D, string>();
  private clustersByPartition = new ListMemo<D, D[][]>();
  /** By member list, for the clusters that exact agglomeration produced. */
  private readonly exactRepresentatives = new WeakMap<D[], () => FlatTree>();
  /** Depends on the number of documents in the last call of `partitionDocuments`. */
  private maxExactTreeCount = 0;

  constructor(distanceName: PaperDistance, { clusterCount, parameters }: PartitionerContext<D>) {
    this.distanceName = distanceName;
    this.clusterCount = clusterCount;
    this.parameters = parameters.paper;
  }

  get cacheVersion(): number {
    return this.maxExactTreeCount;
  }

  partitionDocuments(documents: D[]): D[][] {
    const { maxExactDocumentCount, maxExactTreeCount, batchSize } = this.parameters;
    const exactTreeCount = documents.length > maxExactDocumentCount ? batchSize : maxExactTreeCount;
    if (exactTreeCount !== this.maxExactTreeCount) this.clustersByPartition = new ListMemo();
    this.maxExactTreeCount = exactTreeCount;
    if (documents.length === 0) return [];

    // Documents with different roots share no leaf path, so they need not be compared.
    const isPartitioned = PAPER_METRICS[this.distanceName].countsLeafPaths && this.clusterCount === undefined;
    const partitions = isPartitioned ? [...partitionByRootName(documents).values()] : [documents];
    const clusters = partitions.flatMap((partition) =>
      this.clustersByPartition.getOrCompute(partition, () => this.clusterPartition(partition)),
    );
    this.clustersByPartition.endRun();
    return clusters;
  }

  computeRepresentative(documents: D[]): RepresentativeResult {
    const representative = this.exactRepresentatives.get(documents)?.() ?? this.mergeAllTrees(documents);
    const space = new FeatureSpace(this.distanceName);
    const bag = space.addTree(representative);
    const distances = documents.map(({ summary }) =>
      space.computeDistance(bag, space.encodeTree(buildElementTree(summary))),
    );
    return { representative, distances };
  }

  private clusterPartition(documents: D[]): D[][] {
    const groups = this.groupByElementTree(documents);
    const { clusterCount, parameters } = this;
    // With a fixed count, the first batch alone determines the clusters, so it is always the large one.
    const isExact =
      groups.length <= (clusterCount === undefined ? this.maxExactTreeCount : parameters.maxExactTreeCount);
    const maxDistance = parameters.maxMergeDistance[this.distanceName];
    const clusters = this.agglomerateGroups(groups, (inputs, linkage) => {
      if (clusterCount !== undefined)
        return agglomerateToCount(inputs, linkage, clusterCount, parameters.maxExactTreeCount);
      return isExact
        ? agglomerateClusters(inputs.map(toMergedCluster), linkage, stopAboveDistance(maxDistance))
        : agglomerateApproximately(inputs, linkage, maxDistance, parameters.batchSize);
    });
    return clusters.map(({ members, getRepresentative }) => {
      if (isExact) this.exactRepresentatives.set(members, getRepresentative);
      return members.sort(compareByPath);
    });
  }

  /** Returns the representative of `documents`, from their `batchSize` most frequent trees if there are too many. */
  private mergeAllTrees(documents: D[]): FlatTree {
    const groups = this.groupByElementTree(documents);
    const sample = groups.length <= this.maxExactTreeCount ? groups : groups.slice(0, this.parameters.batchSize);
    const [cluster] = this.agglomerateGroups(sample, (inputs, linkage) =>
      agglomerateToCount(inputs, linkage, 1, inputs.length),
    );
    return cluster.getRepresentative();
  }

  private agglomerateGroups(
    groups: D[][],
    agglomerate: (inputs: TreeCluster[], linkage: IndexedLinkage<TreeCluster>) => MergedCluster<TreeCluster>[],
  ): PaperCluster<D>[] {
    const space = new FeatureSpace(this.distanceName);
    const groupByCluster = new Map(
      groups.map((group) => [createTreeCluster(() => buildElementTree(group[0].summary), group.length, space), group]),
    );
    const linkage = createPaperLinkage(space, this.parameters.maxMergedNodeCount);
    return agglomerate([...groupByCluster.keys()], linkage).map(({ cluster, inputs }) => ({
      members: inputs.flatMap((input) => groupByCluster.get(input)!),
      getRepresentative: cluster.getRepresentative,
    }));
  }

  /** Groups documents with equal element trees, by descending size and then by hash. This order breaks distance ties. */
  private groupByElementTree(documents: D[]): D[][] {
    const getKey = (document: D): string =>
      getOrInsertComputed(this.treeKeys, document, () => hashElementTree(document.summary));
    return [...Map.groupBy(documents, getKey)]
      .sort(([keyA, a], [keyB, b]) => b.length - a.length || compareText(keyA, keyB))
      .map(([, group]) => group);
  }
}

/**
 * Merging trees is expensive, so an input that is within `maxDistance` of a cluster of an earlier batch joins it without
 * changing its representative. The index then finds the pairs that were in different batches.
 */
function agglomerateApproximately(
  inputs: TreeCluster[],
  linkage: IndexedLinkage<TreeCluster>,
  maxDistance: number,
  batchSize: number,
): MergedCluster<TreeCluster>[] {
  const results: MergedCluster<TreeCluster>[] = [];
  const targets: MergedCluster<TreeCluster>[] = [];
  let pending: TreeCluster[] = [];
  let start = 0;
  for (; start < inputs.length && targets.length < batchSize; start += batchSize) {
    pending.push(...assignToNearest(inputs.slice(start, start + batchSize), targets, linkage, maxDistance));
    if (pending.length < batchSize) continue;
    for (const result of agglomerateClusters(pending.map(toMergedCluster), linkage, stopAboveDistance(maxDistance))) {
      results.push(result);
      if (result.cluster.documentCount > 1) targets.push(result);
    }
    pending = [];
  }
  const unassigned = pending.concat(assignToNearest(inputs.slice(start), targets, linkage, maxDistance));
  return agglomerateWithIndex(results.concat(unassigned.map(toMergedCluster)), linkage, maxDistance, batchSize);
}
