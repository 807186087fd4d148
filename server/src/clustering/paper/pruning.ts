import { countChildren, selectNodes, type FlatTree } from '../../trees/flat-tree.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { countSharedFeatures, type FeatureBag, type FeatureSpace } from './feature-space.ts';
import type { RepresentativeBounds } from './merging.ts';

/** The features of `documentCount` documents with equal element trees. */
export interface WeightedBag {
  bag: FeatureBag;
  documentCount: number;
}

/** Gains that differ by less are equal but for rounding. */
const EPSILON = 1e-9;
/** With more removable leaves, one ranking serves for `BULK_REMOVAL_SHARE` of them. */
const MAX_EXACT_LEAF_COUNT = 256;
const BULK_REMOVAL_SHARE = 0.25;

/** `prune` of Fig. 3: repeatedly removes the leaf that lowers the sum of distances most. Ties go to the first leaf. */
export function pruneTree(members: WeightedBag[], bounds: RepresentativeBounds, space: FeatureSpace): FlatTree {
  const { mergeTree, isInMatchingTree } = bounds;
  const tree = new PrunedTree(members, mergeTree, space);
  const isRemovable = (node: number): boolean => node >= 0 && !isInMatchingTree[node] && tree.isLeaf(node);
  let leaves = [...mergeTree.parents.keys()].filter(isRemovable);
  for (;;) {
    const ranking = leaves
      .map((leaf) => ({ leaf, gain: tree.computeGain(leaf) }))
      .filter(({ gain }) => gain > EPSILON)
      .sort((a, b) => (Math.abs(a.gain - b.gain) > EPSILON ? b.gain - a.gain : a.leaf - b.leaf));
    if (ranking.length === 0) return tree.getRemainingTree();
    const selectedLeaves = ranking
      .slice(0, leaves.length > MAX_EXACT_LEAF_COUNT ? leaves.length * BULK_REMOVAL_SHARE : 1)
      .map(({ leaf }) => leaf);
    for (const leaf of selectedLeaves) if (tree.computeGain(leaf) > EPSILON) tree.removeLeaf(leaf);
    leaves = [...new Set([...leaves, ...selectedLeaves.map((leaf) => mergeTree.parents[leaf])])].filter(isRemovable);
  }
}

/** A change by `delta` in the count of a feature of the tree. `maxCount` is the greater of its counts before and after. */
interface FeatureChange {
  feature: number;
  maxCount: number;
  delta: -1 | 1;
}

/** Maintains the number of features that a tree shares with each member, so that a leaf's gain needs no rescan. */
class PrunedTree {
  private readonly members: WeightedBag[];
  private readonly tree: FlatTree;
  private readonly space: FeatureSpace;
  /** By node. */
  private readonly features: number[];
  private readonly childCounts: Int32Array;
  private readonly isRemoved: Uint8Array;
  /** By feature: the number of leaves with that path, or of nodes with that name. */
  private readonly featureCounts = new Map<number, number>();
  /** By feature: the members that have it. */
  private readonly postings = new Map<number, { member: number; count: number }[]>();
  /** By member. */
  private readonly sharedCounts: number[];
  private bagSize: number;
  /** By bag size: the sum of distances for the current `sharedCounts`. */
  private readonly distanceSums = new Map<number, number>();

  constructor(members: WeightedBag[], tree: FlatTree, space: FeatureSpace) {
    this.members = members;
    this.tree = tree;
    this.space = space;
    this.features = space.addNodeFeatures(tree);
    this.childCounts = countChildren(tree);
    this.isRemoved = new Uint8Array(tree.names.length);
    this.features.forEach((feature, node) => {
      this.postings.set(feature, []);
      if (!space.metric.countsLeafPaths || this.isLeaf(node)) this.addFeatureCount(feature, 1);
    });
    members.forEach(({ bag: { features, counts } }, member) => {
      features.forEach((feature, index) => this.postings.get(feature)?.push({ member, count: counts[index] }));
    });
    const treeBag = space.addTree(tree);
    this.sharedCounts = members.map(({ bag }) => countSharedFeatures(bag, treeBag));
    this.bagSize = treeBag.size;
  }

  isLeaf(node: number): boolean {
    return this.childCounts[node] === 0 && !this.isRemoved[node];
  }

  /** Returns the decrease in the sum of distances if `leaf` is removed. */
  computeGain(leaf: number): number {
    const changes = this.listFeatureChanges(leaf);
    const bagSize = changes.reduce((total, { delta }) => total + delta, this.bagSize);
    let gain = this.getDistanceSum(this.bagSize) - this.getDistanceSum(bagSize);
    // Only the leaf path distance has two changes. It is linear in the shared count, so their gains add up.
    for (const { feature, maxCount, delta } of changes) {
      for (const { member, count } of this.postings.get(feature)!) {
        if (count >= maxCount) gain += this.computeCost(member, 0, bagSize) - this.computeCost(member, delta, bagSize);
      }
    }
    return gain;
  }

  removeLeaf(leaf: number): void {
    for (const { feature, maxCount, delta } of this.listFeatureChanges(leaf)) {
      for (const { member, count } of this.postings.get(feature)!)
        if (count >= maxCount) this.sharedCounts[member] += delta;
      if (delta > 0) this.addFeatureCount(feature, 1);
      this.bagSize += delta;
    }
    this.addFeatureCount(this.features[leaf], -1);
    this.isRemoved[leaf] = 1;
    if (this.tree.parents[leaf] >= 0) this.childCounts[this.tree.parents[leaf]]--;
    this.distanceSums.clear();
  }

  getRemainingTree(): FlatTree {
    return selectNodes(
      this.tree,
      [...this.isRemoved.keys()].filter((node) => !this.isRemoved[node]),
    );
  }

  /** Removing `leaf` removes its feature, and adds the path of its parent if that becomes a leaf. */
  private listFeatureChanges(leaf: number): FeatureChange[] {
    const { features, featureCounts } = this;
    const removal: FeatureChange = { feature: features[leaf], maxCount: featureCounts.get(features[leaf])!, delta: -1 };
    if (!this.space.metric.countsLeafPaths) return removal.maxCount === 1 ? [removal] : [];
    const parent = this.tree.parents[leaf];
    if (parent < 0 || this.childCounts[parent] > 1) return [removal];
    return [removal, { feature: features[parent], maxCount: (featureCounts.get(features[parent]) ?? 0) + 1, delta: 1 }];
  }

  private addFeatureCount(feature: number, delta: number): void {
    this.featureCounts.set(feature, (this.featureCounts.get(feature) ?? 0) + delta);
  }

  private computeCost(member: number, sharedCountDelta: number, bagSize: number): number {
    const { bag, documentCount } = this.members[member];
    return (
      documentCount * this.space.metric.computeDistance(this.sharedCounts[member] + sharedCountDelta, bag.size, bagSize)
    );
  }

  private getDistanceSum(bagSize: number): number {
    return getOrInsertComputed(this.distanceSums, bagSize, () =>
      this.members.reduce((total, _, member) => total + this.computeCost(member, 0, bagSize), 0),
    );
  }
}
