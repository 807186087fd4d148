/** Figs. 1 and 3 of the paper with their full matrices and rescans, as an oracle for the optimized implementation. */
import { toLevelOrder, selectNodes, type FlatTree } from '../../../server/src/trees/flat-tree.ts';
import type { PaperDistance } from '../../../server/src/clustering/types.ts';

const EPSILON = 1e-9;

const listNodes = (tree: FlatTree): number[] => [...tree.names.keys()];
const listChildren = (tree: FlatTree, parent: number): number[] =>
  listNodes(tree).filter((node) => tree.parents[node] === parent);
const getPath = (tree: FlatTree, node: number): string =>
  node < 0 ? '' : `${getPath(tree, tree.parents[node])}/${tree.names[node]}`;

function computeDistance(name: PaperDistance, a: FlatTree, b: FlatTree): number {
  if (name === 'tags') {
    const shared = [...new Set(a.names)].filter((tag) => b.names.includes(tag));
    return 1 - shared.length / new Set([...a.names, ...b.names]).size;
  }
  const [pathsA, pathsB] = [a, b].map((tree) =>
    listNodes(tree)
      .filter((node) => !tree.parents.includes(node))
      .map((leaf) => getPath(tree, leaf)),
  );
  const countPath = (paths: string[], path: string): number => paths.filter((other) => other === path).length;
  const shared = [...new Set(pathsA)].reduce(
    (total, path) => total + Math.min(countPath(pathsA, path), countPath(pathsB, path)),
    0,
  );
  return 1 - shared / Math.max(pathsA.length, pathsB.length);
}

export function computeMatchingMatrix(a: FlatTree, b: FlatTree): number[][] {
  const computeWeight = (v: number, w: number): number =>
    getPath(a, v) !== getPath(b, w)
      ? 0
      : listChildren(a, v)
          .flatMap((i) => listChildren(b, w).map((j) => computeWeight(i, j)))
          .reduce((x, y) => x + y, 1);
  return listNodes(a).map((v) => listNodes(b).map((w) => computeWeight(v, w)));
}

export function computeMarkingVector(matrix: number[][]): number[] {
  return matrix.map((row) => (Math.max(...row) > 0 ? row.indexOf(Math.max(...row)) : -1));
}

function buildMatch(tree: FlatTree, matrix: number[][]): number[] {
  const marks = computeMarkingVector(matrix);
  const kept: number[] = [];
  const isAttached = (node: number): boolean => tree.parents[node] < 0 || kept.includes(tree.parents[node]);
  for (const node of listNodes(tree).filter((matched) => marks[matched] >= 0)) {
    const duplicates = listNodes(tree).filter((other) => marks[other] === marks[node] && isAttached(other));
    const [heaviest] = duplicates.sort((v, w) => matrix[w][marks[node]] - matrix[v][marks[node]]);
    if (heaviest === node) kept.push(node);
  }
  return kept;
}

function buildMerge(base: FlatTree, other: FlatTree, otherMarks: number[]): FlatTree {
  const merge = structuredClone(base);
  const images: number[] = [];
  for (const node of listNodes(other)) {
    const parent = images[other.parents[node]] ?? -1;
    const unusedChildren = listChildren(merge, parent).filter(
      (child) => merge.names[child] === other.names[node] && !images.includes(child),
    );
    if (unusedChildren.length === 0) {
      unusedChildren.push(merge.names.push(other.names[node]) - 1);
      merge.parents.push(parent);
    }
    images.push(unusedChildren.includes(otherMarks[node]) ? otherMarks[node] : unusedChildren[0]);
  }
  return merge;
}

export function computeRepresentative(
  name: PaperDistance,
  first: FlatTree,
  second: FlatTree,
  members: FlatTree[],
): FlatTree {
  const [a, b] = [toLevelOrder(first), toLevelOrder(second)];
  const countMatched = (from: FlatTree, to: FlatTree): number =>
    computeMarkingVector(computeMatchingMatrix(from, to)).filter((mark) => mark >= 0).length;
  const [base, other] = countMatched(a, b) > countMatched(b, a) ? [a, b] : [b, a];
  const match = buildMatch(base, computeMatchingMatrix(base, other));
  const merge = buildMerge(base, other, computeMarkingVector(computeMatchingMatrix(other, base)));

  const computeCost = (nodes: number[]): number =>
    members.reduce((total, member) => total + computeDistance(name, member, selectNodes(merge, nodes)), 0);
  for (let kept = listNodes(merge); ;) {
    const leaves = kept.filter((node) => !match.includes(node) && !kept.some((child) => merge.parents[child] === node));
    const pruned = leaves.map((leaf) => kept.filter((node) => node !== leaf));
    const best = pruned.reduce(
      (least, nodes) => (computeCost(nodes) < computeCost(least) - EPSILON ? nodes : least),
      kept,
    );
    if (best === kept) return selectNodes(merge, kept);
    kept = best;
  }
}

export interface OracleCluster {
  members: FlatTree[];
  representative: FlatTree;
}

export function agglomerateTrees(name: PaperDistance, trees: FlatTree[], count: number): OracleCluster[] {
  let partition = trees.map((tree) => ({ members: [tree], representative: tree }));
  while (partition.length > count) {
    const pairs = partition.flatMap((newer, index) =>
      partition.slice(0, index).map((older) => ({
        older,
        newer,
        distance: computeDistance(name, older.representative, newer.representative),
      })),
    );
    const { older, newer } = pairs.reduce((closest, pair) => (pair.distance < closest.distance ? pair : closest));
    const members = [...older.members, ...newer.members];
    const merged = {
      members,
      representative: computeRepresentative(name, older.representative, newer.representative, members),
    };
    partition = [...partition.filter((cluster) => cluster !== older && cluster !== newer), merged];
  }
  return partition;
}
