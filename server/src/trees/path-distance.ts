import { computeRoots, type FlatTree } from './flat-tree.ts';
import { PathTable } from './path-table.ts';

/** Returns the distance of `tree`, from 0 to 1, to a reference tree that is already bound. */
export type DistanceFunction = (tree: FlatTree) => number;

/** Returns `1 - sharedCount / max(size, otherSize)`, or 1 if both sizes are 0. */
export function computeOverlapDistance(sharedCount: number, size: number, otherSize: number): number {
  const maxSize = Math.max(size, otherSize);
  return maxSize === 0 ? 1 : 1 - sharedCount / maxSize;
}

/** Compares sets of distinct paths. If `reference` is a forest, only its trees whose root the argument has count. */
export function createPathDistanceFunction(reference: FlatTree): DistanceFunction {
  const paths = new PathTable();
  paths.addAll(reference);
  const treeSizeByRoot = new Int32Array(paths.size);
  for (const root of computeRoots(paths)) treeSizeByRoot[root]++;
  return (tree) => {
    let sharedCount = 0;
    let referenceSize = 0;
    for (const path of paths.findAll(tree)) {
      if (path === undefined) continue;
      sharedCount++;
      referenceSize += treeSizeByRoot[path];
    }
    return computeOverlapDistance(sharedCount, referenceSize, tree.names.length);
  };
}
