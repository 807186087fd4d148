import type { IndexedDocument } from '../../summary/indexed-document.ts';
import { createPathDistanceFunction } from '../../trees/path-distance.ts';
import { ListMemo } from '../../util/list-memo.ts';
import { compareByPath, sortBySize } from '../documents.ts';
import type { ClusteringStrategy, Partitioner, PartitionerContext } from '../strategy.ts';
import { divideToCount } from './fixed-count.ts';
import { createForestDistanceFunction } from './forest-distance.ts';
import { MAX_KIND_DISTANCE } from './kind-distance.ts';
import { mergeIntoKinds, mergeToCount, type ProfileCluster } from './profile-clusters.ts';
import { MIXED_ROOTS } from './profile.ts';
import { pruneMergeTree } from './representative.ts';
import { clusterRootPartition, partitionByCorrectedRoot } from './root-partition.ts';

/** The default strategy: clusters merge on the containment of their profiles, and distances compare distinct paths. */
export const CONTAINMENT_STRATEGY: ClusteringStrategy = {
  requiresElements: false,
  isGeneralized: true,
  matchesAcrossRoots: false,
  getTree: (summary) => summary,
  createDistanceFunction: createPathDistanceFunction,
  createRepresentativeDistanceFunction: createForestDistanceFunction,
  acceptsDocument: ({ kindDistance }) => kindDistance <= MAX_KIND_DISTANCE,
  createPartitioner,
};

function createPartitioner<D extends IndexedDocument>(context: PartitionerContext<D>): Partitioner<D> {
  const { clusterCount, parameters, getFeatures } = context;
  const clustersByPartition = new ListMemo<D, ProfileCluster<D>[]>();
  const getSortedMembers = ({ members }: ProfileCluster<D>): D[] => members.sort(compareByPath);
  return {
    partitionDocuments(documents) {
      const rootClusters = partitionByCorrectedRoot(documents, parameters.nameCorrection).flatMap((partition) =>
        clustersByPartition.getOrCompute(partition, () =>
          clusterRootPartition(partition, getFeatures(partition), parameters),
        ),
      );
      clustersByPartition.endRun();
      const kinds = mergeIntoKinds(rootClusters, parameters);
      if (clusterCount === undefined)
        return kinds.flatMap((kind) =>
          isTwoRootPair(kind) ? kind.members.map((member) => [member]) : [getSortedMembers(kind)],
        );
      if (clusterCount <= kinds.length) return mergeToCount(kinds, clusterCount, parameters).map(getSortedMembers);
      const parts = divideToCount(sortBySize(kinds.map(getSortedMembers)), clusterCount, context);
      return parts.map((members) => members.sort(compareByPath));
    },
    computeRepresentative: (_, { tree }) => pruneMergeTree(tree),
    removesDisjointMembers: clusterCount === undefined,
    cacheVersion: 0,
  };
}

/** Two documents with different roots are too little evidence for a forest. */
function isTwoRootPair({ profile }: ProfileCluster<unknown>): boolean {
  return profile.documentCount === 2 && profile.rootHash === MIXED_ROOTS;
}
