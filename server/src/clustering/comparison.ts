import { computeDepths, getNodePath, toFlatTree } from '../trees/flat-tree.ts';
import type { MergeTree } from '../trees/merge-tree.ts';
import { sumValues } from '../util/collections.ts';
import type { Name } from '../xml/names.ts';
import { CLUSTERING_PARAMETERS } from './parameters.ts';
import { getStrategy } from './strategies.ts';
import type { Cluster, ClusterModel } from './types.ts';

/** A path, with the share of the members of each of two clusters that have it. */
export interface SeparatingPath {
  path: Name[];
  share: number;
  otherShare: number;
}

/**
 * Returns up to `maxCount` paths whose shares differ between the two clusters, in descending order of the difference.
 * A path is omitted if it differs no more than one of its ancestors, which then accounts for the difference.
 */
export function findSeparatingPaths(
  cluster: Cluster,
  other: Cluster,
  maxCount: number,
  { minShareDifference } = CLUSTERING_PARAMETERS.comparison,
): SeparatingPath[] {
  const [tree, otherTree] = [cluster.getMergeTree(), other.getMergeTree()];
  const excesses = [
    ...findExcessNodes(tree, otherTree, minShareDifference),
    ...findExcessNodes(otherTree, tree, minShareDifference),
  ];
  return excesses
    .sort((a, b) => b.share - b.otherShare - (a.share - a.otherShare) || a.depth - b.depth)
    .slice(0, maxCount)
    .map(({ tree: source, node, share, otherShare }) => ({
      path: getNodePath(source, node),
      ...(source === tree ? { share, otherShare } : { share: otherShare, otherShare: share }),
    }));
}

export function computeRepresentativeDistance(cluster: ClusterModel, other: ClusterModel): number {
  const computeDistance = getStrategy(cluster.distance).createDistanceFunction(toFlatTree(cluster.representative));
  return computeDistance(toFlatTree(other.representative));
}

/** Returns the paper's IC measure: the mean, over `clusters`, of the members' mean distance to the representative. */
export function computeIntraClusterDistance(clusters: Cluster[]): number {
  return sumValues(clusters, ({ model }) => model.meanDistance) / Math.max(clusters.length, 1);
}

interface ExcessNode {
  tree: MergeTree;
  node: number;
  depth: number;
  share: number;
  otherShare: number;
}

/** Returns the nodes whose share in `tree` exceeds that in `otherTree` by `minDifference`, and by more than any ancestor's. */
function findExcessNodes(tree: MergeTree, otherTree: MergeTree, minDifference: number): ExcessNode[] {
  const depths = computeDepths(tree);
  const maxDifferences: number[] = [];
  return otherTree.paths.findAll(tree).flatMap((match, node) => {
    const share = tree.support[node] / tree.memberCount;
    const otherShare = match === undefined ? 0 : otherTree.support[match] / otherTree.memberCount;
    const difference = share - otherShare;
    const maxAncestorDifference = tree.parents[node] < 0 ? 0 : maxDifferences[tree.parents[node]];
    maxDifferences.push(Math.max(difference, maxAncestorDifference));
    const isListed = difference >= minDifference && difference > maxAncestorDifference;
    return isListed ? { tree, node, depth: depths[node], share, otherShare } : [];
  });
}
