import { buildElementTree, type FlatTree } from '../../trees/flat-tree.ts';
import type { DistanceFunction } from '../../trees/path-distance.ts';
import type { ClusteringStrategy } from '../strategy.ts';
import type { PaperDistance } from '../types.ts';
import { FeatureSpace, PAPER_METRICS } from './feature-space.ts';
import { PaperPartitioner } from './partitioner.ts';

/** Returns the strategy that follows the paper's Figs. 1 and 3, with one of its two distances. */
export function createPaperStrategy(distanceName: PaperDistance): ClusteringStrategy {
  const createDistanceFunction = (reference: FlatTree): DistanceFunction => {
    const space = new FeatureSpace(distanceName);
    const referenceBag = space.addTree(reference);
    return (tree) => space.computeDistance(referenceBag, space.encodeTree(tree));
  };
  return {
    requiresElements: true,
    isGeneralized: false,
    matchesAcrossRoots: !PAPER_METRICS[distanceName].countsLeafPaths,
    getTree: buildElementTree,
    createDistanceFunction,
    createRepresentativeDistanceFunction: createDistanceFunction,
    acceptsDocument: ({ distance }, { paper }) => distance <= paper.maxMergeDistance[distanceName],
    createPartitioner: (context) => new PaperPartitioner(distanceName, context),
  };
}
