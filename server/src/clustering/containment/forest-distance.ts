import { computeRoots, selectNodes, type FlatTree } from '../../trees/flat-tree.ts';
import {
  computeOverlapDistance,
  createPathDistanceFunction,
  type DistanceFunction,
} from '../../trees/path-distance.ts';
import { PathTable } from '../../trees/path-table.ts';
import { getNamespace } from '../../xml/names.ts';
import { removeNamespaceVersion } from '../documents.ts';

/** A document whose root is not in the forest is compared with at most this many trees, the first. */
const MAX_TREE_COUNT = 16;

/**
 * Returns the path distance to the tree of `forest` that has the document's root. If there is none, it is the least
 * distance to any tree after the document takes that tree's root and namespace version; the root is then not shared.
 */
export function createForestDistanceFunction(forest: FlatTree): DistanceFunction {
  const computeDistance = createPathDistanceFunction(forest);
  let trees: PathTable[] | undefined;
  return (document) => {
    const distance = computeDistance(document);
    if (distance < 1 || document.names.length === 0) return distance;
    trees ??= splitForest(forest);
    return Math.min(1, ...trees.map((tree) => computeRerootedDistance(tree, document)));
  };
}

function splitForest(forest: FlatTree): PathTable[] {
  const roots = computeRoots(forest);
  const nodesByRoot = Map.groupBy(roots.keys(), (node) => roots[node]);
  return Array.from(nodesByRoot.values().take(MAX_TREE_COUNT), (nodes) => {
    const paths = new PathTable();
    paths.addAll(selectNodes(forest, nodes));
    return paths;
  });
}

function computeRerootedDistance(tree: PathTable, document: FlatTree): number {
  const [source, target] = [document, tree].map(({ names }) => `{${getNamespace(names[0])}}`);
  const names =
    source !== target && removeNamespaceVersion(source) === removeNamespaceVersion(target)
      ? document.names.map((name) => name.replace(source, () => target))
      : [...document.names];
  names[0] = tree.names[0];
  const sharedPaths = tree
    .findAll({ names, parents: document.parents })
    .filter((path) => path !== undefined && path > 0);
  return computeOverlapDistance(sharedPaths.length, tree.size, names.length);
}
