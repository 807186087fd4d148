import { sortByMajorityOrder } from '../../statistics/sibling-order.ts';
import { computeDepths, computeRoots, listSubtree, selectNodes } from '../../trees/flat-tree.ts';
import { getMemberNodes, getMemberSize, getMemberTree, type MergeTree } from '../../trees/merge-tree.ts';
import { computeOverlapDistance, type DistanceFunction } from '../../trees/path-distance.ts';
import { createRange } from '../../util/collections.ts';
import { compareText, isAttribute } from '../../xml/names.ts';
import type { RepresentativeResult } from '../strategy.ts';
import { createForestDistanceFunction } from './forest-distance.ts';

/** Maximum number of members from which the sibling order is read. */
const ORDER_SAMPLE_SIZE = 50;
/** Sorting is quadratic, so more siblings than this stay in order of first appearance. */
const MAX_SORTED_SIBLING_COUNT = 100;
/** Similarity sums that differ by less are equal but for rounding. */
const EPSILON = 1e-6;

/**
 * Returns the representative under the `paths` distance. Distinct paths match in only one way, so the merge tree is
 * pruned once: in ascending order of support, to the size with the least sum of distances. Each root has its own tree.
 */
export function pruneMergeTree(tree: MergeTree): RepresentativeResult {
  const { support } = tree;
  const roots = computeRoots(tree);
  const rankings = Map.groupBy(rankNodes(tree), (node) => roots[node]);
  const similaritySums = new SimilaritySums(tree, [...rankings.values()]);
  const isKept = new Int32Array(tree.names.length);
  const treeSizeByRoot = new Int32Array(tree.names.length);
  for (const [root, ranking] of rankings) {
    // A path that most members have is kept, even if a few tiny members would be nearer without it.
    const majorityCount = ranking.filter((node) => 2 * support[node] > support[root]).length;
    treeSizeByRoot[root] = similaritySums.findBestSize(ranking, majorityCount);
    for (const node of ranking.slice(0, treeSizeByRoot[root])) isKept[node] = 1;
  }
  const keptNodes = createRange(tree.names.length).filter((node) => isKept[node]);
  const representative = selectNodes(tree, sortSiblings(tree, keptNodes, [...rankings.keys()]));
  let computeForestDistance: DistanceFunction | undefined;
  const distances = createRange(tree.memberCount).map((member) => {
    const distance = computeMemberDistance(tree, member, isKept, treeSizeByRoot);
    if (distance < 1) return distance;
    computeForestDistance ??= createForestDistanceFunction(representative);
    return computeForestDistance(getMemberTree(tree, member));
  });
  return { representative, distances };
}

function computeMemberDistance(
  tree: MergeTree,
  member: number,
  isKept: Int32Array,
  treeSizeByRoot: Int32Array,
): number {
  const { entryStarts, entryNodes } = tree;
  let sharedCount = 0;
  let representativeSize = 0;
  for (let entry = entryStarts[member]; entry < entryStarts[member + 1]; entry++) {
    sharedCount += isKept[entryNodes[entry]];
    representativeSize += treeSizeByRoot[entryNodes[entry]];
  }
  return computeOverlapDistance(sharedCount, representativeSize, getMemberSize(tree, member));
}

/** Returns the nodes by descending support, parents first. Nodes with support 1 are omitted unless there are no others. */
function rankNodes(tree: MergeTree): number[] {
  const { names, parents, support } = tree;
  const depths = computeDepths(tree);
  const sharedNodes = createRange(names.length).filter((node) => support[node] > 1);
  const levels = Map.groupBy(sharedNodes.length > 0 ? sharedNodes : createRange(names.length), (node) => depths[node]);
  // Ties are broken by depth and then by path, so that the order of the members has no effect.
  const pathRanks = new Int32Array(names.length);
  const getParentRank = (node: number): number => (parents[node] < 0 ? 0 : pathRanks[parents[node]]);
  const ranking: number[] = [];
  for (const level of levels.values()) {
    level.sort((a, b) => getParentRank(a) - getParentRank(b) || compareText(names[a], names[b]));
    for (const node of level) pathRanks[node] = ranking.push(node);
  }
  return ranking.sort((a, b) => support[b] - support[a]);
}

