import { getMemberNodes, type MergeTree } from '../../trees/merge-tree.ts';
import { countValues } from '../../util/collections.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import { removeNamespaceVersion } from '../documents.ts';
import type { ForestParameters } from '../parameters.ts';
import { WILDCARD, type Profile } from '../types.ts';
import { MIXED_ROOTS } from './profile.ts';

/** By attribute or child of a root, without its namespace version: the number of documents that have it. */
export type RootItems = ReadonlyMap<Name, number>;

export interface RootedProfile {
  profile: Profile;
  /** Undefined while documents with one root are clustered. */
  rootItems: RootItems | undefined;
}

/** Counts the root items of `members`, omitting those in less than `minPresentShare` of them. */
export function countRootItems(tree: MergeTree, members: number[], { minPresentShare }: ForestParameters): RootItems {
  const { names, parents, support } = tree;
  const isRootItem = (node: number): boolean => parents[node] >= 0 && parents[parents[node]] < 0;
  const supportByNode =
    members.length === tree.memberCount
      ? support.entries().filter(([node]) => isRootItem(node))
      : countValues(members.flatMap((member) => [...getMemberNodes(tree, member).filter(isRootItem)]));
  const counts = new Map<Name, number>();
  for (const [node, count] of supportByNode) {
    const name = removeNamespaceVersion(names[node]);
    counts.set(name, (counts.get(name) ?? 0) + count);
  }
  for (const [name, count] of counts)
    if (name === WILDCARD || count < minPresentShare * members.length) counts.delete(name);
  return counts;
}

export function mergeRootItems(a: RootItems | undefined, b: RootItems | undefined): RootItems | undefined {
  if (!a || !b) return undefined;
  const merged = new Map(a);
  for (const [name, count] of b) merged.set(name, (merged.get(name) ?? 0) + count);
  return merged;
}

/** Returns whether `a` and `b` have different roots, each with regular items of its own, so that they are two kinds. */
export function haveExclusiveRootItems(a: RootedProfile, b: RootedProfile, parameters: ForestParameters): boolean {
  if (a.profile.rootHash === b.profile.rootHash && a.profile.rootHash !== MIXED_ROOTS) return false;
  if (Math.min(a.profile.documentCount, b.profile.documentCount) < parameters.minDocumentCount) return false;
  return (
    countExclusiveItems(a, b, parameters) >= parameters.minExclusiveItemCount &&
    countExclusiveItems(b, a, parameters) >= parameters.minExclusiveItemCount
  );
}

function countExclusiveItems(cluster: RootedProfile, other: RootedProfile, parameters: ForestParameters): number {
  const minCount = parameters.minRegularShare * cluster.profile.documentCount;
  const minOtherCount = parameters.minPresentShare * other.profile.documentCount;
  let itemCount = 0;
  for (const [name, count] of cluster.rootItems ?? []) {
    if (count >= minCount && (other.rootItems?.get(name) ?? 0) < minOtherCount)
      itemCount += isAttribute(name) ? parameters.attributeWeight : 1;
  }
  return itemCount;
}
