import type { FileCluster } from '../analysis/model.ts';
import type { ValueSelector } from '../statistics/values/value-description.ts';
import type { FlatTree } from '../trees/flat-tree.ts';
import { createPathId } from '../trees/structural-hash.ts';
import { getOrInsertComputed } from '../util/collections.ts';

/** Memoizes a pure function of an immutable tree. */
const nodeIdsByTree = new WeakMap<FlatTree, string[]>();

/** Returns the `TreeNode.id` of each node of `tree`. */
export function getNodeIds(tree: FlatTree): string[] {
  return getOrInsertComputed(nodeIdsByTree, tree, () => {
    const ids: string[] = [];
    tree.names.forEach((name, node) => ids.push(createPathId(ids[tree.parents[node]] ?? '', name)));
    return ids;
  });
}

/** Returns the merge tree node whose id is `nodeId`, or undefined if no member of `cluster` has that path. */
export function findNode(cluster: FileCluster, nodeId: string): number | undefined {
  const node = getNodeIds(cluster.getMergeTree()).indexOf(nodeId);
  return node < 0 ? undefined : node;
}

export function getValueSelector({ names, parents }: FlatTree, node: number): ValueSelector {
  return { owner: names[parents[node]] ?? '', name: names[node] };
}
