import { groupChildren, listSubtree, type FlatTree } from '../../trees/flat-tree.ts';
import { PathTable } from '../../trees/path-table.ts';
import { countValues, findMinBy, getOrInsertComputed } from '../../util/collections.ts';

/** A node is compared with at most this many distinct subtrees, so that two long lists of records take linear time. */
const MAX_MATCH_CANDIDATES = 64;

/** By path: the number of nodes of a subtree that have it. */
type PathCounts = Map<number, number>;

/** The strong matchings between two trees in level order (section 3.1 of the paper). */
export class Matching {
  /** For each tree and each of its nodes: the best match in the other tree, or -1. */
  readonly markingVectors: [number[], number[]];
  private readonly first: IndexedTree;
  private readonly second: IndexedTree;

  constructor(first: FlatTree, second: FlatTree) {
    const paths = new PathTable();
    this.first = new IndexedTree(first, paths.addAll(first));
    this.second = new IndexedTree(second, paths.addAll(second));
    this.markingVectors = [
      computeMarkingVector(this.first, this.second),
      computeMarkingVector(this.second, this.first),
    ];
  }

  /** Returns the entry of the matching matrix for a node of the first tree and a node of the second. */
  getWeight(firstNode: number, secondNode: number): number {
    const { first, second } = this;
    if (first.paths[firstNode] !== second.paths[secondNode]) return 0;
    return computeMatchWeight(first.getPathCounts(firstNode), second.getPathCounts(secondNode));
  }
}

/** A tree with its nodes indexed by path. Nodes with the same path match strongly (Definition 2). */
class IndexedTree {
  /** By node. */
  readonly paths: number[];
  readonly nodesByPath: Map<number, number[]>;
  private readonly childrenByNode: Map<number, number[]>;
  private readonly pathCountsByKey = new Map<string, PathCounts>();
  private readonly pathCountsByNode = new Map<number, PathCounts>();

  constructor(tree: FlatTree, paths: number[]) {
    this.paths = paths;
    this.childrenByNode = groupChildren(tree);
    this.nodesByPath = Map.groupBy(paths.keys(), (node) => paths[node]);
  }

  /** Returns the path counts of the subtree of `node`. Equal counts are the same object. */
  getPathCounts(node: number): PathCounts {
    return getOrInsertComputed(this.pathCountsByNode, node, () => {
      const paths = new Int32Array(
        listSubtree(this.childrenByNode, node).map((descendant) => this.paths[descendant]),
      ).sort();
      return getOrInsertComputed(this.pathCountsByKey, paths.join(), () => countValues(paths));
    });
  }
}

/** The paper's recursive weight equals the number of node pairs with the same path, so it needs no matrix. */
function computeMatchWeight(a: PathCounts, b: PathCounts): number {
  if (a.size > b.size) return computeMatchWeight(b, a);
  let weight = 0;
  for (const [path, count] of a) weight += count * (b.get(path) ?? 0);
  return weight;
}

function computeMarkingVector(tree: IndexedTree, other: IndexedTree): number[] {
  const marks = tree.paths.map(() => -1);
  for (const [path, nodes] of tree.nodesByPath) {
    const matches = other.nodesByPath.get(path);
    if (!matches) continue;
    const candidates = matches.length === 1 ? matches : selectDistinctSubtrees(other, matches);
    const bestMatches = new Map<PathCounts, number>();
    const findBestMatch = (counts: PathCounts): number =>
      getOrInsertComputed(bestMatches, counts, () =>
        findMinBy(candidates, (candidate) => -computeMatchWeight(counts, other.getPathCounts(candidate)))!,
      );
    for (const node of nodes)
      marks[node] = candidates.length === 1 ? candidates[0] : findBestMatch(tree.getPathCounts(node));
  }
  return marks;
}

/** Returns the first of `nodes` for each distinct subtree, up to `MAX_MATCH_CANDIDATES`. */
function selectDistinctSubtrees(tree: IndexedTree, nodes: number[]): number[] {
  const firstNodes = new Map<PathCounts, number>();
  for (const node of nodes)
    if (firstNodes.size < MAX_MATCH_CANDIDATES) getOrInsertComputed(firstNodes, tree.getPathCounts(node), () => node);
  return [...firstNodes.values()];
}