/** For each prefix of each ranking, the members' sum of `sharedCount / max(prefix length, member size)`. */
class SimilaritySums {
  /** By node: its slot, or -1 if it is not ranked. A ranking has one slot for each node, and an end slot. */
  private readonly slots: Int32Array;
  /** By slot, as differences from the previous slot: the sum over the members that are at least as large as the prefix. */
  private readonly largeMemberSums: Float64Array;
  /** Likewise: the number of nodes shared with smaller members, which is to be divided by the prefix length. */
  private readonly smallMemberCounts: Int32Array;

  constructor(tree: MergeTree, rankings: number[][]) {
    const { entryStarts, entryNodes } = tree;
    const slots = (this.slots = new Int32Array(tree.names.length).fill(-1));
    const startSlots = new Int32Array(tree.names.length);
    const endSlots = new Int32Array(tree.names.length);
    let slotCount = 0;
    for (const ranking of rankings) {
      ranking.forEach((node, rank) => {
        slots[node] = slotCount + rank;
        startSlots[node] = slotCount;
        endSlots[node] = slotCount + ranking.length;
      });
      slotCount += ranking.length + 1;
    }
    const largeMemberSums = (this.largeMemberSums = new Float64Array(slotCount));
    const smallMemberCounts = (this.smallMemberCounts = new Int32Array(slotCount));
    for (let member = 0; member < tree.memberCount; member++) {
      const size = getMemberSize(tree, member);
      const share = 1 / size;
      for (let entry = entryStarts[member]; entry < entryStarts[member + 1]; entry++) {
        const node = entryNodes[entry];
        if (slots[node] < 0) continue;
        const crossoverSlot = Math.min(Math.max(slots[node], startSlots[node] + size), endSlots[node]);
        largeMemberSums[slots[node]] += share;
        largeMemberSums[crossoverSlot] -= share;
        smallMemberCounts[crossoverSlot]++;
      }
    }
  }

  /** Returns the least prefix length of `ranking`, from `minSize`, that has the greatest sum. */
  findBestSize(ranking: number[], minSize: number): number {
    let largeMemberSum = 0;
    let smallMemberCount = 0;
    let maxSum = -1;
    let bestSize = minSize;
    ranking.forEach((node, rank) => {
      largeMemberSum += this.largeMemberSums[this.slots[node]];
      smallMemberCount += this.smallMemberCounts[this.slots[node]];
      const size = rank + 1;
      const sum = largeMemberSum + smallMemberCount / size;
      if (size < minSize || sum <= maxSum + EPSILON) return;
      maxSum = sum;
      bestSize = size;
    });
    return bestSize;
  }
}

/** Returns `nodes` in breadth-first order from `roots`, with attributes first and siblings in the members' majority order. */
function sortSiblings(tree: MergeTree, nodes: number[], roots: number[]): number[] {
  const sampleSize = Math.min(tree.memberCount, ORDER_SAMPLE_SIZE);
  const rowByNode = new Int32Array(tree.names.length).fill(-1);
  nodes.forEach((node, row) => (rowByNode[node] = row));
  // One row for each node and one column for each sampled member: the node's position in it, from 1, or 0 if it is absent.
  const positions = new Int32Array(nodes.length * sampleSize);
  for (let column = 0; column < sampleSize; column++) {
    getMemberNodes(tree, Math.floor((column * tree.memberCount) / sampleSize)).forEach((node, index) => {
      if (rowByNode[node] >= 0) positions[rowByNode[node] * sampleSize + column] = index + 1;
    });
  }
  const usuallyPrecedes = (a: number, b: number): boolean => {
    let voteBalance = 0;
    for (let column = 0; column < sampleSize; column++) {
      const positionA = positions[rowByNode[a] * sampleSize + column];
      const positionB = positions[rowByNode[b] * sampleSize + column];
      if (positionA !== 0 && positionB !== 0) voteBalance += Math.sign(positionB - positionA);
    }
    return voteBalance > 0;
  };
  const sortNodes = (siblings: number[]): number[] =>
    siblings.length < 2 || siblings.length > MAX_SORTED_SIBLING_COUNT
      ? siblings
      : sortByMajorityOrder(siblings, usuallyPrecedes);

  const childrenByNode = Map.groupBy(nodes, (node) => tree.parents[node]);
  childrenByNode.delete(-1);
  for (const [parent, children] of childrenByNode) {
    const attributes = children.filter((node) => isAttribute(tree.names[node]));
    const elements = children.filter((node) => !isAttribute(tree.names[node]));
    childrenByNode.set(parent, [...sortNodes(attributes), ...sortNodes(elements)]);
  }
  return listSubtree(childrenByNode.set(-1, roots), -1).slice(1);
}
