import type { PathSummary } from '../trees/flat-tree.ts';
import { buildMergeTree, type NameMapper } from '../trees/merge-tree.ts';
import { isAttribute, type Name } from '../xml/names.ts';
import { WILDCARD, type ClusterModel, type Wildcards } from './types.ts';

/** Returns `WILDCARD` if `name` is a key of `parentName`, else `name`. `parentName` may be `WILDCARD`, or '' for a root. */
export function generalizeName({ wildcards }: Pick<ClusterModel, 'wildcards'>, parentName: Name, name: Name): Name {
  const { fixedChildNamesByParent, vocabulary } = wildcards;
  if (fixedChildNamesByParent.size === 0 || isAttribute(name)) return name;
  const isParentKey = vocabulary !== undefined && parentName !== '' && !vocabulary.has(parentName);
  const fixedNames = fixedChildNamesByParent.get(isParentKey ? WILDCARD : parentName);
  return !fixedNames || fixedNames.has(name) ? name : WILDCARD;
}

/** Returns `paths` in the form that the cluster's representative has: see `ClusterModel.isGeneralized`. */
export function generalizePaths(
  cluster: Pick<ClusterModel, 'wildcards' | 'isGeneralized'>,
  paths: PathSummary,
): PathSummary {
  return cluster.isGeneralized ? applyWildcards(cluster.wildcards, paths) : paths;
}

/** Replaces the keys in `paths` by `WILDCARD`, and merges the paths that become equal. */
export function applyWildcards(wildcards: Wildcards, paths: PathSummary): PathSummary {
  const mapName = createNameMapper(wildcards);
  if (!mapName) return paths;
  const { names, parents, repeats, counts } = buildMergeTree([paths], mapName);
  return { names, parents, repeats, counts };
}

/** Returns undefined if there is no map-like element. */
export function createNameMapper(wildcards: Wildcards): NameMapper | undefined {
  const cluster = { wildcards };
  return wildcards.fixedChildNamesByParent.size === 0
    ? undefined
    : (parentName, name) => generalizeName(cluster, parentName, name);
}
