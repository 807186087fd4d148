import { toLevelOrder, type FlatTree } from '../../trees/flat-tree.ts';
import { findMinBy, sumValues } from '../../util/collections.ts';
import type { IndexedLinkage } from '../indexed-agglomeration.ts';
import type { FeatureBag, FeatureSpace } from './feature-space.ts';
import { computeBounds } from './merging.ts';
import { pruneTree, type WeightedBag } from './pruning.ts';

/** A cluster during the paper's agglomeration. */
export interface TreeCluster {
  /** An unmerged cluster builds its tree on each call, since most never need it twice. */
  getRepresentative: () => FlatTree;
  /** Of the representative. */
  nodeCount: number;
  bag: FeatureBag;
  members: WeightedBag[];
  documentCount: number;
}

/** Returns the cluster of `documentCount` documents that all have the element tree `getTree()`. */
export function createTreeCluster(getTree: () => FlatTree, documentCount: number, space: FeatureSpace): TreeCluster {
  const tree = getTree();
  const bag = space.addTree(tree);
  return {
    getRepresentative: getTree,
    nodeCount: tree.names.length,
    bag,
    members: [{ bag, documentCount }],
    documentCount,
  };
}

/** Compares clusters by their representatives, and merges them as in Fig. 3. */
export function createPaperLinkage(space: FeatureSpace, maxMergedNodeCount: number): IndexedLinkage<TreeCluster> {
  return {
    computeDistance: (a, b) => space.computeDistance(a.bag, b.bag),
    mergeClusters(a, b) {
      const members = [...a.members, ...b.members];
      const documentCount = a.documentCount + b.documentCount;
      if (Math.max(a.nodeCount, b.nodeCount) > maxMergedNodeCount) {
        const sumDistances = ({ bag }: TreeCluster): number =>
          sumValues(members, (member) => member.documentCount * space.computeDistance(bag, member.bag));
        return { ...findMinBy([a, b], sumDistances)!, members, documentCount };
      }
      const bounds = computeBounds(toLevelOrder(a.getRepresentative()), toLevelOrder(b.getRepresentative()));
      const tree = pruneTree(members, bounds, space);
      return {
        getRepresentative: () => tree,
        nodeCount: tree.names.length,
        bag: space.addTree(tree),
        members,
        documentCount,
      };
    },
    absorbClusters: (cluster, others) => ({
      ...cluster,
      documentCount: cluster.documentCount + sumValues(others, ({ documentCount }) => documentCount),
    }),
    getFeatures: ({ bag }) => bag.features,
    getDocumentCount: ({ documentCount }) => documentCount,
  };
}
