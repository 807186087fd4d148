import { countChildren, type FlatTree } from '../../trees/flat-tree.ts';
import { computeOverlapDistance } from '../../trees/path-distance.ts';
import { PathTable } from '../../trees/path-table.ts';
import type { PaperDistance } from '../types.ts';

/** One of the paper's two distances. */
interface PaperMetric {
  /** True if the features are the multiset of root-to-leaf paths, and false if they are the set of element names. */
  countsLeafPaths: boolean;
  computeDistance(sharedCount: number, size: number, otherSize: number): number;
}

export const PAPER_METRICS: Record<PaperDistance, PaperMetric> = {
  'leaf-paths': { countsLeafPaths: true, computeDistance: computeOverlapDistance },
  tags: { countsLeafPaths: false, computeDistance: computeJaccardDistance },
};

/** The multiset of a tree's features. */
export interface FeatureBag {
  /** Feature ids, in ascending order. */
  features: number[];
  counts: number[];
  /** Total count, including the features that have no id. */
  size: number;
}

/** Assigns ids to the features that one of the paper's distances compares. */
export class FeatureSpace {
  readonly metric: PaperMetric;
  private readonly paths = new PathTable();

  constructor(distance: PaperDistance) {
    this.metric = PAPER_METRICS[distance];
  }

  /** Returns the id of each node's path or name, adding those that are new. */
  addNodeFeatures(tree: FlatTree): number[] {
    return this.paths.addAll(this.toFeatureTree(tree));
  }

  /** Returns the features of `tree`, adding those that are new. */
  addTree(tree: FlatTree): FeatureBag {
    return this.createBag(tree, this.addNodeFeatures(tree));
  }

  /** Returns the features of `tree`. Those that are new count only towards `size`. */
  encodeTree(tree: FlatTree): FeatureBag {
    return this.createBag(tree, this.paths.findAll(this.toFeatureTree(tree)));
  }

  computeDistance(a: FeatureBag, b: FeatureBag): number {
    return this.metric.computeDistance(countSharedFeatures(a, b), a.size, b.size);
  }

  /** An element name is interned as the path of a root. */
  private toFeatureTree(tree: FlatTree): FlatTree {
    return this.metric.countsLeafPaths ? tree : { names: tree.names, parents: tree.parents.map(() => -1) };
  }

  private createBag(tree: FlatTree, nodeFeatures: (number | undefined)[]): FeatureBag {
    const { countsLeafPaths } = this.metric;
    const childCounts = countChildren(tree);
    const features = countsLeafPaths
      ? nodeFeatures.filter((_, node) => childCounts[node] === 0)
      : [...new Set(nodeFeatures)];
    const bag: FeatureBag = {
      features: [],
      counts: [],
      size: countsLeafPaths ? features.length : new Set(tree.names).size,
    };
    for (const feature of new Int32Array(features.filter((id) => id !== undefined)).sort()) {
      if (feature === bag.features.at(-1)) bag.counts[bag.counts.length - 1]++;
      else bag.counts[bag.features.push(feature) - 1] = 1;
    }
    return bag;
  }
}

/** Returns the size of the multiset intersection. */
export function countSharedFeatures(a: FeatureBag, b: FeatureBag): number {
  let sharedCount = 0;
  for (let indexA = 0, indexB = 0; indexA < a.features.length && indexB < b.features.length;) {
    if (a.features[indexA] < b.features[indexB]) indexA++;
    else if (a.features[indexA] > b.features[indexB]) indexB++;
    else sharedCount += Math.min(a.counts[indexA++], b.counts[indexB++]);
  }
  return sharedCount;
}

function computeJaccardDistance(sharedCount: number, size: number, otherSize: number): number {
  const unionSize = size + otherSize - sharedCount;
  return unionSize === 0 ? 1 : 1 - sharedCount / unionSize;
}
