import type { FlatTree } from '../../trees/flat-tree.ts';
import { findMinBy, getOrInsertComputed } from '../../util/collections.ts';
import type { Name } from '../../xml/names.ts';
import { Matching } from './matching.ts';

/** The upper and the lower bound of a representative. */
export interface RepresentativeBounds {
  /** The paper's merge tree of two element trees. Unlike `MergeTree`, it may have several nodes with one path. */
  mergeTree: FlatTree;
  /** By node of `mergeTree`: whether it is in the optimal matching tree. */
  isInMatchingTree: boolean[];
}

/** `buildMatch` and `buildMerge` of Fig. 3. The tree with more matched nodes is the base of both, and keeps its numbering. */
export function computeBounds(first: FlatTree, second: FlatTree): RepresentativeBounds {
  const matching = new Matching(first, second);
  const [firstMarks, secondMarks] = matching.markingVectors;
  const countMatched = (marks: number[]): number => marks.filter((mark) => mark >= 0).length;
  if (countMatched(firstMarks) > countMatched(secondMarks)) {
    return {
      isInMatchingTree: buildMatch(first, firstMarks, (node, mark) => matching.getWeight(node, mark)),
      mergeTree: buildMerge(first, second, secondMarks),
    };
  }
  return {
    isInMatchingTree: buildMatch(second, secondMarks, (node, mark) => matching.getWeight(mark, node)),
    mergeTree: buildMerge(second, first, firstMarks),
  };
}

/** Excludes the unmatched nodes and, of the nodes with the same mark, all but the one with the greatest weight. */
function buildMatch(
  { parents }: FlatTree,
  marks: number[],
  getWeight: (node: number, mark: number) => number,
): boolean[] {
  const isIncluded = marks.map(() => false);
  const isAttached = (node: number): boolean => parents[node] < 0 || isIncluded[parents[node]];
  // The groups are in level order, so a parent is decided before its children.
  for (const [mark, nodes] of Map.groupBy(marks.keys(), (node) => marks[node])) {
    const attached = mark < 0 ? [] : nodes.filter(isAttached);
    if (attached.length > 0)
      isIncluded[attached.length === 1 ? attached[0] : findMinBy(attached, (node) => -getWeight(node, mark))!] = true;
  }
  return isIncluded;
}

/**
 * Maps each node of `other` to its mark in `base`. If the mark is used or has another parent, it maps to an unused
 * sibling with the same name, or else is inserted. Both trees are therefore subtrees of the result.
 */
function buildMerge(base: FlatTree, other: FlatTree, otherMarks: number[]): FlatTree {
  const merged: FlatTree = { names: [...base.names], parents: [...base.parents] };
  const childrenByParentAndName = new Map<number, Map<Name, number[]>>();
  for (let node = base.names.length - 1; node >= 0; node--) {
    const childrenByName = getOrInsertComputed(
      childrenByParentAndName,
      base.parents[node],
      () => new Map<Name, number[]>(),
    );
    getOrInsertComputed(childrenByName, base.names[node], () => []).push(node);
  }
  const isUsed = new Uint8Array(base.names.length);
  const images: number[] = [];
  other.names.forEach((name, node) => {
    const parent = other.parents[node] < 0 ? -1 : images[other.parents[node]];
    const mark = otherMarks[node];
    const siblings = childrenByParentAndName.get(parent)?.get(name);
    let image = mark >= 0 && base.parents[mark] === parent ? mark : siblings?.pop();
    while (image !== undefined && isUsed[image]) image = siblings?.pop();
    if (image === undefined) {
      merged.parents.push(parent);
      image = merged.names.push(name) - 1;
    } else isUsed[image] = 1;
    images.push(image);
  });
  return merged;
}
